//! What the other screens need to know of a player on another machine. `online/` keeps it up to date.

use bevy::prelude::*;

use super::{
    states::{GoTo, Menu, Mode},
    widgets::{Callback, Confirmation, IntoCallback, Lines},
};
use crate::{desktop::Tint, physics::Side};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write_status);
}

/// Present while the player is in an online room.
#[derive(Resource, PartialEq)]
pub(super) struct Remote {
    /// The side that this machine's player has.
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

/// A system that does something that leaves the room, after asking if there is one that is still open.
pub(super) fn leaving<M: 'static>(
    question: &'static str,
    yes: &'static str,
    action: impl IntoCallback<M>,
) -> impl Fn(Commands, Option<Res<Remote>>) + Clone {
    move |mut commands, remote| {
        let seat = remote.filter(|remote| !remote.is_closed).map(|remote| remote.side);
        let cost = match seat {
            Some(Side::Left) => "The room will close, and its link will stop working",
            _ => "You will give up your seat, and any match in it",
        };
        commands.queue(
            Confirmation::new(question, cost).answer(yes, action.clone()).only_if(seat.is_some()),
        );
    }
}

pub(super) fn leave(mut commands: Commands) {
    let go = |mut commands: Commands| commands.trigger(GoTo::Mode(Mode::Menus, Menu::Online));
    commands.queue(Callback::new(leaving("Leave?", "Leave", go)));
}
