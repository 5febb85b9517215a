//! The twists that come with the game. Each is a plugin that uses only what yours can.

pub mod bumpers;
pub mod button_serve;
pub mod curve;
pub mod multiball;
pub mod power_ups;
pub mod smash;

use bevy::prelude::*;
pub use pong::game::{Twist, TwistApp, Twists, twist_is_on};

pub use self::{
    bumpers::Bumper,
    curve::Curve,
    multiball::ExtraBall,
    power_ups::{Effect, Pickup, Power, PowerTaken},
    smash::{Smash, Smashed, Swing},
};

/// All six. They act when they are in the resource [`Twists`]. Add it after `PongPlugin`.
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
        app.add_plugins((multiball::plugin, bumpers::plugin, power_ups::plugin, curve::plugin))
            .add_plugins((smash::plugin, button_serve::plugin));
    }
}
