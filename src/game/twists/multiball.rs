//! Every few seconds another ball joins in. It leaves again when it scores.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::{Ball, PartOfMatch, Rules, Scored, Serving},
    physics::Collider,
    state::ticks,
};

const MOST_EXTRA: usize = 2;

/// A ball that the multiball twist added.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Ball, PartOfMatch)]
pub struct ExtraBall;

pub(crate) fn add_extra_balls(
    mut commands: Commands,
    rules: Res<Rules>,
    extra: Query<(), With<ExtraBall>>,
) {
    if extra.count() < MOST_EXTRA {
        // Players get a second's warning even under rules that serve at once.
        let serving = Serving { ticks_left: ticks(1.0), towards: None };
        commands.spawn((ExtraBall, Collider { size: rules.ball_size }, serving));
    }
}

pub(super) fn retire_extra_ball(
    point: On<Scored>,
    mut commands: Commands,
    extra: Query<(), With<ExtraBall>>,
) {
    if extra.contains(point.ball) {
        commands.entity(point.ball).try_despawn();
    }
}
