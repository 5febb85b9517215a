//! Every few seconds another ball joins in. It leaves again when it scores.

use bevy::prelude::*;

use super::Twist;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (retire_extra_balls, add_extra_balls).chain().in_set(Twist::Multiball),
    );
}

const SECONDS_BETWEEN: f32 = 6.0;
const MOST_EXTRA: usize = 2;

/// A ball that the multiball twist added.
#[derive(Component, Clone, Copy, Debug)]
#[require(Ball, PartOfMatch)]
pub struct ExtraBall;

fn add_extra_balls(
    mut commands: Commands,
    rules: Res<Rules>,
    stats: Res<MatchStats>,
    extra: Query<(), With<ExtraBall>>,
) {
    if stats.ticks.is_multiple_of(ticks(SECONDS_BETWEEN).into()) && extra.count() < MOST_EXTRA {
        // Players get a second's warning even under rules that serve at once.
        let serving = Serving { ticks_left: ticks(1.0), towards: None };
        commands.spawn((ExtraBall, Collider { size: rules.ball_size }, serving));
    }
}

fn retire_extra_balls(
    mut commands: Commands,
    mut points: MessageReader<Scored>,
    extra: Query<(), With<ExtraBall>>,
) {
    for point in points.read().filter(|point| extra.contains(point.ball)) {
        commands.entity(point.ball).despawn();
    }
}
