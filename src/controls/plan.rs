//! The one description of a match.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Players;
use crate::game::{Rules, Seed, Stage, Twists, start_match};

/// All that a match starts from. The menus and the command line each make one of these.
///
/// The same plan and the same steering always give the same match.
///
/// ```
/// use pong::{prelude::*, testing::*};
///
/// let players = Players::computers(Level::Expert, Level::Easy);
/// let plan = MatchPlan { rules: Rules::classic(), players, ..Default::default() };
///
/// let mut app = pong_app();
/// plan.clone().start(app.start());
/// assert_eq!(MatchPlan::of(app.world()), plan);
/// ```
#[derive(Reflect, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct MatchPlan {
    /// The rules, handicaps included.
    pub rules: Rules,
    /// The twists.
    pub twists: Twists,
    /// What else is in the arena.
    pub stage: Stage,
    /// Who has each paddle.
    pub players: Players,
    /// The seed.
    pub seed: Seed,
}

impl MatchPlan {
    /// The match that [`start_match`] would start in a world. Each field is one of its resources.
    pub fn of(world: &World) -> Self {
        Self {
            rules: world.resource::<Rules>().clone(),
            twists: world.resource::<Twists>().clone(),
            stage: world.resource::<Stage>().clone(),
            players: world.resource::<Players>().clone(),
            seed: *world.resource(),
        }
    }

    /// Inserts those resources, for an app that is about to start. In a match that is under way,
    /// some of the rules and twists would apply at once.
    pub fn prepare(self, world: &mut World) {
        world.insert_resource(self.rules);
        world.insert_resource(self.twists);
        world.insert_resource(self.stage);
        world.insert_resource(self.players);
        world.insert_resource(self.seed);
    }

    /// Starts this match in place of the present one.
    pub fn start(self, world: &mut World) {
        self.prepare(world);
        start_match(world);
    }
}
