//! Whoever can be chosen to play: a level of the computer, or a bot of your own.

use std::str::FromStr;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Level;
use crate::{
    short_name::{NameError, ShortName},
    state::{SaveApp, leave_unrecorded},
    text::Named,
};

/// What the command line calls a person, where it takes an opponent.
pub(crate) const HUMAN: &str = "human";

/// A [`Level`], or a bot that [`add_opponent`](OpponentApp::add_opponent) has added, by its name.
#[derive(
    Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
)]
#[serde(transparent)]
pub struct Opponent(ShortName);

impl Opponent {
    /// The one of this name.
    #[track_caller]
    pub const fn named(name: &str) -> Self {
        Self(ShortName::new(name))
    }

    /// As `--right` spells it.
    pub fn name(&self) -> &str {
        self.0.as_str()
    }

    /// `None` for the name that stands for a person.
    pub(crate) fn unless_human(self) -> Option<Self> {
        (self.name() != HUMAN).then_some(self)
    }

    /// Its level, if it is the game's own computer player.
    pub fn level(self) -> Option<Level> {
        Level::from_name(self.name())
    }
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Self {
        Self::named(level.name())
    }
}

impl FromStr for Opponent {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        name.parse().map(Self)
    }
}

/// Adds opponents of your own.
pub trait OpponentApp {
    /// Offers a bot wherever a level can be chosen, with records of its own. Its paddle is given a `C`,
    /// and a system of yours in `PongSystems::Controls` steers each paddle that has one.
    ///
    /// If a `C` has fields, `save_component` it too.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use pong::{prelude::*, testing::*};
    ///
    /// #[derive(Component, Default)]
    /// struct Climber;
    ///
    /// fn climb(mut paddles: Query<&mut Steering, With<Climber>>) {
    ///     paddles.iter_mut().for_each(|mut steering| steering.0 = 1.0);
    /// }
    ///
    /// let mut app = pong_app();
    /// app.add_opponent::<Climber>("climber", "Only ever goes up")
    ///     .add_systems(FixedUpdate, climb.in_set(PongSystems::Controls))
    ///     .insert_resource(Players::against(Opponent::named("climber")))
    ///     .run_ticks(120);
    /// let paddle = app.paddle(Side::Right);
    /// assert_eq!(app.position(paddle).y, 250.0);
    /// ```
    #[track_caller]
    fn add_opponent<C: Component + Default>(
        &mut self,
        name: &'static str,
        about: &'static str,
    ) -> &mut Self;
}

impl OpponentApp for App {
    fn add_opponent<C: Component + Default>(
        &mut self,
        name: &'static str,
        about: &'static str,
    ) -> &mut Self {
        let opponent = Opponent::named(name);
        let list = self.world_mut().get_resource_or_init::<OpponentList>().into_inner();
        assert!(
            name != HUMAN && list.about(opponent).is_none(),
            "a player is already called `{name}`"
        );
        let seat = |paddle: &mut EntityWorldMut| _ = paddle.insert_if_new(C::default());
        list.bots.push(Bot { words: [name, about], seat });
        leave_unrecorded::<C>(self);
        if size_of::<C>() == 0 { self.leave_unsaved::<C>() } else { self }
    }
}

/// The levels, and then the bots.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct OpponentList {
    bots: Vec<Bot>,
}

#[derive(Clone, Copy, Debug)]
struct Bot {
    words: [&'static str; 2],
    seat: fn(&mut EntityWorldMut),
}

impl OpponentList {
    /// Each one's name and a line about it, in the order to offer them.
    pub fn words(&self) -> impl Iterator<Item = [&'static str; 2]> {
        Level::ALL.iter().map(|level| level.words()).chain(self.bots.iter().map(|bot| bot.words))
    }

    pub fn all(&self) -> impl Iterator<Item = Opponent> {
        self.words().map(|[name, _]| Opponent::named(name))
    }

    /// `None` if it is not in the list.
    pub fn about(&self, opponent: Opponent) -> Option<&'static str> {
        self.words().find(|[name, _]| *name == opponent.name()).map(|[_, about]| about)
    }

    /// What puts a bot on a paddle, unless it is there already.
    pub fn seating(&self, bot: Opponent) -> Option<fn(&mut EntityWorldMut)> {
        self.bots.iter().find(|listed| listed.words[0] == bot.name()).map(|listed| listed.seat)
    }
}
