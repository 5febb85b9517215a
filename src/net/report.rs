//! The one message that players send each other.
//!
//! A report says how things stand, and repeats all that has not been acknowledged. So any of them may
//! be lost, and coming back after a dropped connection needs no protocol of its own.

use serde::{Deserialize, Serialize};

use super::{error::NetError, offer::Piece, round_trip::Stamps};

#[derive(Serialize, Deserialize, Debug)]
pub(super) struct Report {
    pub stamps: Stamps,
    /// From the host, until the guest has all of its offer.
    pub piece: Option<Piece>,
    /// How many bytes of that the sender has.
    pub offer_known: u32,
    /// The number of the last match that the sender is ready for, counting from 1.
    pub ready: u32,
    /// The sender's latest match, and its number.
    pub play: Option<(u32, MatchReport)>,
}

#[derive(Serialize, Deserialize, Debug)]
pub(super) struct MatchReport {
    /// How many ticks of the other's steering the sender has.
    pub heard: u32,
    /// How many ticks of its own come before `steering`.
    pub skipped: u32,
    pub steering: Vec<i8>,
    /// A bit for each of those ticks in which the button is down, up to the last that it is.
    pub actions: Vec<u8>,
    /// How often either player has paused or resumed, so an odd number is a pause.
    pub pauses: u32,
    /// The sender cannot play just now.
    pub is_holding: bool,
    pub check: Check,
    /// The tick of a check of the other's that did not match.
    pub differs: Option<u32>,
}

/// A hash of the state after every tick up to this one.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub(super) struct Check {
    pub tick: u32,
    pub hash: u32,
}

impl Report {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("numbers and lists always encode")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        match postcard::take_from_bytes::<Self>(bytes) {
            Ok((report, [])) => Ok(report),
            _ => Err(NetError::Protocol),
        }
    }
}
