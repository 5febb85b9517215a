//! `pong play`

use std::num::NonZeroU32;

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use super::{
    Error,
    options::{MatchOptions, possible_values},
    window,
};
use crate::{
    controls::{Level, MatchPlan},
    game::Seed,
    text::Named,
};

#[derive(Debug, Args)]
pub struct Play {
    /// Who plays on the left
    #[arg(long, value_name = "PLAYER", default_value = "human", value_parser = player())]
    left: Seat,
    /// Who plays on the right
    #[arg(long, value_name = "PLAYER", default_value = "human", value_parser = player())]
    right: Seat,
    #[command(flatten)]
    options: MatchOptions,
    /// The points that win; 0 plays for ever
    #[arg(long, value_name = "N", default_value_t = 11)]
    points: u32,
    /// Makes the serves and the computer's luck repeatable [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// `None` is a person. The alias keeps clap from taking the flag to be optional.
type Seat = Option<Level>;

fn player() -> impl TypedValueParser<Value = Seat> {
    PossibleValuesParser::new(
        [PossibleValue::new("human")].into_iter().chain(possible_values::<Level>()),
    )
    .map(|name| Level::from_name(&name))
}

impl Play {
    pub(super) fn run(self) -> Result<(), Error> {
        let plan = self.options.plan([self.left, self.right], NonZeroU32::new(self.points))?;
        window::play(MatchPlan { seed: self.seed.map_or_else(Seed::unpredictable, Seed), ..plan })
    }
}
