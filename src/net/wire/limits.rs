//! What one connection, or all of them, may cost. The manual states each of these.

use std::time::Duration;

/// In one message. The largest report, which has a piece of an offer, is under 450.
pub(super) const MAX_BYTES: usize = 512;
/// In an HTTP request's head.
pub(super) const MAX_HEADER_BYTES: usize = 16 * 1024;

/// Messages are read no closer together than this, on average. A game sends about 34 a second.
pub(super) const BETWEEN_MESSAGES: Duration = Duration::from_millis(10);
/// How much of that allowance can be saved up, for the rush that follows a stall.
pub(super) const RUSH: Duration = Duration::from_secs(3);
/// Messages that wait for one player. Reports past this are dropped, which loses nothing.
pub(super) const MAX_QUEUED: usize = 128;

/// Full rooms and [`MAX_CALLERS`] take fewer than the 1,024 open files that a program usually gets.
pub(super) const MAX_ROOMS: usize = 350;
/// Opened from one address on the internet. A private address may be a proxy, and has no limit.
pub(super) const MAX_ROOMS_EACH: usize = 16;
/// Connections that have no seat.
pub(super) const MAX_CALLERS: usize = 256;

/// For a connection to make its request, and then to ask for a seat.
pub(super) const TIME_FOR_HELLO: Duration = Duration::from_secs(5);
/// For a browser to fetch one file of the site.
pub(super) const TIME_TO_DOWNLOAD: Duration = Duration::from_secs(600);
/// Right and wrong codes wait alike, so that a guesser learns nothing by hanging up early.
pub(super) const TIME_TO_ANSWER: Duration = Duration::from_millis(500);
/// For a player to be given a seat.
pub(super) const TIME_TO_CONNECT: Duration = Duration::from_secs(8);
/// A connection that has answered no ping for this long has dropped.
pub(super) const SILENCE: Duration = Duration::from_secs(5);
/// How long a dropped player's seat is kept.
pub(crate) const TIME_TO_RETURN: Duration = Duration::from_secs(30);
/// How long a room waits for a guest.
pub(super) const TIME_ALONE: Duration = Duration::from_secs(3600);
/// For a goodbye to be answered.
pub(super) const TIME_TO_CLOSE: Duration = Duration::from_secs(1);
