//! All that the game asks of the machine in order to keep things. A browser has the same, in its own way.

#[cfg(not(target_family = "wasm"))]
mod atomic;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

use jiff::Timestamp;

#[cfg(target_family = "wasm")]
pub(crate) use self::browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::{atomic::write, native::*};
use crate::game::Seed;

/// The local time, for a file's name. Two copies of the game that ask in the same second get different ones.
pub(crate) fn stamp(time: Timestamp) -> String {
    let local = time.to_zoned_datetime(time_zone(time));
    format!("{}-{:06x}", local.strftime("%Y-%m-%d-%H%M%S"), Seed::unpredictable().0 >> 40)
}
