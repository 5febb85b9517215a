//! A match between two machines. Nothing here draws.
//!
#![doc = include_str!("../../docs/online.md")]

mod duel;
mod online;
mod report;
mod round_trip;
mod session;
mod terms;
mod trouble;
mod venue;
mod wire;

#[cfg(feature = "desktop")]
pub(crate) use self::wire::limits::TIME_TO_RETURN;
#[cfg(not(target_family = "wasm"))]
pub use self::wire::{Server, WebFolder};
pub use self::{
    duel::{Duel, Outcome, Pilot, Place, View},
    online::Online,
    session::{Session, Standing},
    terms::Terms,
    trouble::Trouble,
    venue::Venue,
    wire::{Code, Event, Link, LinkError, News, Refusal, Role, Site, VERSION},
};
