//! A match as a player asks for one, on the command line or in a menu.

use std::num::NonZeroU32;

use bevy::prelude::*;

use super::{Keys, Level, Player, Players};
use crate::{
    game::{RuleSet, Rules, Seed, twists::Twists},
    physics::Side,
};

/// Who plays, and at what.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct MatchPlan {
    /// The computer's level on the left, or `None` for a person.
    pub left: Option<Level>,
    /// Likewise on the right.
    pub right: Option<Level>,
    /// The rules.
    pub rules: RuleSet,
    /// The points that win, or `None` to play for ever.
    pub points: Option<NonZeroU32>,
    /// The twists.
    pub twists: Twists,
    /// The seed.
    pub seed: Seed,
}

impl MatchPlan {
    /// Who has each paddle. `keys` are the left player's and the right player's; a person alone
    /// can use either.
    pub fn players(&self, keys: [Keys; 2]) -> Players {
        let alone = self.left.is_some() || self.right.is_some();
        let player = |level: Option<Level>, own| match level {
            Some(level) => Player::Computer(level),
            None => Player::Human(if alone { keys.to_vec() } else { vec![own] }),
        };
        Players(vec![
            (Side::Left, player(self.left, keys[0])),
            (Side::Right, player(self.right, keys[1])),
        ])
    }

    /// Inserts the resources from which the next match starts.
    pub fn prepare(&self, world: &mut World, keys: [Keys; 2]) {
        world.insert_resource(self.players(keys));
        world.insert_resource(Rules { points: self.points, ..self.rules.into() });
        world.insert_resource(self.twists.clone());
        world.insert_resource(self.seed);
    }
}
