//! Bringing someone up to date: a newcomer, a player who has reloaded, or one who has been offered another match.
//!
//! It is larger than a message, so it goes once, in pieces. Whoever misses one asks again.

use std::{
    collections::VecDeque,
    io::{Read, Write},
};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize};

use super::{
    error::NetError,
    report::{History, Piece},
};
use crate::controls::MatchPlan;

/// With its heading, this is within the limit on a message.
const PIECE: usize = 400;
/// Packed or not. It is room for two plans and six hours of input.
const MAX_BYTES: usize = 9_000_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Handover {
    pub next: MatchPlan,
    /// The games that the host and the guest had won before the latest.
    pub tally: [u32; 2],
    pub latest: Option<(MatchPlan, History)>,
}

impl Handover {
    pub fn into_pieces(self, number: u32) -> VecDeque<Piece> {
        let pack = || {
            let mut stream = DeflateEncoder::new(Vec::new(), Compression::new(3));
            stream.write_all(&postcard::to_vec(&self).map_err(std::io::Error::other)?)?;
            stream.finish()
        };
        let bytes = pack().expect("plain data always encodes, and memory takes it");
        let piece = |(start, chunk): (_, &[u8])| Piece {
            number,
            total: bytes.len() as u32,
            start,
            bytes: chunk.into(),
        };
        (0..).step_by(PIECE).zip(bytes.chunks(PIECE)).map(piece).collect()
    }
}

/// As much of one as has come.
#[derive(Default)]
pub(super) struct Download {
    number: u32,
    bytes: Vec<u8>,
}

impl Download {
    /// Gives the whole, with its last piece.
    pub fn take_in(&mut self, piece: Piece) -> Result<Option<Handover>, NetError> {
        if piece.start == 0 {
            *self = Self { number: piece.number, bytes: Vec::new() };
        }
        if piece.number != self.number || piece.start as usize != self.bytes.len() {
            return Ok(None);
        }
        self.bytes.extend(piece.bytes);
        if self.bytes.len() > piece.total as usize || piece.total as usize > MAX_BYTES {
            return Err(NetError::Protocol);
        } else if self.bytes.len() < piece.total as usize {
            return Ok(None);
        }
        let (packed, mut bytes) = (std::mem::take(&mut self.bytes), Vec::new());
        DeflateDecoder::new(&packed[..])
            .take(MAX_BYTES as u64)
            .read_to_end(&mut bytes)
            .or(Err(NetError::Protocol))?;
        postcard::from_bytes(&bytes).map(Some).or(Err(NetError::Protocol))
    }
}

/// Pieces that wait to go, and how many may go now.
#[derive(Default)]
pub(super) struct Upload {
    pub pieces: VecDeque<Piece>,
    /// How much of the burst has been used.
    spent: f32,
}

impl Upload {
    /// Fewer than a server or a player will queue.
    const BURST: f32 = 100.0;
    /// Pieces a second. With the reports, it is fewer than a server reads.
    pub const FULL_SPEED: f32 = 60.0;

    /// What may go after so many seconds, at so many pieces a second.
    pub fn due(&mut self, seconds: f32, rate: f32) -> impl Iterator<Item = Piece> {
        self.spent = (self.spent - seconds * rate).max(0.0);
        let count = self.pieces.len().min((Self::BURST - self.spent) as usize);
        self.spent += count as f32;
        self.pieces.drain(..count)
    }
}
