//! Giving each paddle to a person or to the computer.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Computer, Intent, Keyboard, Keys, Level, Opponent, OpponentList, intent::IsSteered};
use crate::{
    game::{MatchSetupApp, Paddle, PartOfMatch, Seed},
    physics::{Arena, Position, Side},
    state::{SpawnOrder, Warnings, leave_unrecorded, save_where_found},
    text::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Players>()
        .add_match_setup(seat_players)
        .add_observer(hand_out_keys)
        .add_observer(take_back_keys);
    save_where_found::<Person>(app, "person");
    leave_unrecorded::<Person>(app);
}

/// Who is given each paddle when a match starts. By default, two people at one keyboard.
///
/// A paddle whose side is not listed is left for a controller of your own. Where a side has several
/// paddles, they take that side's entries in turn.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Debug, PartialEq)]
#[reflect(Resource)]
pub struct Players(pub Vec<(Side, Player)>);

/// Who has a paddle.
#[derive(Reflect, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub enum Player {
    /// A person, who may use any of these pairs of keys.
    Human(Vec<Keys>),
    /// The computer.
    Computer(Level),
    /// A bot that `add_opponent` has added.
    Bot(Opponent),
}

impl Player {
    /// `None` for a person.
    pub fn opponent(&self) -> Option<Opponent> {
        match *self {
            Self::Human(_) => None,
            Self::Computer(level) => Some(level.into()),
            Self::Bot(bot) => Some(bot),
        }
    }
}

impl From<Opponent> for Player {
    fn from(opponent: Opponent) -> Self {
        opponent.level().map_or(Self::Bot(opponent), Self::Computer)
    }
}

impl Players {
    /// These opponents, and a person on a side that has none.
    pub fn left_and_right(left: Option<Opponent>, right: Option<Opponent>) -> Self {
        Self::teams(&[left], &[right])
    }

    /// The same for sides that have several paddles, from the bottom up. [`MatchPlan::seat`](super::MatchPlan::seat)
    /// gives each a paddle.
    pub fn teams(left: &[Option<Opponent>], right: &[Option<Opponent>]) -> Self {
        let seats =
            [(Side::Left, left), (Side::Right, right)].into_iter().flat_map(|(side, team)| {
                team.iter()
                    .map(move |seat| (side, seat.map_or(Player::Human(vec![]), Player::from)))
            });
        let mut players = Self(seats.collect());
        players.bind([Keys::W_S, Keys::ARROWS]);
        players
    }

    /// A person on the left, with either pair of keys, and a [`Level`] or a bot on the right.
    pub fn against(opponent: impl Into<Opponent>) -> Self {
        Self::left_and_right(None, Some(opponent.into()))
    }

    /// The computer on the left and on the right.
    pub fn computers(left: Level, right: Level) -> Self {
        Self::left_and_right(Some(left.into()), Some(right.into()))
    }

    /// Gives the first two people a pair of keys each. A person alone can use either.
    pub fn bind(&mut self, pairs: [Keys; 2]) {
        let people = self.0.iter_mut().filter_map(|(_, player)| match player {
            Player::Human(keys) => Some(keys),
            Player::Computer(_) | Player::Bot(_) => None,
        });
        match &mut people.collect::<Vec<_>>()[..] {
            [alone] => **alone = pairs.into(),
            people => people.iter_mut().zip(pairs).for_each(|(keys, pair)| **keys = vec![pair]),
        }
    }

    /// Has a [`Level`] or a bot stand in for each person.
    pub fn replace_people(&mut self, opponent: impl Into<Opponent>) {
        let opponent = opponent.into();
        for (_, player) in
            self.0.iter_mut().filter(|(_, player)| matches!(player, Player::Human(_)))
        {
            *player = opponent.into();
        }
    }

    /// The sides that people have.
    pub fn people(&self) -> impl Iterator<Item = Side> {
        self.0
            .iter()
            .filter(|(_, player)| matches!(player, Player::Human(_)))
            .map(|&(side, _)| side)
    }

    /// Whether some side has more than one player.
    pub fn has_partners(&self) -> bool {
        Side::ALL.into_iter().any(|side| self.on(side).count() > 1)
    }

    /// Who plays on a side.
    pub fn on(&self, side: Side) -> impl Iterator<Item = &Player> + Clone {
        self.0.iter().filter(move |(own, _)| *own == side).map(|(_, player)| player)
    }

    /// Who has a side's first paddle, which is seat 0, or a later one.
    pub fn in_seat(&self, side: Side, seat: usize) -> Option<&Player> {
        self.on(side).cycle().nth(seat)
    }
}

impl Default for Players {
    fn default() -> Self {
        Self::left_and_right(None, None)
    }
}

/// A paddle that a person has. That much is state, so that a restored paddle can be steered. The
/// [`Keyboard`] that goes with it is this app's own.
#[derive(Component, Serialize, Deserialize, Clone, Copy)]
struct Person {
    side: Side,
    seat: usize,
}

fn seat_players(
    mut commands: Commands,
    (players, seed, opponents): (Res<Players>, Res<Seed>, Res<OpponentList>),
    (arena, mut warnings): (Res<Arena>, ResMut<Warnings>),
    paddles: Query<(Entity, &Paddle, &Position, &SpawnOrder), With<PartOfMatch>>,
) {
    let mut seated = [0; Side::ALL.len()];
    for (entity, &Paddle { side, .. }, position, _) in paddles.iter().sort::<&SpawnOrder>() {
        let seat = seated[side as usize];
        seated[side as usize] += 1;
        let mut paddle = commands.entity(entity);
        match players.in_seat(side, seat) {
            Some(Player::Human(_)) => paddle.insert(Person { side, seat }),
            Some(&Player::Computer(level)) => {
                let sharing = paddles.iter().filter(|(_, paddle, ..)| paddle.side == side).count();
                let range = arena.half().dot(side.along()) / sharing as f32;
                let computer = Computer::in_seat(level, *seed, side, seat);
                paddle.insert(computer.covering(position.dot(side.along()), range))
            }
            Some(&Player::Bot(bot)) => {
                let Some(seat) = opponents.seating(bot) else {
                    warnings
                        .once(bot.name(), "is in Players, but no plugin has added that opponent");
                    continue;
                };
                let name = Name::new(capitalised(bot.name()));
                paddle.insert(name).queue(move |mut paddle: EntityWorldMut| seat(&mut paddle))
            }
            None => continue,
        };
    }
}

fn hand_out_keys(
    added: On<Add<Person>>,
    mut commands: Commands,
    players: Res<Players>,
    people: Query<&Person>,
) {
    let Ok(person) = people.get(added.entity) else { return };
    let keys = match players.in_seat(person.side, person.seat) {
        Some(Player::Human(keys)) => keys.clone(),
        // A restore has brought a person to a seat that this app had given to someone else.
        _ => vec![if person.side == Side::Right { Keys::ARROWS } else { Keys::W_S }],
    };
    commands.entity(added.entity).try_insert(Keyboard::new(keys));
}

fn take_back_keys(removed: On<Remove<Person>>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(Keyboard, Intent, IsSteered)>();
}
