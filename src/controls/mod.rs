//! Who steers. Each controller writes a paddle's `Steering` and nothing else.

mod computer;
mod keyboard;
mod level;
mod plan;

use bevy::prelude::*;

#[cfg(feature = "desktop")]
pub(crate) use self::keyboard::steer_by_keys;
pub use self::{
    computer::Computer,
    keyboard::{Keyboard, Keys},
    level::Level,
    plan::MatchPlan,
};
use crate::{
    game::{MatchStarted, Paddle, PartOfMatch, Seed},
    physics::Side,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Players>()
        .add_observer(seat_players)
        .add_plugins((keyboard::plugin, computer::plugin));
}

/// Who is given each paddle when a match starts. By default, two people at one keyboard.
///
/// A paddle whose side is not listed is left for a controller of your own.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Players(pub Vec<(Side, Player)>);

/// A built-in controller.
#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    /// A person, who may use any of these pairs of keys.
    Human(Vec<Keys>),
    /// The computer.
    Computer(Level),
}

impl Players {
    /// A person on the left, with either pair of keys, and the computer on the right.
    pub fn against(level: Level) -> Self {
        MatchPlan { right: Some(level), ..default() }.players([Keys::W_S, Keys::ARROWS])
    }

    /// The computer on the left and on the right.
    pub fn computers(left: Level, right: Level) -> Self {
        Self(vec![(Side::Left, Player::Computer(left)), (Side::Right, Player::Computer(right))])
    }
}

impl Default for Players {
    fn default() -> Self {
        Self(vec![
            (Side::Left, Player::Human(vec![Keys::W_S])),
            (Side::Right, Player::Human(vec![Keys::ARROWS])),
        ])
    }
}

fn seat_players(
    _: On<MatchStarted>,
    mut commands: Commands,
    players: Res<Players>,
    seed: Res<Seed>,
    paddles: Query<(Entity, &Paddle), With<PartOfMatch>>,
) {
    for (side, player) in &players.0 {
        for (entity, _) in paddles.iter().filter(|(_, paddle)| paddle.side == *side) {
            let mut paddle = commands.entity(entity);
            match player {
                Player::Human(keys) => paddle.insert(Keyboard::new(keys.clone())),
                Player::Computer(level) => paddle.insert(Computer::new(*level, *seed, *side)),
            };
        }
    }
}
