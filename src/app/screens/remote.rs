//! What the other screens need to know of a player on another machine. `online/` keeps it up to date.

use bevy::prelude::*;

use super::{
    flow,
    states::{Menu, Screen},
    widgets::{Confirmation, Lines},
};
use crate::{desktop::Tint, physics::Side};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write_status);
}

/// Present while the player is in an online room.
#[derive(Resource, PartialEq)]
pub(super) struct Remote {
    /// This player's.
    pub side: Side,
    /// The round trip, or whatever matters more.
    pub status: String,
    pub has_paused: bool,
    /// Nobody can come back to the room.
    pub is_closed: bool,
    /// The guest that the last match was against has gone.
    pub has_changed: bool,
}

/// This player wants another match in the same room.
#[derive(Event)]
pub(super) struct RematchWanted;

/// A line of a menu that shows [`Remote::status`].
#[derive(Component)]
#[require(Lines)]
pub(super) struct StatusLine;

fn write_status(remote: If<Res<Remote>>, mut lines: Query<&mut Lines, With<StatusLine>>) {
    for mut line in &mut lines {
        line.set_if_neq(Lines(vec![(remote.status.clone(), Tint::Quiet)]));
    }
}

/// Leaves the room, after asking if it is still open.
pub(super) fn leave(world: &mut World) {
    let is_open = world.get_resource::<Remote>().is_some_and(|remote| !remote.is_closed);
    let confirmation = Confirmation {
        question: "Leave?",
        cost: "That ends the match and the tally. If you are the host, the link stops working",
        yes: "Leave",
        action: |world| flow::go_to(world, Screen::Title, Menu::Online),
    };
    confirmation.ask_if(is_open, world);
}
