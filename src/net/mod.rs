//! A match between two machines. Nothing here draws.
//!
#![doc = include_str!("../../docs/online.md")]

mod error;
mod host_server;
mod identity;
mod offer;
mod online;
mod report;
mod rollback;
mod round_trip;
mod session;
mod ticket;
mod transfer;
mod wire;

#[cfg(feature = "desktop")]
pub(crate) use self::rollback::first_paddle;
#[cfg(not(target_family = "wasm"))]
pub use self::wire::{Server, WebFolder};
pub use self::{
    error::NetError,
    host_server::HostServer,
    identity::Identity,
    online::Online,
    rollback::{BotInput, InputSource, Outcome, Place, RollbackSession, View},
    session::{ConnectionState, Session},
    ticket::Ticket,
    wire::{
        Code, ConnectionEvent, Link, LinkError, Pass, PlayerId, Refusal, Request, Role, RoomStatus,
        ServerMessage, Site, Timeouts, VERSION,
    },
};
