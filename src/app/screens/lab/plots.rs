//! Momentum and energy over the last ten seconds.

use bevy::{math::DVec2, prelude::*, window::PrimaryWindow};

use super::{
    LabSystems, column,
    editor::Editor,
    figure, filling, one_line,
    overlay::{Bold, Broad, colour},
    row,
    scale::round_up,
    scrolling,
};
use crate::{
    desktop::{
        Palette, Tint,
        theme::set_text,
        view::{View, node_rect},
    },
    lab::{History, Sample, Totals},
    scene::{Quantity, Scene},
    state::{TICKS_PER_SECOND, TickCount},
    text::shortened_to,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw, write_legend).in_set(LabSystems::Show));
}

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// The time axis has this many divisions, of this many seconds.
const DIVISIONS: u64 = 5;
const DIVISION: u64 = 2;
const AXIS_WIDTH: f32 = 54.0;

#[derive(Clone, Copy, PartialEq)]
enum Plot {
    /// On x, with 0, or y, with 1.
    Momentum(usize),
    Kinetic,
    /// Kinetic and potential, and their sum.
    Energy,
}

/// The name and colour of each part of [`Plot::Energy`].
const ENERGIES: [(&str, Tint); 2] = [("— kinetic", Tint::Ink), ("— potential", Tint::Good)];

/// The node that a plot's lines are drawn in.
#[derive(Component)]
struct Frame(Plot);

/// That, with its heading and its numbers.
#[derive(Component)]
struct Figure(Plot);

#[derive(Component, Clone, Copy)]
enum Label {
    Heading(Plot),
    /// From 0 at the bottom to 1 at the top.
    Value(Plot, f64),
    Time(u64),
}

/// The name of a body's line.
#[derive(Component)]
struct Legend(usize);

impl Plot {
    /// Of the whole scene, or of one of its parts.
    fn value(self, sample: &Sample, part: Option<usize>) -> f64 {
        let Totals { momentum, energy } = part.map_or(sample.total, |body| sample.bodies[body]);
        match (self, part) {
            (Self::Momentum(axis), _) => momentum[axis],
            (Self::Kinetic, _) => energy,
            (Self::Energy, None) => energy + sample.potential_energy,
            (Self::Energy, Some(part)) => [sample.total.energy, sample.potential_energy][part],
        }
    }

    /// The colour of each part that has a line of its own.
    fn parts(self, scene: &Scene) -> Vec<Tint> {
        match self {
            Self::Energy => ENERGIES.map(|(_, tint)| tint).into(),
            _ => (0..plotted(scene)).map(colour).collect(),
        }
    }

    /// Whether it has anything to show that no other plot has.
    fn is_shown(self, scene: &Scene) -> bool {
        let moves_on = |axis: usize| {
            scene.gravity[axis] != 0.0 || scene.bodies.iter().any(|body| body.velocity[axis] != 0.0)
        };
        match self {
            Self::Momentum(axis) => moves_on(axis) || axis == 0 && !moves_on(1),
            Self::Kinetic => scene.gravity == DVec2::ZERO || plotted(scene) > 1,
            Self::Energy => scene.gravity != DVec2::ZERO,
        }
    }

    fn heading(self, scene: &Scene) -> String {
        match self {
            Self::Momentum(axis) => {
                scene.unit.heading(["Momentum, x", "Momentum, y"][axis], Quantity::Momentum)
            }
            Self::Kinetic => scene.unit.heading("Kinetic energy", Quantity::Energy),
            Self::Energy => scene.unit.heading("Energy", Quantity::Energy),
        }
    }
}

pub(super) fn spawn_plots(panel: &mut ChildSpawnerCommands) {
    let spread = |node| Node { justify_content: JustifyContent::SpaceBetween, ..node };
    panel.spawn(Node { flex_wrap: FlexWrap::Wrap, ..row(10.0) }).with_children(|legend| {
        legend.spawn(one_line("■ Total", Tint::Quiet));
        (0..Sample::BODIES)
            .for_each(|body| _ = legend.spawn((Legend(body), one_line("", colour(body)))));
    });
    scrolling(panel, filling(1.0, default()), |list| {
        for plot in [Plot::Momentum(0), Plot::Momentum(1), Plot::Kinetic, Plot::Energy] {
            let figure = Node { min_height: px(84), ..filling(1.0, column(6.0)) };
            list.spawn((Figure(plot), figure)).with_children(|figure| {
                figure.spawn(row(6.0)).with_children(|heading| {
                    heading.spawn((Label::Heading(plot), one_line("", Tint::Ink)));
                    for (name, tint) in ENERGIES.into_iter().filter(|_| plot == Plot::Energy) {
                        heading.spawn(one_line(name, tint));
                    }
                });
                // Each number is centred on its line.
                let margin = UiRect::new(px(0), px(5), px(-8), px(-8));
                let axis = Node {
                    width: px(AXIS_WIDTH - 5.0),
                    margin,
                    align_items: AlignItems::End,
                    ..column(0.0)
                };
                let [top, middle, bottom] =
                    [1.0, 0.5, 0.0].map(|up| (Label::Value(plot, up), one_line("", Tint::Quiet)));
                figure.spawn((
                    filling(
                        1.0,
                        Node { margin: UiRect::new(px(0), px(14), px(0), px(11)), ..default() },
                    ),
                    children![
                        (spread(axis), children![top, middle, bottom]),
                        (Frame(plot), filling(1.0, default()))
                    ],
                ));
            });
        }
    });
    let padding = UiRect::horizontal(px(16)).with_left(px(AXIS_WIDTH + 2.0));
    panel.spawn(Node { padding, ..spread(row(0.0)) }).with_children(|axis| {
        for division in 0..=DIVISIONS {
            let point = Node { width: px(0), justify_content: JustifyContent::Center, ..row(0.0) };
            let number = (
                Label::Time(division),
                one_line("", Tint::Quiet),
                Node { flex_shrink: 0.0, ..default() },
            );
            axis.spawn(point).with_child(number);
        }
    });
}

/// How many bodies have lines of their own.
fn plotted(scene: &Scene) -> usize {
    Some(scene.bodies.len()).filter(|&count| count <= Sample::BODIES).unwrap_or(0)
}

fn write_legend(
    editor: Res<Editor>,
    mut legend: Query<(&Legend, &mut Text)>,
    mut figures: Query<(&Figure, &mut Node)>,
) {
    let scene = editor.scene();
    for (&Legend(body), mut text) in &mut legend {
        let name =
            (body < plotted(scene)).then(|| format!("— {}", shortened_to(&scene.label(body), 7)));
        set_text(&mut text, name.unwrap_or_default());
    }
    for (&Figure(plot), node) in &mut figures {
        let display = if plot.is_shown(scene) { Display::Flex } else { Display::None };
        node.map_unchanged(|node| &mut node.display).set_if_neq(display);
    }
}

/// Each plot includes zero, so that a level line really means a constant.
fn draw(
    (mut thin, mut bold, mut broad): (Gizmos, Gizmos<Bold>, Gizmos<Broad>),
    (editor, history, now): (Res<Editor>, Res<History>, Res<TickCount>),
    (view, palette, window): (Res<View>, Res<Palette>, Single<&Window, With<PrimaryWindow>>),
    frames: Populated<(&Frame, &ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>)>,
    mut labels: Query<(&Label, &mut Text)>,
) {
    let division = DIVISION * SECOND;
    let start = now.0.div_ceil(division).saturating_sub(DIVISIONS) * division;
    let samples = || (start..=now.0).filter_map(|tick| Some((tick, history.sample(tick)?)));

    for (&Frame(plot), node, transform, clip) in
        frames.iter().filter(|(_, node, ..)| !node.is_empty())
    {
        let parts = plot.parts(editor.scene());
        let lines = || (0..parts.len()).map(Some).chain([None]);
        let values =
            samples().flat_map(|(_, sample)| lines().map(move |part| plot.value(sample, part)));
        let (least, most) = values
            .fold((0.0, 0.0), |(least, most), value| (value.min(least), value.abs().max(most)));
        let high = if most > 0.0 { round_up(most) } else { 1.0 };
        // With no floor, a body can fall below the arena.
        let is_signed = matches!(plot, Plot::Momentum(_)) || least < -high / 1000.0;
        let low = if is_signed { -high } else { 0.0 };
        for (&label, mut text) in &mut labels {
            match label {
                Label::Heading(own) if own == plot => {
                    set_text(&mut text, plot.heading(editor.scene()))
                }
                Label::Value(own, up) if own == plot => {
                    set_text(&mut text, short(low + up * (high - low)))
                }
                Label::Time(DIVISIONS) => {
                    set_text(&mut text, format!("{} s", start / SECOND + DIVISIONS * DIVISION))
                }
                Label::Time(place) => {
                    set_text(&mut text, (start / SECOND + place * DIVISION).to_string())
                }
                _ => {}
            }
        }

        let frame = node_rect(node, transform, &window);
        let spot = |across: f32, up: f32| frame.min + frame.size() * vec2(across, 1.0 - up);
        // Gizmos are not clipped with the list that the plot scrolls in.
        let clips = clip.map_or(Some(&[][..]), CalculatedClip::rects);
        let Some(clips) = clips else { continue };
        let [top, bottom] = clips.iter().fold([f32::MIN, f32::MAX], |[top, bottom], clip| {
            let in_window = |corner: Vec2| {
                (corner - clip.world_to_clip_local.translation).y / window.scale_factor()
            };
            [top.max(in_window(clip.rect.min)), bottom.min(in_window(clip.rect.max))]
        });
        let in_sight = |point: Vec2| view.to_arena(point.with_y(point.y.max(top).min(bottom)));
        let mut rule = |from: Vec2, to: Vec2| {
            if from.y.max(to.y) >= top && from.y.min(to.y) <= bottom {
                thin.line_2d(in_sight(from), in_sight(to), palette.color(Tint::Line))
            }
        };
        [0.0, 0.5, 1.0].into_iter().for_each(|up| rule(spot(0.0, up), spot(1.0, up)));
        (0..=DIVISIONS)
            .map(|division| division as f32 / DIVISIONS as f32)
            .for_each(|share| rule(spot(share, 0.0), spot(share, 1.0)));

        let line = |part: Option<usize>| {
            let points = samples().map(|(tick, sample)| {
                let up = (plot.value(sample, part) - low) / (high - low);
                spot((tick - start) as f32 / (DIVISIONS * division) as f32, up as f32)
            });
            // A strip is broken at a point that is not a number.
            corners(points.collect()).map(|point| {
                if (top..=bottom).contains(&point.y) { view.to_arena(point) } else { Vec2::NAN }
            })
        };
        if parts.is_empty() {
            bold.linestrip_2d(line(None), palette.color(Tint::Quiet));
        } else {
            broad.linestrip_2d(line(None), palette.color(Tint::Quiet).with_alpha(0.45));
        }
        for (part, &tint) in parts.iter().enumerate() {
            bold.linestrip_2d(line(Some(part)), palette.color(tint));
        }
    }
}

/// No wider than the axis.
fn short(value: f64) -> String {
    if value.abs() < 1e5 { figure(value) } else { format!("{value:e}") }
}

/// The points of a line, without those in the middle of a stretch that is level to the pixel.
fn corners(points: Vec<Vec2>) -> impl Iterator<Item = Vec2> {
    (0..points.len()).filter_map(move |place| {
        let level = |other: usize| {
            points.get(other).is_some_and(|point| point.y.round() == points[place].y.round())
        };
        (!level(place.wrapping_sub(1)) || !level(place + 1)).then_some(points[place])
    })
}
