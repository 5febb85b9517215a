//! What the lab draws in and around the arena: bodies, labels, arrows and the ruler.

use bevy::{gizmos::GizmoMeshSystems, prelude::*};

use super::{Bench, LabSystems, SceneSpawned, figure};
use crate::{
    desktop::{
        Palette, Shown, Tint,
        audio::{Cue, Play},
        draw::place_sprites,
        theme::{label, set_text},
        view::{Pin, View, ViewSystems},
    },
    lab::{LabBody, PartOfScene},
    physics::{Arena, Collider, Impact, Mass, Side, Velocity},
    screens::Screen,
};

pub(super) fn plugin(app: &mut App) {
    app.init_gizmo_group::<Bold>()
        .add_systems(Update, (size_lines, draw_ruler, knock).in_set(LabSystems))
        .add_observer(dress_scene)
        .add_systems(
            PostUpdate,
            (
                follow_bodies.before(ViewSystems),
                draw_arrows.after(ViewSystems).before(GizmoMeshSystems),
            )
                .after(place_sprites)
                .run_if(in_state(Screen::Lab)),
        );
}

/// With more bodies than this, labels and sounds would be clutter.
const FEW: usize = 8;
/// With more than this, only the chosen body has an arrow.
const MOST_ARROWS: usize = 400;
/// An arrow is as long as this many seconds of travel.
const ARROW_SECONDS: f32 = 0.5;

/// Lines that can be seen from the back of a room.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub(super) struct Bold;

#[derive(Component)]
struct Tag {
    body: Entity,
    /// Its velocity goes below a body, and its name and mass above.
    is_velocity: bool,
}

fn dress_scene(
    _: On<SceneSpawned>,
    mut commands: Commands,
    bench: Res<Bench>,
    arena: Res<Arena>,
    bodies: Query<(Entity, &LabBody, &Mass)>,
) {
    let few = bench.scene.bodies.len() <= FEW;
    let first_mass = bench.scene.bodies.first().map(|body| body.mass as f32);
    for (entity, &LabBody(index), mass) in &bodies {
        let colour = if few { index % 4 } else { usize::from(Some(mass.0) != first_mass) };
        let tint = if mass.0.is_finite() { Tint::Faded(Side::ALL[colour]) } else { Tint::Line };
        commands.entity(entity).insert((Sprite::default(), tint));
        if few {
            let name = format!("{}\nm {}", bench.scene.label(index), figure(mass.0.into()));
            for (words, is_velocity) in [(name, false), (String::new(), true)] {
                commands.spawn((
                    Tag { body: entity, is_velocity },
                    Pin::default(),
                    label(words, 14.0, Tint::Ink),
                    PartOfScene,
                ));
            }
        }
    }
    for x in marks(*arena, ruler_step(*arena)) {
        let pin = Pin { at: vec2(x, -arena.half().y), nudge: Vec2::Y * 20.0 };
        commands.spawn((pin, label(figure(x.into()), 13.0, Tint::Quiet), PartOfScene));
    }
}

/// The distance between numbers on the ruler: 1, 2 or 5 times a power of ten.
fn ruler_step(arena: Arena) -> f32 {
    let least = arena.size.max_element() / 9.0;
    let power = 10_f32.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

/// The multiples of a step that are within the arena's width.
fn marks(arena: Arena, step: f32) -> impl Iterator<Item = f32> {
    let most = (arena.half().x / step) as i32;
    (-most..=most).map(move |mark| mark as f32 * step)
}

fn draw_ruler(
    mut gizmos: Gizmos,
    (arena, view, ui, palette): (Res<Arena>, Res<View>, Res<UiScale>, Res<Palette>),
) {
    for (parts, length) in [(5.0, 4.0), (1.0, 9.0)] {
        for x in marks(*arena, ruler_step(*arena) / parts) {
            let start = vec2(x, -arena.half().y);
            gizmos.line_2d(
                start,
                start - Vec2::Y * length * ui.0 / view.scale,
                palette.color(Tint::Quiet),
            );
        }
    }
}

fn size_lines(ui: Res<UiScale>, window: Single<&Window>, mut store: ResMut<GizmoConfigStore>) {
    store.config_mut::<Bold>().0.line.width = 2.5 * ui.0 * window.scale_factor();
}

fn draw_arrows(
    mut gizmos: Gizmos<Bold>,
    (bench, arena, view, ui, palette): (
        Res<Bench>,
        Res<Arena>,
        Res<View>,
        Res<UiScale>,
        Res<Palette>,
    ),
    bodies: Query<(&LabBody, &Transform, &Velocity, &Collider)>,
) {
    let count = bench.scene.bodies.len();
    let seconds = if count <= FEW { ARROW_SECONDS } else { ARROW_SECONDS / 3.0 };
    let (ink, unit) = (palette.color(Tint::Ink), ui.0 / view.scale);
    for (body, transform, velocity, collider) in &bodies {
        let (centre, chosen) = (transform.translation.xy(), body.0 == bench.body);
        if chosen {
            gizmos.rect_2d(centre, collider.size, ink);
        }
        let arrow = (velocity.0 * seconds).clamp_length_max(arena.size.max_element() / 3.0);
        if (chosen || count <= MOST_ARROWS) && arrow.length() > unit {
            let tip = (centre + arrow).clamp(-arena.half(), arena.half());
            gizmos
                .arrow_2d(centre, tip, ink)
                .with_tip_length((10.0 * unit).min(arrow.length() / 3.0));
        }
    }
}

fn follow_bodies(
    bodies: Query<(&Transform, &Velocity, &Collider)>,
    mut tags: Query<(&Tag, &mut Pin, &mut Text)>,
) {
    for (tag, mut pin, mut text) in &mut tags {
        let Ok((transform, velocity, collider)) = bodies.get(tag.body) else {
            continue;
        };
        let (up, nudge) = if tag.is_velocity { (-1.0, 13.0) } else { (1.0, -22.0) };
        *pin = Pin {
            at: transform.translation.xy() + Vec2::Y * up * collider.half(),
            nudge: Vec2::Y * nudge,
        };
        if tag.is_velocity {
            let [x, y] = velocity.to_array().map(|speed| figure(speed.into()));
            set_text(&mut text, if velocity.y == 0.0 { x } else { format!("{x}, {y}") });
        }
    }
}

fn knock(
    bench: Res<Bench>,
    mut impacts: MessageReader<Shown<Impact>>,
    mut sounds: MessageWriter<Play>,
) {
    if let Some(impact) = impacts.read().last().filter(|_| bench.scene.bodies.len() <= FEW) {
        sounds.write(Play { cue: Cue::Wall, x: impact.point.x });
    }
}
