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
mod wire;

pub use self::{
    duel::{Duel, Outcome, Pilot, Place, View},
    online::{Online, Venue},
    session::{Session, Standing},
    terms::Terms,
    trouble::Trouble,
    wire::{Code, Event, Link, LinkError, News, Refusal, Role, Server, Site, VERSION},
};
