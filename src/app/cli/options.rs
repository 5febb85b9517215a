//! The options that several commands share.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use clap::{
    Args, Command,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    error::ErrorKind,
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
pub struct MatchOptions {
    /// The rule set [default: modern]
    #[arg(long, value_parser = one_of::<RuleSet>())]
    rules: Option<RuleSet>,
    /// Add a twist; repeat it to combine them
    #[arg(long)]
    twist: Vec<Twist>,
    /// A TOML file, a number from 1 to 12, a stage's name, or survival. With a player on the right, it is only the court
    #[arg(long, value_name = "NAME|FILE")]
    stage: Option<PathBuf>,
}

/// Who the command line puts on each side.
pub struct Teams<'a> {
    pub left: &'a [Opponent],
    /// With none, a stage has its own opponent.
    pub right: &'a [Opponent],
    /// Who plays a side that has nobody.
    pub usual: Opponent,
}

impl MatchOptions {
    /// With 0 points, it plays for ever.
    pub fn plan(&self, game: &Game, teams: Teams, points: Option<u32>) -> Result<MatchPlan, Error> {
        let [left, right] = [teams.left, teams.right].map(|team| match team {
            [] => vec![teams.usual.unless_human()],
            _ => team.iter().map(|player| player.unless_human()).collect(),
        });
        if left.len().max(right.len()) > 2 {
            return Err(usage("a side has one player or two"));
        }
        let own = game.app().world().resource::<OwnRules>().of_set(self.rules.unwrap_or_default());
        let plain = MatchPlan {
            rules: Rules { points: NonZeroU32::new(points.unwrap_or(11)), ..own },
            twists: Twists(self.twist.iter().copied().collect()),
            ..Default::default()
        };
        let plain = plain.seat(Players::teams(&left, &right));
        let Some(path) = &self.stage else { return Ok(plain) };

        let sets_the_rules = self.rules.is_some() || !self.twist.is_empty() || points.is_some();
        if teams.right.is_empty() && (sets_the_rules || left.len() > 1) {
            return Err(usage(
                "--stage sets the match, so it cannot be used with --rules, --twist, --points or a \
                 partner. Add --right to play on its court",
            ));
        }
        let mut stage =
            stages::open(&own_stage(game, path).unwrap_or(path.clone()), &game.catalog())
                .map_err(|source| Error::in_file(path, source))?;
        if teams.right.is_empty() {
            left[0].inspect(|&opponent| stage.players.replace_people(opponent));
            Ok(stage)
        } else if stage.stage.is_survival {
            Err(Error::in_file(
                path,
                "it has no paddle on the right, so it cannot be a court for two",
            ))
        } else {
            Ok(plain.on_court(stage))
        }
    }
}

/// The file of this name in the player's folder of stages, if the name is no built-in stage's and no other file's.
#[cfg(feature = "storage")]
fn own_stage(game: &Game, name: &Path) -> Option<PathBuf> {
    let path = crate::app::storage::disk::data_folder(game.name)?.join("stages").join(name);
    let is_unknown =
        matches!(stages::open(name, &game.catalog()), Err(crate::scene::SceneError::Unknown(_)));
    [path.with_added_extension("toml"), path].into_iter().find(|path| is_unknown && path.is_file())
}

#[cfg(not(feature = "storage"))]
fn own_stage(_: &Game, _: &Path) -> Option<PathBuf> {
    None
}

fn usage(cause: &str) -> Error {
    Error::Usage(clap::Error::raw(ErrorKind::ArgumentConflict, format!("{cause}\n")))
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
