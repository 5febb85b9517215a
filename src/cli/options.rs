//! The options that several commands share.

use std::{num::NonZeroU32, path::PathBuf};

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use super::Error;
use crate::{
    controls::{Level, MatchPlan, Players},
    game::{
        RuleSet, Rules,
        twists::{Twist, Twists},
    },
    stages,
    text::Named,
};

#[derive(Debug, Args)]
pub struct RuleOptions {
    /// The rule set
    #[arg(long, default_value = RuleSet::default().name(), value_parser = one_of::<RuleSet>())]
    pub rules: RuleSet,
    /// Add a twist; repeat it to combine them
    #[arg(long, value_parser = one_of::<Twist>())]
    pub twist: Vec<Twist>,
}

#[derive(Debug, Args)]
pub struct MatchOptions {
    #[command(flatten)]
    game: RuleOptions,
    /// A stage, which sets the rules and the opponent: a TOML file, a number from 1 to 12, its name, or survival
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["rules", "twist", "right", "points"])]
    stage: Option<PathBuf>,
}

impl MatchOptions {
    /// A level of `None` is a person.
    pub fn plan(
        &self,
        [left, right]: [Option<Level>; 2],
        points: Option<NonZeroU32>,
    ) -> Result<MatchPlan, Error> {
        let Some(stage) = &self.stage else {
            return Ok(MatchPlan {
                rules: Rules { points, ..self.game.rules.into() },
                twists: Twists(self.game.twist.iter().copied().collect()),
                players: Players::left_and_right(left, right),
                ..Default::default()
            });
        };
        let mut plan = stages::open(stage).map_err(|source| Error::in_file(stage, source))?;
        if let Some(level) = left {
            plan.players.replace_people(level);
        }
        Ok(plan)
    }
}

pub fn level(name: &str) -> Result<Level, &'static str> {
    Level::from_name(name).ok_or(match name {
        "human" => "a human needs a window; use `pong play`, or give a level",
        _ => "the levels are easy, normal, hard and expert",
    })
}

pub fn possible_values<T: Named>() -> impl Iterator<Item = PossibleValue> {
    T::ALL.iter().map(|choice| PossibleValue::new(choice.name()).help(choice.about()))
}

fn one_of<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(possible_values::<T>())
        .try_map(|name| T::from_name(&name).ok_or("it is not one of the choices"))
}
