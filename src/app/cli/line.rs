//! The line of JSON that tells how a match went.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    game::{MatchStats, Phase, Score, Seed, Stage},
    physics::Side,
};

#[derive(Serialize)]
pub struct Line {
    seed: u64,
    /// From left to right.
    pub score: [u32; 2],
    ticks: u64,
    longest_rally: u32,
    /// Whether the left has won a stage.
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<bool>,
    /// Whether a replay's steering led to each of its snapshots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<bool>,
    /// The state's hash at an online win, as text, since some JSON readers lose 64-bit integers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
}

impl Line {
    pub fn of(world: &World) -> Self {
        let MatchStats { ticks, longest_rally, .. } = *world.resource();
        let has_won = *world.resource::<Phase>() == Phase::Won(Side::Left);
        Self {
            seed: world.resource::<Seed>().0,
            score: [Side::Left, Side::Right].map(|side| world.resource::<Score>()[side]),
            ticks,
            longest_rally,
            won: (!world.resource::<Stage>().is_plain()).then_some(has_won),
            exact: None,
            hash: None,
        }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("whole numbers always encode")
    }
}
