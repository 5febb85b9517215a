//! What the other screens need to know of a player on another machine. `online/` keeps it up to date.

use bevy::{prelude::*, ui_widgets::Activate};

use super::{
    states::{GoTo, Menu, Mode},
    widgets::{Callback, Confirmation, Hint, IntoCallback, Lines, Page},
};
use crate::{desktop::Tint, physics::Side};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (write_status, keep_rows_current));
}

/// Present while the player is in an online room.
#[derive(Resource, PartialEq)]
pub(super) struct Remote {
    /// The side that this machine's player has. A watcher has none.
    pub side: Option<Side>,
    /// The round trip, or whatever matters more.
    pub status: String,
    pub has_paused: bool,
    /// Nobody can come back to the room.
    pub is_closed: bool,
    /// This is the host, and the guest's connection has dropped.
    pub can_free_the_seat: bool,
    /// This is a watcher, and the guest has gone.
    pub can_take_the_seat: bool,
    pub tally: [u32; 2],
    pub watchers: u8,
    /// The name of the match's replay, and when that began.
    pub replay: Option<(String, i64)>,
}

impl Remote {
    pub fn is_the_host(&self) -> bool {
        self.side == Some(Side::Left)
    }

    /// Adds a row for whatever can be done about the guest's seat.
    pub fn add_seat_row(&self, page: &mut Page) {
        if self.can_free_the_seat {
            page.row("Stop waiting")
                .insert(Hint::new("Frees their seat, and ends any match. The link still works"))
                .observe(asks(RoomAction::FreeTheSeat));
        } else if self.can_take_the_seat {
            page.row("Take the seat").observe(asks(RoomAction::TakeTheSeat));
        }
    }
}

/// Present on the title screen while there is a room that the player was in, and did not leave.
#[derive(Resource)]
#[cfg_attr(not(feature = "online"), allow(dead_code))]
pub(super) struct HasARoom;

/// The systems that decide that, in `OnEnter(Menu::Title)`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RoomSystems;

/// What a menu can ask of a room.
#[derive(Event, Clone, Copy)]
pub(super) enum RoomAction {
    /// Goes to the lobby, ready for another match unless the options have changed.
    Rematch,
    ChangeOptions,
    FreeTheSeat,
    TakeTheSeat,
    /// Goes back to the one of [`HasARoom`].
    Rejoin,
}

/// An observer for a row that does that.
pub(super) fn asks(action: RoomAction) -> impl Fn(On<Activate>, Commands) {
    move |_, mut commands| commands.trigger(action)
}

/// A line of a menu that shows [`Remote::status`].
#[derive(Component)]
#[require(Lines)]
pub(super) struct StatusLine;

fn write_status(remote: If<Res<Remote>>, mut lines: Query<&mut Lines, With<StatusLine>>) {
    for mut line in &mut lines {
        line.set_if_neq(Lines(vec![(remote.status.clone(), Tint::Quiet)]));
    }
}

/// Spawns the pause menu or the result again, when the room changes what it offers.
fn keep_rows_current(
    remote: If<Res<Remote>>,
    menu: Res<State<Menu>>,
    mut next: ResMut<NextState<Menu>>,
    mut last: Local<[bool; 3]>,
) {
    let offers = [remote.is_closed, remote.can_free_the_seat, remote.can_take_the_seat];
    if std::mem::replace(&mut *last, offers) != offers
        && matches!(**menu, Menu::Pause | Menu::Result)
        && matches!(*next, NextState::Unchanged)
    {
        next.set(**menu);
    }
}

/// A system that does something that leaves the room, after asking if there is one that is still open.
pub(super) fn leaving<M: 'static>(
    question: &'static str,
    yes: &'static str,
    action: impl IntoCallback<M>,
) -> impl Fn(Commands, Option<Res<Remote>>) + Clone {
    move |mut commands, remote| {
        let seat = remote.filter(|remote| !remote.is_closed).and_then(|remote| remote.side);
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
