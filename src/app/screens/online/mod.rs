//! Online play as a player meets it: entering a room, and the match there. No other screen imports this.

mod link_box;
mod lobby;
mod menus;
mod playing;
mod qr;
mod room;
mod visit;

use bevy::prelude::*;

pub use self::{room::Milestone, visit::enter_room};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((menus::plugin, link_box::plugin, lobby::plugin, qr::plugin))
        .add_plugins((visit::plugin, playing::plugin));
}
