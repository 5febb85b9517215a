//! The devices that need a window. Each only reports to a person's `Intent`.

mod gamepad;
mod key_names;
mod mouse;

use bevy::prelude::*;

pub(crate) use self::key_names::KeyNames;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((key_names::plugin, gamepad::plugin, mouse::plugin));
}
