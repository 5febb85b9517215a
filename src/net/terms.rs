//! What the host offers to play.

use std::{collections::BTreeSet, num::NonZeroU32};

use serde::{Deserialize, Serialize};

use crate::{
    controls::MatchPlan,
    game::{
        RuleSet, Rules, Seed,
        twists::{Twist, Twists},
    },
};

/// The host's options. They name rules and do not spell them out, so a host can offer only a match
/// that the guest's own menus could have made.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The rule set.
    pub rules: RuleSet,
    /// The points that win, or `None` to play for ever.
    pub points: Option<NonZeroU32>,
    /// The twists.
    pub twists: BTreeSet<Twist>,
    /// The left and the right paddle's length, from 50 to 200 per cent.
    pub paddles: [u16; 2],
    /// The first match's seed. Each rematch adds 1.
    pub seed: Seed,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            rules: RuleSet::default(),
            points: Rules::default().points,
            twists: BTreeSet::new(),
            paddles: [100; 2],
            seed: Seed::default(),
        }
    }
}

impl Terms {
    /// The first match.
    pub fn plan(&self) -> MatchPlan {
        let [left, right] = self.paddles.map(|length| f32::from(length) / 100.0);
        let handicaps = [left, right, 1.0, 1.0];
        MatchPlan {
            rules: Rules { points: self.points, handicaps, ..self.rules.into() },
            twists: Twists(self.twists.clone()),
            seed: self.seed,
            ..Default::default()
        }
    }

    /// The terms for what is left after so many matches.
    pub(super) fn after(&self, matches: u32) -> Self {
        Self { seed: Seed(self.seed.0.wrapping_add(matches.into())), ..self.clone() }
    }

    pub(super) fn are_playable(&self) -> bool {
        self.paddles.iter().all(|length| (50..=200).contains(length))
    }
}
