//! What a player and a server say to each other, as JSON, so that any version can read a refusal.

use serde::{Deserialize, Serialize};

use super::code::{Pass, PlayerId};
use crate::physics::Side;

/// The library's part of a game's `Identity`. Raise the last number with any change to a report, or to
/// how a match comes out.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+4");

/// What someone in a room is.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Opens the room and offers the match.
    Host,
    /// Comes with the link, and has the other seat.
    Guest,
    /// Comes with the link, and has no seat.
    Watcher,
}

impl Role {
    /// The host has the left paddle.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Host => Some(Side::Left),
            Self::Guest => Some(Side::Right),
            Self::Watcher => None,
        }
    }
}

/// The first message of a connection. It has all that a server needs in order to open a forgotten room again.
#[derive(Serialize, Deserialize, Clone, Debug)]
pub(in crate::net) struct Hello {
    /// The text of the game's `Identity`. Everyone's has to be the host's.
    pub version: String,
    pub pass: Pass,
    /// From an earlier run. Each claims only a seat whose connection has gone.
    pub stored: Vec<Pass>,
    /// The same for every connection of one run.
    pub run: PlayerId,
    /// This run has been in the room before.
    pub is_back: bool,
    /// It would take the guest's seat if that were free.
    pub wants_seat: bool,
    /// For a host: whose that seat is.
    pub guest: Option<PlayerId>,
    pub allows_watchers: bool,
}

impl Hello {
    /// The first of a run.
    pub fn new(version: String, pass: Pass, stored: Vec<Pass>) -> Self {
        let (is_back, wants_seat, guest, allows_watchers) = (false, true, None, true);
        Self { version, pass, stored, run: pass.id(), is_back, wants_seat, guest, allows_watchers }
    }
}

/// What a player asks of a server.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Only this gives up a seat. A socket that closes, however it does, has only dropped.
    Leave,
    /// From a watcher, when the seat is free.
    TakeSeat,
    /// From a watcher, for the host: send the options and the match so far.
    History,
    /// From the host: stop keeping the seat of a guest who is away.
    FreeSeat,
    /// From the host.
    AllowWatchers(bool),
}

/// Who a report is for. It is the report's first byte, and all that a server reads of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::net) enum Audience {
    OtherPlayer,
    Everyone,
    Watchers,
}

/// What a server tells a player.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    /// Who is in the room, whenever that changes.
    Room(RoomStatus),
    /// For the host: a watcher has asked for the match so far.
    HistoryWanted,
    /// The host has left, and so the room has closed.
    HostLeft,
    /// The room has waited as long as it may.
    Expired,
    /// You have no place in it.
    Refused(Refusal),
}

/// A room, as one of those in it is told.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomStatus {
    /// Their own.
    pub role: Role,
    /// Whose the second seat is, if anyone's.
    pub guest: Option<PlayerId>,
    /// Whether the host is connected, and the guest.
    pub are_here: [bool; 2],
    /// How many have no seat.
    pub watchers: u8,
    /// As the host has asked.
    pub allows_watchers: bool,
}

impl RoomStatus {
    /// Two players and nobody else, for sessions that are joined with no server.
    pub fn together(role: Role) -> Self {
        Self {
            role,
            guest: Some(PlayerId(0)),
            are_here: [true; 2],
            watchers: 0,
            allows_watchers: true,
        }
    }
}

/// Why a player is given no place.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each message says what its case is")]
pub enum Refusal {
    #[error("no room has that code. Check the link, and that the host is still waiting")]
    WrongCode,
    #[error("the room is full, and has as many watchers as it can")]
    Full,
    #[error("the seat is taken, and the host has turned watching off")]
    NoWatchers,
    /// It has the text of the host's `Identity`.
    #[error("the host has another game, or another version")]
    OtherVersion(String),
    #[error("your seat has been taken up in another window or tab")]
    Replaced,
    #[error("that address is a game, and not a relay")]
    NotARelay,
    #[error("the relay has no room to spare. Try again later")]
    NoRooms,
    #[error("the other end is of another version, and cannot read what this game sends")]
    Unreadable,
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("names and numbers always encode")
}
