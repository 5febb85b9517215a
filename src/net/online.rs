//! A session on a real connection.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use super::{
    session::{Session, Standing},
    terms::Terms,
    trouble::Trouble,
    wire::{Code, Connection, Link, Role, Server, Site},
};

/// Where a host's room is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Venue {
    /// In this program, which listens on an address.
    Here(SocketAddr),
    /// On a relay.
    Relay(Site),
}

impl Venue {
    /// Every interface, and the port that spells PONG on a telephone.
    pub const USUAL: SocketAddr =
        SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 7664);
}

/// A player in a room. The connection has a thread of its own, so only [`leave`](Self::leave) waits.
/// Dropping this leaves too.
pub struct Online {
    /// The lobby and the match.
    pub session: Session,
    link: Link,
    connection: Option<Connection>,
}

impl Online {
    /// Opens a room with a new code.
    pub fn host(venue: Venue, terms: Terms) -> Result<Self, Trouble> {
        let code = Code::random().map_err(Trouble::system)?;
        let (site, server) = match venue {
            Venue::Relay(site) => (site, None),
            Venue::Here(address) => Server::bind(address).map(|it| (it.site(), Some(it)))?,
        };
        let link = Link { site, code };
        let connection = Some(Connection::open(link.clone(), Role::Host, server)?);
        Ok(Self { session: Session::host(terms), link, connection })
    }

    /// Asks for the other seat in a room.
    pub fn join(link: Link) -> Result<Self, Trouble> {
        let connection = Some(Connection::open(link.clone(), Role::Guest, None)?);
        Ok(Self { session: Session::guest(), link, connection })
    }

    /// The room's link. It works once the session is no longer [`Standing::Connecting`].
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// Passes on what has arrived. Call it in each frame, before advancing the duel.
    pub fn receive(&mut self) {
        for event in self.connection.iter().flat_map(Connection::events) {
            self.session.hear(event);
        }
    }

    /// Sends a report if one is due. Call it in each frame, after advancing the duel.
    pub fn send(&mut self, elapsed: Duration) {
        if let (Some(report), Some(connection)) = (self.session.tell(elapsed), &self.connection) {
            connection.send(report);
        }
        if matches!(self.session.standing(), Standing::Closed(_)) {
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
