//! Online play as a player meets it: entering a room, and the match there.

mod link_box;
mod playing;
mod qr;
mod room;
mod visit;

use bevy::prelude::*;

pub(super) use self::{
    link_box::link_box,
    qr::Qr,
    room::Room,
    visit::{copy_link, host, join, paste_link, set_relay},
};
pub use self::{room::Milestone, visit::enter_room};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((link_box::plugin, qr::plugin, visit::plugin, playing::plugin));
}
