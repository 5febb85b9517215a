//! Everything that can end a match or a visit, in plain words.

use std::net::SocketAddr;

use super::wire::Refusal;
use crate::state::clock;

/// Why a player cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its case is")]
pub enum NetError {
    #[error("port {0} is in use. Close the program that has it, or choose another with --port")]
    PortInUse(u16),
    #[error("cannot listen on {0}: {1}")]
    CannotListen(SocketAddr, String),
    #[error("this machine could not set up a connection: {0}")]
    System(String),
    #[error("cannot reach {0}: {1}")]
    Unreachable(String, String),
    #[error("what answers at {0} is not a game or a relay that this version can talk to")]
    NotPong(String),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("that match cannot be played online: {0}")]
    Unplayable(String),
    #[error("{0}")]
    OtherGame(String),
    #[error("the connection was lost, and did not come back in time")]
    ConnectionLost,
    #[error("the other player's connection was lost, and has not come back")]
    OtherLost,
    #[error("the other player has left")]
    OtherLeft,
    #[error("the match was given up while you were away")]
    GivenUp,
    #[error("the host has closed the room")]
    HostLeft,
    #[error("a player has left")]
    PlayerLeft,
    #[error("nobody has joined for an hour, so the room has closed")]
    NobodyCame,
    #[error("the other game sent something that makes no sense")]
    Protocol,
    #[error(
        "the two games no longer agree on the match, by tick {0} ({time})",
        time = clock(*.0)
    )]
    Desync(u32),
}

impl NetError {
    pub(super) fn system(error: impl std::error::Error) -> Self {
        Self::System(error.to_string())
    }
}
