//! The figures that sum up a match.

use bevy::prelude::*;

use super::{Phase, PongSystems, Rally, scoring};
use crate::physics::Velocity;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MatchStats>()
        .add_systems(FixedUpdate, keep_stats.in_set(PongSystems::Scoring).before(scoring));
}

/// The match so far. It stops changing when the match is won.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct MatchStats {
    /// Ticks played.
    pub ticks: u64,
    /// Returns by all paddles.
    pub returns: u32,
    /// The most returns of one ball from one serve.
    pub longest_rally: u32,
    /// The fastest that a ball has gone, in pixels a second.
    pub top_speed: f32,
}

fn keep_stats(phase: Res<Phase>, mut stats: ResMut<MatchStats>, balls: Query<(&Rally, &Velocity)>) {
    if *phase != Phase::Playing {
        return;
    }
    stats.ticks += 1;
    for (rally, velocity) in &balls {
        stats.returns += u32::from(rally.returns > 0 && rally.idle_ticks == 0);
        stats.longest_rally = stats.longest_rally.max(rally.returns);
        stats.top_speed = stats.top_speed.max(velocity.length());
    }
}
