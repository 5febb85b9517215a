//! A match between two machines. Nothing here draws.
//!
#![doc = include_str!("../../docs/online.md")]

mod duel;
mod identity;
mod offer;
mod online;
mod report;
mod round_trip;
mod session;
mod trouble;
mod venue;
mod wire;

#[cfg(not(target_family = "wasm"))]
pub use self::wire::{Server, WebFolder};
#[cfg(feature = "desktop")]
pub(crate) use self::{duel::first_paddle, wire::limits::TIME_TO_RETURN};
pub use self::{
    duel::{BotPilot, Duel, Outcome, Pilot, Place, View},
    identity::Identity,
    online::Online,
    session::{Session, Standing},
    trouble::Trouble,
    venue::Venue,
    wire::{Code, Event, Link, LinkError, News, Refusal, Role, Site, VERSION},
};
