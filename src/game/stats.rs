//! The figures that sum up a match.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Phase, Rally};
use crate::physics::Velocity;

/// The match so far. It stops changing when the match is won.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Resource)]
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

pub(crate) fn keep_stats(
    phase: Res<Phase>,
    mut stats: ResMut<MatchStats>,
    balls: Query<(&Rally, &Velocity)>,
) {
    if *phase != Phase::Playing {
        return;
    }
    stats.ticks += 1;
    for (rally, velocity) in &balls {
        stats.longest_rally = stats.longest_rally.max(rally.returns);
        stats.top_speed = stats.top_speed.max(velocity.length());
    }
}
