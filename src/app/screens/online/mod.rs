//! Online play as a player meets it: entering a room, and the match there. No other screen imports this.

mod company;
mod link_box;
mod lobby;
mod menus;
mod playing;
mod qr;
mod room;
mod visit;

use std::path::PathBuf;

use bevy::prelude::*;

pub use self::{
    room::{Milestone, online_of},
    visit::{enter_room, join_room},
};
use crate::app::storage::tickets::TicketStore;

/// It is given the folder to keep tickets in, if there is one.
pub(super) fn plugin(tickets: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        tickets.iter().for_each(|folder| _ = app.insert_resource(TicketStore(folder.clone())));
        app.add_plugins((menus::plugin, link_box::plugin, lobby::plugin, qr::plugin))
            .add_plugins((visit::plugin, company::plugin, playing::plugin));
    }
}
