//! The options that `play` and `simulate` share.

use std::num::NonZeroU32;

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use crate::{
    controls::{MatchPlan, Players},
    game::{
        RuleSet, Rules, Seed,
        twists::{Twist, Twists},
    },
    text::Named,
};

#[derive(Debug, Args)]
pub struct MatchOptions {
    /// The rule set
    #[arg(long, default_value = RuleSet::default().name(), value_parser = one_of::<RuleSet>())]
    rules: RuleSet,
    /// Add a twist; repeat it to combine them
    #[arg(long, value_parser = one_of::<Twist>())]
    twist: Vec<Twist>,
}

impl MatchOptions {
    pub fn plan(&self, players: Players, points: Option<NonZeroU32>, seed: Seed) -> MatchPlan {
        let twists = Twists(self.twist.iter().copied().collect());
        MatchPlan { rules: Rules { points, ..self.rules.into() }, twists, players, seed }
    }
}

pub fn possible_values<T: Named>() -> impl Iterator<Item = PossibleValue> {
    T::ALL.iter().map(|choice| PossibleValue::new(choice.name()).help(choice.about()))
}

fn one_of<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(possible_values::<T>())
        .try_map(|name| T::from_name(&name).ok_or("it is not one of the choices"))
}
