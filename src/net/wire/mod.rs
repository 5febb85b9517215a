//! Getting one player's bytes to the other, over WebSocket. It knows nothing of what they mean.
//!
//! Both players connect to a server that keeps rooms. A host with no relay runs that server itself.

mod address;
mod client;
mod code;
mod door;
mod limits;
mod link;
mod pump;
mod rooms;
mod server;

pub(super) use self::client::Connection;
pub use self::{
    client::Event,
    code::Code,
    door::{News, Refusal, Role, VERSION},
    link::{Link, LinkError, Site},
    server::Server,
};
