//! `pong play`

use clap::Args;

use super::{
    Error,
    options::{MatchOptions, Teams},
    window,
};
use crate::{
    controls::{HUMAN, MatchPlan, Opponent},
    definition::Game,
    game::Seed,
};

#[derive(Debug, Args)]
pub struct Play {
    /// Who plays on the left; two, as in human,hard, play doubles [default: human]
    #[arg(long, value_name = "PLAYER", value_delimiter = ',')]
    left: Vec<Opponent>,
    /// Who plays on the right [default: human, or a stage's own opponent]
    #[arg(long, value_name = "PLAYER", value_delimiter = ',')]
    right: Vec<Opponent>,
    #[command(flatten)]
    options: MatchOptions,
    /// The points that win; 0 plays for ever [default: 11]
    #[arg(long, value_name = "N")]
    points: Option<u32>,
    /// Makes the serves and the computer's luck repeatable [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Play {
    pub(super) fn run(self, game: &Game) -> Result<(), Error> {
        let teams = Teams { left: &self.left, right: &self.right, usual: Opponent::named(HUMAN) };
        let plan = self.options.plan(game, teams, self.points)?;
        window::play(
            game,
            MatchPlan { seed: self.seed.map_or_else(Seed::unpredictable, Seed), ..plan },
        )
    }
}
