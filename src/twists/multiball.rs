//! Every few seconds another ball joins in. It leaves again when it scores.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

/// As `--twist` spells it.
pub const NAME: &str = "multiball";

/// Adds the twist.
pub fn plugin(app: &mut App) {
    app.register_type::<ExtraBall>()
        .save_component::<ExtraBall>("extra_ball")
        .add_twist(NAME, "Up to three balls at once")
        .add_referee(add_extra_balls.run_if(Twist::named(NAME).every(SECONDS_APART)))
        .add_observer(retire_extra_ball);
}

const SECONDS_APART: u64 = 6;
const MAX_EXTRA: usize = 2;

/// A ball that the multiball twist added.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Ball, PartOfMatch)]
pub struct ExtraBall;

fn add_extra_balls(
    mut commands: Commands,
    rules: Res<Rules>,
    (extra, held): (Query<&ExtraBall>, Query<&HeldServe>),
) {
    if extra.count() < MAX_EXTRA && held.is_empty() {
        // Players get a second's warning even under rules that serve at once.
        let serving = Serving { ticks_left: ticks(1.0), towards: None };
        commands.spawn((ExtraBall, Collider { size: rules.ball_size }, serving));
    }
}

fn retire_extra_ball(point: On<Scored>, mut commands: Commands, extra: Query<(), With<ExtraBall>>) {
    if extra.contains(point.ball) {
        commands.entity(point.ball).try_despawn();
    }
}
