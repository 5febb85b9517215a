//! The one description of a match.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Players;
use crate::{
    game::{RuleSet, Rules, Seed, Stage, Twists, start_match},
    physics::Side,
};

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

    /// This match with these players, and a paddle for each.
    pub fn seat(mut self, players: Players) -> Self {
        for side in Side::ALL {
            let paddles = self.rules.paddles.iter().filter(|&&own| own == side).count();
            let lacking = players.on(side).count().saturating_sub(paddles);
            // A side with no paddle is a wall, and stays one.
            self.rules
                .paddles
                .extend(std::iter::repeat_n(side, if paddles > 0 { lacking } else { 0 }));
        }
        Self { players, ..self }
    }

    /// This match on a stage's court: with its bodies, its balls and its twists, and its rule set unless that is
    /// the usual one.
    ///
    /// Both sides get the paddle size that the stage gives its player. If its opponent has partners, both get those.
    pub fn on_court(mut self, court: Self) -> Self {
        if let Some(set) = court.own_rule_set() {
            self.rules = Rules { points: self.rules.points, ..set.into() };
        }
        self.rules.balls = self.rules.balls.max(court.rules.balls);
        self.twists.extend(court.twists.iter());
        for side in [Side::Left, Side::Right] {
            self.rules.handicaps[side as usize] *= court.rules.handicaps[Side::Left as usize];
            let partners = court.players.on(Side::Right).skip(self.players.on(side).count());
            self.players.0.extend(partners.map(|partner| (side, partner.clone())));
        }
        // Its description is for a player on the left.
        self.stage = Stage { name: None, description: default(), is_a_court: true, ..court.stage };
        let players = self.players.clone();
        self.seat(players)
    }

    /// The rule set of a stage that does not have the usual one.
    pub(crate) fn own_rule_set(&self) -> Option<RuleSet> {
        let unusual = [RuleSet::Classic, RuleSet::Arcade];
        unusual.into_iter().find(|&set| Rules::from(set).bounce == self.rules.bounce)
    }

    /// The match after so many rematches. Each has the next seed, and mirrors a court.
    pub fn after_rematches(mut self, count: u32) -> Self {
        self.seed.0 = self.seed.0.wrapping_add(count.into());
        self.stage.is_mirrored ^= self.stage.is_a_court && count % 2 == 1;
        self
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
