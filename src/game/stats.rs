//! The figures that sum up a match.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Phase, PongSystems, Rally, Serving, scoring};
use crate::{physics::Velocity, state::SaveApp};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MatchStats>()
        .register_type::<MatchStats>()
        .save_resource::<MatchStats>("match_stats")
        .add_systems(FixedUpdate, keep_stats.before(scoring).in_set(PongSystems::Scoring));
}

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

/// Updates `MatchStats`, and counts each ball's `idle_ticks`.
fn keep_stats(
    phase: Res<Phase>,
    mut stats: ResMut<MatchStats>,
    mut balls: Query<(&mut Rally, &Velocity), Without<Serving>>,
) {
    if *phase != Phase::Playing {
        return;
    }
    stats.ticks += 1;
    for (mut rally, velocity) in &mut balls {
        rally.idle_ticks = rally.idle_ticks.saturating_add(1);
        stats.longest_rally = stats.longest_rally.max(rally.returns);
        if velocity.length_squared() > stats.top_speed * stats.top_speed {
            stats.top_speed = stats.top_speed.max(velocity.length());
        }
    }
}
