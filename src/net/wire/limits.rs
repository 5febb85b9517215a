//! What one connection, or all of them, may cost. The manual states each of these.

use std::time::Duration;

/// In one message. The largest that a game sends is under 450.
pub(super) const MAX_BYTES: usize = 512;
/// In an HTTP request's head.
pub(super) const MAX_HEADER_BYTES: usize = 16 * 1024;

/// Messages are read no closer together than this, on average. A game sends about 34 a second.
pub(super) const BETWEEN_MESSAGES: Duration = Duration::from_millis(10);
/// How much of that allowance can be saved up, for the rush that follows a stall.
pub(super) const RUSH: Duration = Duration::from_secs(3);
/// Messages that wait for one player. Reports past this are dropped, which loses nothing.
pub(super) const MAX_QUEUED: usize = 128;

pub(super) const MAX_ROOMS: usize = 350;
/// Opened from one address on the internet. A private address may be a proxy, and has no limit.
pub(super) const MAX_ROOMS_EACH: usize = 16;
/// In one room.
pub(super) const MAX_WATCHERS: usize = 8;
/// Between two calls on a host for the match so far, however many watchers ask.
pub(super) const BETWEEN_HISTORIES: Duration = Duration::from_secs(1);
/// Connections that have no place in a room.
pub(super) const MAX_CALLERS: usize = 256;

/// The waits that a test of a server or a player would want shorter. The defaults are the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// For a connection to make its request, and then to ask for a seat.
    pub hello: Duration,
    /// Before a code is answered. Right and wrong ones wait alike, so that a guesser learns nothing by hanging up early.
    pub answer: Duration,
    /// For a player to be given a seat.
    pub connect: Duration,
    /// A connection that has answered no ping for this long has dropped.
    pub silence: Duration,
    /// How long a room waits for a guest, or for a player who has dropped.
    pub to_return: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self {
            hello: Duration::from_secs(5),
            answer: Duration::from_millis(500),
            connect: Duration::from_secs(8),
            silence: Duration::from_secs(5),
            to_return: Duration::from_secs(3600),
        }
    }
}

/// For a browser to fetch one file of the site.
pub(super) const TIME_TO_DOWNLOAD: Duration = Duration::from_secs(600);
/// For a goodbye to be answered.
pub(super) const TIME_TO_CLOSE: Duration = Duration::from_secs(1);
