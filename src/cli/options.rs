//! The options that `play` and `simulate` share.

use std::num::NonZeroU32;

use clap::Args;

use crate::{
    controls::MatchPlan,
    game::{
        RuleSet, Seed,
        twists::{Twist, Twists},
    },
};

#[derive(Debug, Args)]
pub struct MatchOptions {
    /// The rule set
    #[arg(long, value_enum, default_value_t)]
    rules: RuleSet,
    /// Add a twist; repeat it to combine them
    #[arg(long, value_enum)]
    twist: Vec<Twist>,
}

impl MatchOptions {
    /// A match between two people.
    pub fn plan(&self, points: Option<NonZeroU32>, seed: Seed) -> MatchPlan {
        let twists = Twists(self.twist.iter().copied().collect());
        MatchPlan { left: None, right: None, rules: self.rules, points, twists, seed }
    }
}
