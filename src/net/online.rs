//! A session on a real connection.

use std::time::Duration;

use super::{
    error::NetError,
    host_server::HostServer,
    identity::Identity,
    session::{ConnectionState, Session},
    wire::{Code, Connection, ConnectionEvent, Link, Refusal, Role, ServerMessage, Timeouts},
};
use crate::{controls::MatchPlan, definition::Game};

/// A player in a room. The connection has a thread of its own, so only [`leave`](Self::leave) waits.
/// Dropping this leaves too.
pub struct Online {
    /// The lobby and the match.
    pub session: Session,
    identity: Identity,
    link: Link,
    connection: Option<Connection>,
}

impl Online {
    /// Opens a room with a new code, for a match in which the guest has the first paddle on the right.
    pub fn host(game: &Game, host_server: HostServer, plan: MatchPlan) -> Result<Self, NetError> {
        Self::host_with(game, host_server, plan, Timeouts::default())
    }

    /// Hosts with waits of your own.
    pub fn host_with(
        game: &Game,
        host_server: HostServer,
        plan: MatchPlan,
        timeouts: Timeouts,
    ) -> Result<Self, NetError> {
        let session = Session::host(plan)?;
        let code = Code::random().map_err(NetError::system)?;
        let identity = Identity::of(game);
        let (link, connection) = host_server.open(code, identity.to_string(), timeouts)?;
        Ok(Self { session, identity, link, connection: Some(connection) })
    }

    /// Asks for the other seat in a room.
    pub fn join(game: &Game, link: Link) -> Result<Self, NetError> {
        Self::join_with(game, link, Timeouts::default())
    }

    /// Joins with waits of your own.
    pub fn join_with(game: &Game, link: Link, timeouts: Timeouts) -> Result<Self, NetError> {
        let identity = Identity::of(game);
        let connection =
            Some(Connection::to(link.clone(), Role::Guest, identity.to_string(), timeouts)?);
        Ok(Self { session: Session::guest(), identity, link, connection })
    }

    /// The room's link. It works once the session is no longer [`ConnectionState::Connecting`].
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Passes on what has arrived. Call it in each frame, before advancing the rollback session.
    pub fn receive(&mut self) {
        for event in self.connection.iter_mut().flat_map(Connection::events) {
            self.session.receive(match event {
                ConnectionEvent::ServerMessage(ServerMessage::Refused(Refusal::OtherVersion(
                    hosts,
                ))) => {
                    ConnectionEvent::Failed(NetError::OtherGame(self.identity.difference(&hosts)))
                }
                event => event,
            });
        }
    }

    /// Sends a report if one is due. Call it in each frame, after advancing the rollback session.
    pub fn send(&mut self, elapsed: Duration) {
        if let (Some(report), Some(connection)) = (self.session.send(elapsed), &self.connection) {
            connection.send(report);
        }
        if matches!(self.session.state(), ConnectionState::Closed(_)) {
            self.hang_up();
        }
    }

    /// Leaves, and waits up to a second for the other player to be told. Call it before exiting.
    pub fn leave(mut self) {
        self.hang_up();
        self.connection.take().into_iter().for_each(Connection::wait);
    }

    fn hang_up(&mut self) {
        if let Some(connection) = &mut self.connection {
            connection.hang_up(self.session.report());
        }
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.hang_up();
    }
}
