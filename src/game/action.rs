//! A paddle's one button.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Whether a paddle's button is down. A plain match makes no use of it. Twists may.
///
/// It is recorded, sent and predicted as `Steering` is. Write it in `PongSystems::Controls`, and read it
/// anywhere in the tick after `PongSystems::Input`. To tell a press from a hold, keep the last tick's
/// value in a saved component.
#[derive(
    Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq,
)]
#[reflect(Component)]
pub struct Action(pub bool);

/// What the button does in this match, if anything.
#[derive(Resource, Default)]
#[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only a window shows hints"))]
pub(crate) struct ActionHint(pub Option<&'static str>);

/// A system for `add_match_setup` that says what the button does, such as "jumps". The hints over a match
/// show the button only if this has run.
pub fn hint_action(what_it_does: &'static str) -> impl Fn(&mut World) {
    move |world| world.insert_resource(ActionHint(Some(what_it_does)))
}
