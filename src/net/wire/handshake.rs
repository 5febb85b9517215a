//! What a player and a server say to each other, as JSON, so that any version can read a refusal.

use serde::{Deserialize, Serialize};

use crate::physics::Side;

/// The library's part of a game's `Identity`. Raise the last number with any change to a report, or to
/// how a match comes out.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+3");

/// The code with which a browser closes a socket that it means to replace.
pub(super) const NO_GOODBYE: u16 = 4000;

/// Which seat in a room.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Opens the room and offers the match.
    Host,
    /// Comes with the link.
    Guest,
}

impl Role {
    /// The host has the left paddle.
    pub fn side(self) -> Side {
        if self == Self::Host { Side::Left } else { Side::Right }
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn other(self) -> Self {
        if self == Self::Host { Self::Guest } else { Self::Host }
    }
}

/// The first message of a connection.
#[derive(Serialize, Deserialize, Clone, Debug)]
pub(super) struct Hello {
    /// The text of the game's `Identity`. A guest's has to be the host's.
    pub version: String,
    pub role: Role,
    /// A secret of the player's own. Only with that can a seat be taken back.
    pub pass: u128,
    /// It wants the seat that it had, or none.
    pub is_back: bool,
}

/// What a server tells a player.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum ServerMessage {
    /// You have a seat, and the other is empty.
    Alone,
    /// Both players are connected.
    Together,
    /// The other's connection has dropped, and their seat is being kept.
    OtherAway,
    /// They did not come back in time.
    OtherLost,
    /// They have said goodbye.
    OtherLeft,
    /// The room has waited as long as it may.
    NobodyCame,
    /// You have no seat.
    Refused(Refusal),
}

/// Why a player is given no seat.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each message says what its case is")]
pub enum Refusal {
    #[error("no room has that code. Check the link, and that the host is still waiting")]
    WrongCode,
    #[error("the room is full. A player whose connection drops keeps their seat for 30 seconds")]
    Full,
    /// It has the text of the host's `Identity`.
    #[error("the host has another game, or another version")]
    OtherVersion(String),
    #[error("the host's connection has dropped. Try again in a moment")]
    HostAway,
    #[error("the connection was lost, and the seat is no longer kept")]
    SeatGone,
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
