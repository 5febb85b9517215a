//! Getting one player's bytes to the other, over WebSocket. It knows nothing of what they mean.
//!
//! Both players connect to a server that keeps rooms. A host with no relay runs that server itself.

#[cfg(not(target_family = "wasm"))]
mod address;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(test)]
mod chaos;
#[cfg(not(target_family = "wasm"))]
mod client;
mod code;
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser is no server"))]
mod handshake;
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser is no server"))]
mod limits;
mod link;
#[cfg(not(target_family = "wasm"))]
mod pages;
#[cfg(not(target_family = "wasm"))]
mod pump;
#[cfg(not(target_family = "wasm"))]
mod room;
#[cfg(not(target_family = "wasm"))]
mod rooms;
#[cfg(not(target_family = "wasm"))]
mod server;
mod visit;

#[cfg(target_family = "wasm")]
pub(super) use self::browser::Connection;
#[cfg(not(target_family = "wasm"))]
pub(super) use self::client::Connection;
pub use self::{
    code::{Code, Pass, PlayerId},
    handshake::{Refusal, Request, Role, RoomStatus, ServerMessage, VERSION},
    limits::Timeouts,
    link::{Link, LinkError, Site},
    visit::ConnectionEvent,
};
pub(super) use self::{
    handshake::{Audience, Hello},
    visit::Visit,
};
#[cfg(not(target_family = "wasm"))]
pub use self::{pages::WebFolder, server::Server};
