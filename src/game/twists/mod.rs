//! Optional additions to a match.

mod bumpers;
mod curve;
mod multiball;
mod power_ups;
mod resizing;

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::{
    bumpers::Bumper,
    curve::Curve,
    multiball::ExtraBall,
    power_ups::{Effect, Pickup, Power, PowerTaken},
};
pub(crate) use self::{
    curve::{bend_flights, put_curve_on},
    multiball::add_extra_balls,
    power_ups::{collect_pickups, expire_effects, offer_pickups, spend_shields},
    resizing::resize_paddles,
};
use super::{MatchSetupApp, Phase};
use crate::{
    state::{SaveApp, TICKS_PER_SECOND, TickCount, TickMessageApp},
    text::Named,
};

/// The data. The systems of a tick are scheduled in `plugin.rs`.
pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(Bumper, ExtraBall, Pickup, Effect)>()
        .save_component::<Bumper>("bumper")
        .save_component::<ExtraBall>("extra_ball")
        .save_component::<Pickup>("pickup")
        .save_component::<Effect>("effect")
        .save_component::<resizing::Resized>("resized")
        .add_tick_message::<PowerTaken>()
        .add_observer(curve::serve_straight)
        .add_observer(multiball::retire_extra_ball)
        .add_match_setup(bumpers::place_bumpers);
}

/// The twists to play with, given `TwistsPlugin`. Set it before a match starts.
#[derive(
    Resource, Reflect, Serialize, Deserialize, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut,
)]
#[reflect(Resource)]
pub struct Twists(pub BTreeSet<Twist>);

/// An addition to a match.
#[derive(
    Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
)]
#[serde(rename_all = "kebab-case")]
pub enum Twist {
    /// Up to three balls at once.
    Multiball,
    /// Four bouncy blocks in midfield.
    Bumpers,
    /// Tokens that give a longer paddle, a shorter opponent or a shield.
    PowerUps,
    /// A paddle that is moving as it strikes bends the ball's flight.
    Curve,
}

impl Twist {
    /// A run condition: every so many seconds, while this twist is chosen and the match is on.
    pub(crate) fn every(self, seconds: u64) -> impl SystemCondition<()> {
        IntoSystem::into_system(
            move |now: Res<TickCount>, twists: Res<Twists>, phase: Res<Phase>| {
                now.0.is_multiple_of(seconds * u64::from(TICKS_PER_SECOND))
                    && twists.contains(&self)
                    && *phase == Phase::Playing
            },
        )
    }
}

impl Named for Twist {
    const ALL: &[Self] = &[Self::Multiball, Self::Bumpers, Self::PowerUps, Self::Curve];

    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Multiball => ["multiball", "Up to three balls at once"],
            Self::Bumpers => ["bumpers", "Four bouncy blocks in midfield"],
            Self::PowerUps => {
                ["power-ups", "Hit a token for a longer paddle, a shorter opponent or a shield"]
            }
            Self::Curve => ["curve", "Keep moving as you strike, and the ball bends that way"],
        }
    }
}
