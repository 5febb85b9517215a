//! Optional additions to a match. Each uses only what the crate makes public, as yours would.

mod bumpers;
mod multiball;
mod power_ups;

use std::collections::BTreeSet;

use bevy::prelude::*;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub use self::{
    bumpers::Bumper,
    multiball::ExtraBall,
    power_ups::{Effect, Pickup, Power},
};
use super::{Phase, PongSystems};

/// Plays the [`Twists`] that are chosen. Add it after `PongPlugin`.
///
/// ```
/// use pong::{prelude::*, testing::*, twists::Bumper};
///
/// let mut app = pong_app();
/// app.add_plugins(TwistsPlugin).insert_resource(Twists([Twist::Bumpers].into()));
/// assert_eq!(app.entities_with::<Bumper>().len(), 4);
/// ```
pub struct TwistsPlugin;

impl Plugin for TwistsPlugin {
    fn build(&self, app: &mut App) {
        let in_play = |twist| {
            move |twists: Res<Twists>, phase: Res<Phase>| {
                twists.contains(&twist) && *phase == Phase::Playing
            }
        };
        app.init_resource::<Twists>()
            .configure_sets(
                FixedUpdate,
                (
                    Twist::Multiball.run_if(in_play(Twist::Multiball)),
                    Twist::PowerUps.run_if(in_play(Twist::PowerUps)),
                )
                    .chain()
                    .after(PongSystems::Scoring),
            )
            .add_plugins((multiball::plugin, bumpers::plugin, power_ups::plugin));
    }
}

/// The twists to play with. Set it before a match starts.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Twists(pub BTreeSet<Twist>);

/// An addition to a match, and the set that its systems run in.
#[derive(
    SystemSet,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    ValueEnum,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Twist {
    /// Up to three balls at once
    Multiball,
    /// Four lively blocks in midfield
    Bumpers,
    /// Hit a token for a longer paddle, a shorter opponent or a shield
    PowerUps,
}
