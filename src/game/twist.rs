//! The twists that an app has, and those that a match is played with.

use std::{collections::BTreeSet, str::FromStr};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{MatchStarted, Phase};
use crate::{
    short_name::{NameError, ShortName},
    state::{SaveApp, TICKS_PER_SECOND, TickCount, Warnings},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Twists>()
        .init_resource::<TwistList>()
        .register_type::<Twists>()
        .save_resource::<Twists>("twists")
        .leave_unsaved::<TwistList>()
        .add_observer(warn_of_an_unknown_twist);
}

/// Each is a row in the options.
const MAX_TWISTS: usize = 12;

/// An addition to a match, by its name.
#[derive(
    Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
)]
#[serde(transparent)]
pub struct Twist(ShortName);

impl Twist {
    /// The one that was given this name by [`add_twist`](TwistApp::add_twist).
    #[track_caller]
    pub const fn named(name: &str) -> Self {
        Self(ShortName::new(name))
    }

    /// As `--twist` spells it.
    pub fn name(&self) -> &str {
        self.0.as_str()
    }

    /// A run condition: every so many seconds, while this twist is chosen and the match is on.
    pub fn every(self, seconds: u64) -> impl SystemCondition<()> {
        IntoSystem::into_system(
            move |now: Res<TickCount>, twists: Res<Twists>, phase: Res<Phase>| {
                now.0.is_multiple_of(seconds * u64::from(TICKS_PER_SECOND))
                    && twists.contains(&self)
                    && *phase == Phase::Playing
            },
        )
    }
}

impl FromStr for Twist {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        name.parse().map(Self)
    }
}

/// The twists to play with. Set it before a match starts. The built-in ones need `TwistsPlugin`.
#[derive(
    Resource, Reflect, Serialize, Deserialize, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut,
)]
#[reflect(Resource)]
pub struct Twists(pub BTreeSet<Twist>);

/// A run condition: whether the match is played with the twist of this name.
#[track_caller]
pub fn twist_is_on(name: &str) -> impl Fn(Res<Twists>) -> bool + Clone + use<> {
    let twist = Twist::named(name);
    move |twists| twists.contains(&twist)
}

/// Adds twists of your own.
pub trait TwistApp {
    /// Offers a twist in the options, `--twist`, stage files, the settings and the lobby. What it does
    /// is up to the systems that you give [`twist_is_on`]. An app may have twelve, six of them built in.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use pong::{prelude::*, testing::*};
    ///
    /// let wall_up = |mut commands: Commands| {
    ///     commands.spawn((Collider::new(20.0, 100.0), Position(vec2(0.0, 200.0)), PartOfMatch));
    /// };
    /// let mut app = pong_app();
    /// app.add_twist("wall", "A wall on the net")
    ///     .add_match_setup(wall_up.run_if(twist_is_on("wall")))
    ///     .insert_resource(Twists([Twist::named("wall")].into()));
    /// assert_eq!(app.entities_with::<Collider>().len(), 4);
    /// ```
    #[track_caller]
    fn add_twist(&mut self, name: &'static str, about: &'static str) -> &mut Self;
}

impl TwistApp for App {
    fn add_twist(&mut self, name: &'static str, about: &'static str) -> &mut Self {
        let twist = Twist::named(name);
        let list = self.world_mut().get_resource_or_init::<TwistList>().into_inner();
        assert!(list.about(twist).is_none(), "there is already a twist called `{name}`");
        assert!(list.0.len() < MAX_TWISTS, "`{name}` is past the limit of {MAX_TWISTS} twists");
        list.0.push([name, about]);
        self
    }
}

/// Each twist's name and a line about it, in the order to offer them.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct TwistList(pub Vec<[&'static str; 2]>);

impl TwistList {
    pub fn all(&self) -> impl Iterator<Item = Twist> {
        self.0.iter().map(|[name, _]| Twist::named(name))
    }

    /// `None` if it is not in the list.
    pub fn about(&self, twist: Twist) -> Option<&'static str> {
        self.0.iter().find(|[name, _]| *name == twist.name()).map(|&[_, about]| about)
    }

    /// The first of some twists that is not in the list.
    pub fn first_missing(&self, twists: &BTreeSet<Twist>) -> Option<Twist> {
        twists.iter().copied().find(|&twist| self.about(twist).is_none())
    }
}

fn warn_of_an_unknown_twist(
    _: On<MatchStarted>,
    (twists, known): (Res<Twists>, Res<TwistList>),
    mut warnings: ResMut<Warnings>,
) {
    if let Some(twist) = known.first_missing(&twists) {
        let mistake =
            "is in Twists, but no plugin has added it. The built-in ones need TwistsPlugin";
        warnings.once(twist.name(), mistake);
    }
}
