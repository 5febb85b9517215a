//! A rally that is going nowhere starts again.

use bevy::prelude::*;

use super::{PongSystems, Rally, Rules, Serving, scoring};
use crate::physics::ticks;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        serve_stalled_balls.in_set(PongSystems::Scoring).after_ignore_deferred(scoring),
    );
}

fn serve_stalled_balls(
    mut commands: Commands,
    rules: Res<Rules>,
    mut balls: Query<(Entity, &mut Rally), Without<Serving>>,
) {
    for (ball, mut rally) in &mut balls {
        rally.idle_ticks = rally.idle_ticks.saturating_add(1);
        if rules.stall_after.is_some_and(|seconds| rally.idle_ticks >= ticks(seconds)) {
            commands.entity(ball).insert_if_new(Serving::to_anyone(&rules));
        }
    }
}
