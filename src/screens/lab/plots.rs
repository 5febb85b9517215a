//! Total momentum and energy over the last ten seconds.

use std::collections::VecDeque;

use bevy::{prelude::*, window::PrimaryWindow};

use super::{LabSystems, SceneSpawned, overlay::Bold};
use crate::{
    desktop::{
        Palette, Tint,
        theme::{ACCENT, WARM},
        view::{View, node_rect},
    },
    lab::{LabBody, Totals},
    physics::{Mass, Velocity},
    screens::Screen,
    state::TICKS_PER_SECOND,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .add_systems(FixedPostUpdate, record.run_if(in_state(Screen::Lab)))
        .add_systems(Update, draw.in_set(LabSystems))
        .add_observer(forget);
}

const SECONDS: u32 = 10;
const SAMPLES: usize = (SECONDS * TICKS_PER_SECOND) as usize;

/// A UI node to draw a plot in.
#[derive(Component, Clone, Copy)]
pub(super) enum Plot {
    Momentum,
    Energy,
}

#[derive(Resource, Default)]
struct History(VecDeque<Totals>);

fn record(mut history: ResMut<History>, bodies: Query<(&Mass, &Velocity), With<LabBody>>) {
    if history.0.len() == SAMPLES {
        history.0.pop_front();
    }
    history.0.push_back(Totals::of(bodies));
}

fn forget(_: On<SceneSpawned>, mut history: ResMut<History>) {
    history.0.clear();
}

/// Each plot includes zero, so that a level line really means a constant.
fn draw(
    (mut thin, mut bold): (Gizmos, Gizmos<Bold>),
    (history, view, palette): (Res<History>, Res<View>, Res<Palette>),
    window: Single<&Window, With<PrimaryWindow>>,
    plots: Query<(&Plot, &ComputedNode, &UiGlobalTransform)>,
) {
    for (plot, node, transform) in &plots {
        let on_screen = node_rect(node, transform, &window);
        let frame = Rect::from_corners(view.to_arena(on_screen.min), view.to_arena(on_screen.max));
        let lines: &[(fn(&Totals) -> f64, Tint)] = match plot {
            Plot::Momentum => {
                &[(|totals| totals.momentum.y, Tint::Quiet), (|totals| totals.momentum.x, ACCENT)]
            }
            Plot::Energy => &[(|totals| totals.energy, WARM)],
        };
        let values = lines.iter().flat_map(|(value, _)| history.0.iter().map(value));
        let high = 1.15 * values.fold(1e-6, |most, value| value.abs().max(most));
        let low = if matches!(plot, Plot::Momentum) { -high } else { 0.0 };
        let point = |across: f32, value: f64| {
            frame.min + frame.size() * vec2(across, ((value - low) / (high - low)) as f32)
        };

        let axes = palette.color(Tint::Line);
        thin.line_2d(point(0.0, 0.0), point(1.0, 0.0), axes);
        for second in 0..=SECONDS {
            let across = second as f32 / SECONDS as f32;
            thin.line_2d(point(across, low), point(across, high), axes.with_alpha(0.4));
        }
        for &(value, tint) in lines {
            let points = history
                .0
                .iter()
                .enumerate()
                .map(|(tick, totals)| point(tick as f32 / SAMPLES as f32, value(totals)));
            if tint == Tint::Quiet {
                thin.linestrip_2d(points, palette.color(tint));
            } else {
                bold.linestrip_2d(points, palette.color(tint));
            }
        }
    }
}
