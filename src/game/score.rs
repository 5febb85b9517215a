//! Points, and winning.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Rules;
use crate::physics::Side;

/// Each side's points: `score[Side::Left]`.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub struct Score([u32; 4]);

impl Score {
    /// The side that has won under these rules, if any has.
    pub fn winner(self, rules: &Rules) -> Option<Side> {
        let target = rules.points?.get();
        Side::ALL.into_iter().find(|&side| {
            let clear_of =
                |other| other == side || self[side].saturating_sub(self[other]) >= rules.lead;
            self[side] >= target && Side::ALL.into_iter().all(clear_of)
        })
    }

    /// Whether one more point would win the match for a side.
    pub fn is_match_point(mut self, side: Side, rules: &Rules) -> bool {
        self[side] += 1;
        self.winner(rules) == Some(side)
    }
}

impl Index<Side> for Score {
    type Output = u32;

    fn index(&self, side: Side) -> &u32 {
        &self.0[side as usize]
    }
}

impl IndexMut<Side> for Score {
    fn index_mut(&mut self, side: Side) -> &mut u32 {
        &mut self.0[side as usize]
    }
}

/// Whether the match is still on.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub enum Phase {
    /// Balls are served and points count.
    #[default]
    Playing,
    /// Every ball waits for the next match.
    Won(Side),
}
