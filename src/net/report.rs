//! What games send each other.
//!
//! A report says how things stand, and repeats all that has not been acknowledged. So any of them may
//! be lost, and coming back after a dropped connection needs no protocol of its own.

use serde::{Deserialize, Serialize};

use super::{error::NetError, offer::MatchId, round_trip::Stamps, wire::Audience};

#[derive(Serialize, Deserialize, Debug)]
pub(super) enum Packet {
    Report(Box<Report>),
    Piece(Piece),
}

#[derive(Serialize, Deserialize, Debug)]
pub(super) struct Report {
    pub stamps: Stamps,
    /// The match on offer, unless the sender has just arrived and knows nothing.
    pub next: Option<MatchId>,
    /// For that one.
    pub is_ready: bool,
    /// The latest match of these two players.
    pub current: Option<MatchId>,
    pub play: Option<MatchReport>,
    /// The sender needs a `Handover`, in pieces that have this number.
    pub wants: Option<u32>,
    /// From the host, for watchers.
    pub feed: Option<Feed>,
}

#[derive(Serialize, Deserialize, Debug)]
pub(super) struct MatchReport {
    /// How many ticks of the other's input the sender has.
    pub heard: u32,
    /// How many ticks of its own come before `inputs`.
    pub skipped: u32,
    pub inputs: Inputs,
    /// How often either player has paused or resumed, so an odd number is a pause.
    pub pauses: u32,
    /// The sender cannot play just now.
    pub is_holding: bool,
    pub check: Check,
    /// The tick of a check of the other's that did not match.
    pub differs: Option<u32>,
}

/// Ticks that both players have. Nothing is repeated, so a watcher who misses one asks for the history.
#[derive(Serialize, Deserialize, Debug)]
pub(super) struct Feed {
    pub id: MatchId,
    pub skipped: u32,
    /// The host's and the guest's.
    pub inputs: [Inputs; 2],
    /// At the last of those.
    pub check: Check,
    pub is_held: bool,
    /// It will not be finished.
    pub is_abandoned: bool,
}

/// Part of a `Handover`.
#[derive(Serialize, Deserialize, Debug)]
pub(super) struct Piece {
    /// Of the request that it answers.
    pub number: u32,
    pub total: u32,
    pub start: u32,
    pub bytes: Vec<u8>,
}

/// A match from its first tick, for someone who lacks it. They run it, and so trust no snapshot.
#[derive(Serialize, Deserialize, Debug, Default)]
pub(super) struct History {
    /// The host's and the guest's. Either may go on past the check.
    pub inputs: [Inputs; 2],
    pub check: Check,
    pub pauses: u32,
}

/// One player's, for some ticks in a row.
#[derive(Serialize, Deserialize, Debug, Default)]
pub(super) struct Inputs {
    pub steering: Vec<i8>,
    /// A bit for each of those ticks in which the button is down, up to the last that it is.
    pub actions: Vec<u8>,
}

/// A hash of the state after every tick up to this one.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub(super) struct Check {
    pub tick: u32,
    pub hash: u32,
}

impl Packet {
    pub fn to_bytes(&self, audience: Audience) -> Vec<u8> {
        postcard::to_vec(&(audience as u8, self)).expect("numbers and lists always encode")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        let (_audience, packet): (u8, _) =
            postcard::from_bytes_exact(bytes).or(Err(NetError::Protocol))?;
        Ok(packet)
    }
}
