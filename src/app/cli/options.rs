//! The options that several commands share.

use std::{num::NonZeroU32, path::PathBuf};

use clap::{
    Args, Command,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use super::Error;
use crate::{
    controls::{Catalog, HUMAN, MatchPlan, Opponent, Players},
    definition::{Game, OwnRules},
    game::{RuleSet, Rules, Twist, Twists},
    stages,
    text::Named,
};

#[derive(Debug, Args)]
struct RuleOptions {
    /// The rule set
    #[arg(long, default_value = RuleSet::default().name(), value_parser = one_of::<RuleSet>())]
    pub rules: RuleSet,
    /// Add a twist; repeat it to combine them
    #[arg(long)]
    pub twist: Vec<Twist>,
}

#[derive(Debug, Args)]
pub struct MatchOptions {
    #[command(flatten)]
    game: RuleOptions,
    /// A stage, which sets the rules and the opponent: a TOML file, a number from 1 to 12, its name, or survival
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["rules", "twist", "points"])]
    stage: Option<PathBuf>,
}

impl MatchOptions {
    /// An opponent of `None` is a person.
    pub fn plan(
        &self,
        game: &Game,
        [left, right]: [Option<Opponent>; 2],
        points: Option<NonZeroU32>,
    ) -> Result<MatchPlan, Error> {
        let Some(stage) = &self.stage else {
            return Ok(MatchPlan {
                rules: Rules {
                    points,
                    ..game.app().world().resource::<OwnRules>().of_set(self.game.rules)
                },
                twists: Twists(self.game.twist.iter().copied().collect()),
                players: Players::left_and_right(left, right),
                ..Default::default()
            });
        };
        let mut plan =
            stages::open(stage, &game.catalog()).map_err(|source| Error::in_file(stage, source))?;
        if let Some(opponent) = left {
            plan.players.replace_people(opponent);
        }
        Ok(plan)
    }
}

/// Gives a command's options the names that this game has for them.
pub fn offer(command: Command, catalog: &Catalog) -> Command {
    let has_a_window = command.get_name() == "play";
    command.mut_args(|arg| match arg.get_id().as_str() {
        "twist" => arg.value_parser(
            one_named(catalog.twists.0.iter().copied()).try_map(|name| name.parse::<Twist>()),
        ),
        "left" | "right" | "opponent" => {
            let person = PossibleValue::new(HUMAN).hide(!has_a_window);
            let players = PossibleValuesParser::new(
                [person].into_iter().chain(catalog.opponents.words().map(possible_value)),
            );
            let refuse_human = move |name: String| match &*name {
                HUMAN if !has_a_window => {
                    Err("a human needs a window; use `play`, or give a level")
                }
                name => Ok(Opponent::named(name)),
            };
            arg.value_parser(players.try_map(refuse_human))
        }
        _ => arg,
    })
}

fn one_named(choices: impl Iterator<Item = [&'static str; 2]>) -> PossibleValuesParser {
    PossibleValuesParser::new(choices.map(possible_value))
}

fn possible_value([name, about]: [&'static str; 2]) -> PossibleValue {
    PossibleValue::new(name).help(about)
}

fn one_of<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    one_named(T::ALL.iter().map(|choice| choice.words()))
        .try_map(|name| T::from_name(&name).ok_or("it is not one of the choices"))
}
