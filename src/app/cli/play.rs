//! `pong play`

use std::num::NonZeroU32;

use clap::Args;

use super::{Error, options::MatchOptions, window};
use crate::{
    controls::{HUMAN, MatchPlan, Opponent},
    definition::Game,
    game::Seed,
};

#[derive(Debug, Args)]
pub struct Play {
    /// Who plays on the left
    #[arg(long, value_name = "PLAYER", default_value = HUMAN)]
    left: Opponent,
    /// Who plays on the right
    #[arg(long, value_name = "PLAYER", default_value = HUMAN, conflicts_with = "stage")]
    right: Opponent,
    #[command(flatten)]
    options: MatchOptions,
    /// The points that win; 0 plays for ever
    #[arg(long, value_name = "N", default_value_t = 11)]
    points: u32,
    /// Makes the serves and the computer's luck repeatable [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Play {
    pub(super) fn run(self, game: &Game) -> Result<(), Error> {
        let players =
            [self.left, self.right].map(|player| (player.name() != HUMAN).then_some(player));
        let plan = self.options.plan(game, players, NonZeroU32::new(self.points))?;
        window::play(
            game,
            MatchPlan { seed: self.seed.map_or_else(Seed::unpredictable, Seed), ..plan },
        )
    }
}
