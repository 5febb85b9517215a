//! A session on a real connection.

use std::{net::SocketAddr, path::PathBuf, time::Duration};

#[cfg(not(target_family = "wasm"))]
use super::wire::{Server, WebFolder};
use super::{
    error::NetError,
    host_server::HostServer,
    identity::Identity,
    session::{ConnectionState, Session},
    ticket::{Hosting, Ticket},
    wire::{
        Connection, ConnectionEvent, Hello, Link, Pass, Refusal, Request, Role, ServerMessage,
        Timeouts, Visit,
    },
};
use crate::{controls::MatchPlan, definition::Game};

/// Someone in a room. The connection has a thread of its own, so only [`leave`](Self::leave) waits.
/// Dropping this leaves too.
pub struct Online {
    /// The lobby and the match.
    pub session: Session,
    identity: Identity,
    visit: Visit,
    /// Where this program listens, if it does, and the site that it serves.
    server: Option<(SocketAddr, Option<PathBuf>)>,
    other_links: Vec<Link>,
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
        let (session, identity) = (Session::host(plan)?, Identity::of(game));
        let hello =
            Hello::new(identity.to_string(), Pass::random().map_err(NetError::system)?, Vec::new());
        let code = hello.pass.code();
        match host_server {
            #[cfg(not(target_family = "wasm"))]
            HostServer::Here(address, web) => {
                let folder = web.as_ref().map(WebFolder::path);
                let server = Server::bind(address, web)?;
                let visit = Visit::new(Link { site: server.site(), code }, hello, timeouts);
                Self::serving(session, identity, visit, server, folder)
            }
            HostServer::Relay(site) => {
                Self::calling(session, identity, Visit::new(Link { site, code }, hello, timeouts))
            }
            #[cfg(target_family = "wasm")]
            HostServer::Nowhere => Err(Refusal::NotARelay.into()),
        }
    }

    /// Asks for the other seat in a room or, if that is taken, to watch.
    pub fn join(game: &Game, link: Link) -> Result<Self, NetError> {
        Self::join_with(game, link, &[], Timeouts::default())
    }

    /// Joins with waits of your own, and takes back the seat of any ticket for that room whose player is away. A
    /// host's ticket opens the room again if it has to.
    pub fn join_with(
        game: &Game,
        link: Link,
        tickets: &[Ticket],
        timeouts: Timeouts,
    ) -> Result<Self, NetError> {
        let (identity, tickets) =
            (Identity::of(game), tickets.iter().filter(|ticket| ticket.link.code == link.code));
        let stored = tickets.clone().take(2).map(|ticket| ticket.pass).collect();
        let mut hello =
            Hello::new(identity.to_string(), Pass::random().map_err(NetError::system)?, stored);
        let Some(hosting) = tickets.clone().find_map(|ticket| ticket.host.as_ref()) else {
            return Self::calling(Session::guest(), identity, Visit::new(link, hello, timeouts));
        };
        let mut session = Session::returning(hosting.plan.clone(), hosting.guest)?;
        session.allow_watchers(hosting.allows_watchers);
        (hello.guest, hello.allows_watchers) = (hosting.guest, hosting.allows_watchers);
        let visit = Visit::new(link, hello, timeouts);
        // If the port is in use, the first program is still there.
        #[cfg(not(target_family = "wasm"))]
        if let Some((address, folder)) = &hosting.server
            && let Ok(server) = Server::bind(*address, folder.as_ref().and_then(WebFolder::at))
        {
            return Self::serving(session, identity, visit, server, folder.clone());
        }
        Self::calling(session, identity, visit)
    }

    fn calling(session: Session, identity: Identity, visit: Visit) -> Result<Self, NetError> {
        let connection = Some(Connection::to(visit.clone())?);
        Ok(Self { session, identity, visit, server: None, other_links: Vec::new(), connection })
    }

    #[cfg(not(target_family = "wasm"))]
    fn serving(
        session: Session,
        identity: Identity,
        visit: Visit,
        mut server: Server,
        folder: Option<PathBuf>,
    ) -> Result<Self, NetError> {
        server.timeouts = visit.timeouts;
        let links = server.sites().into_iter().map(|site| Link { site, code: visit.link.code });
        let (other_links, address) =
            (links.filter(|link| *link != visit.link).collect(), server.address());
        let connection = Some(Connection::serving(visit.clone(), server)?);
        Ok(Self {
            session,
            identity,
            visit,
            server: Some((address, folder)),
            other_links,
            connection,
        })
    }

    /// The room's link. It works once the session is no longer [`ConnectionState::Connecting`].
    pub fn link(&self) -> &Link {
        &self.visit.link
    }

    /// Links to the same room at this machine's other addresses.
    pub fn other_links(&self) -> &[Link] {
        &self.other_links
    }

    /// Whether this machine listens on all of its networks, and has none.
    pub fn has_no_network(&self) -> bool {
        self.server.as_ref().is_some_and(|(address, _)| address.ip().is_unspecified())
            && self.link().site.is_loopback()
    }

    /// What to keep in order to come back, if this is a player in a room that is open. It changes with the
    /// guest and the options.
    pub fn ticket(&self) -> Option<Ticket> {
        let (session, room) = (&self.session, self.session.room());
        if matches!(session.state(), ConnectionState::Connecting | ConnectionState::Closed(_))
            || !self.visit.has_had_a_place()
        {
            return None;
        }
        let host = match room.role {
            Role::Host => Some(Hosting {
                plan: session.plan_to_store()?.clone(),
                guest: room.guest,
                allows_watchers: room.allows_watchers,
                server: self.server.clone(),
            }),
            Role::Guest => None,
            Role::Watcher => return None,
        };
        Some(Ticket { link: self.link().clone(), pass: self.visit.pass(), host })
    }

    /// Passes on what has arrived. Call it in each frame, before advancing the rollback session.
    pub fn receive(&mut self) {
        for event in self.visit.events() {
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

    /// Sends whatever is due. Call it in each frame, after advancing the rollback session.
    pub fn send(&mut self, elapsed: Duration) {
        let (reports, requests) = (self.session.send(elapsed), self.session.requests());
        if let Some(connection) = &self.connection {
            reports.into_iter().for_each(|report| connection.send(report));
            requests.into_iter().for_each(|request| connection.ask(request));
        }
        if matches!(self.session.state(), ConnectionState::Closed(_)) {
            self.say_goodbye();
        }
    }

    /// Leaves, and waits up to a second for the others to be told. Call it before exiting.
    pub fn leave(mut self) {
        self.say_goodbye().into_iter().for_each(Connection::close);
    }

    /// Goes as a crash would, so that the seat is kept for the [`ticket`](Self::ticket).
    pub fn drop_out(mut self) {
        self.connection.take().into_iter().for_each(Connection::close);
    }

    fn say_goodbye(&mut self) -> Option<Connection> {
        let connection = self.connection.take()?;
        connection.send(self.session.report());
        connection.ask(Request::Leave);
        Some(connection)
    }
}

impl Drop for Online {
    /// A panic is a crash, and keeps the seat.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.say_goodbye();
        }
    }
}
