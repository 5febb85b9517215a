//! Real players and servers on loopback.

use std::{net::SocketAddr, thread, time::Duration};

use pong::net::{ConnectionState, HostServer, Link, NetError, Online, Server, Site, Timeouts};

pub use crate::support::cable::{Cable, address_of};
use crate::support::process::{PATIENCE, wait_for};

pub const ANY_PORT: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), 0);

/// Codes are answered at once, and nothing times out on a busy machine. A test shortens the one that it is about.
pub const WAITS: Timeouts = Timeouts {
    hello: PATIENCE,
    answer: Duration::ZERO,
    connect: PATIENCE,
    silence: PATIENCE,
    to_return: PATIENCE,
};
pub const A_MOMENT: Duration = Duration::from_millis(200);

pub fn relay() -> Site {
    relay_with(WAITS)
}

/// It runs until the tests end.
pub fn relay_with(timeouts: Timeouts) -> Site {
    let mut server = Server::bind(ANY_PORT, None).unwrap();
    server.timeouts = timeouts;
    let site = server.site();
    thread::spawn(|| server.relay());
    site
}

pub fn frame(player: &mut Online) -> ConnectionState {
    player.receive();
    player.send(Duration::from_millis(50));
    player.session.state().clone()
}

#[track_caller]
pub fn wait_until(player: &mut Online, state: ConnectionState) {
    wait_for(&format!("{state:?}"), || {
        let now = frame(player);
        assert!(now == state || !matches!(now, ConnectionState::Closed(_)), "{now:?}");
        (now == state).then_some(())
    });
}

pub fn open_room(host_server: HostServer) -> Online {
    open_room_with(host_server, WAITS)
}

pub fn open_room_with(host_server: HostServer, timeouts: Timeouts) -> Online {
    let mut host =
        Online::host_with(&Default::default(), host_server, Default::default(), timeouts).unwrap();
    wait_until(&mut host, ConnectionState::Alone);
    host
}

/// Returns once reports have gone both ways.
pub fn join(host: &mut Online, link: Link) -> Online {
    join_with(host, link, WAITS)
}

pub fn join_with(host: &mut Online, link: Link, timeouts: Timeouts) -> Online {
    let mut guest = Online::join_with(&Default::default(), link, &[], timeouts).unwrap();
    wait_until(&mut guest, ConnectionState::Together);
    wait_for("a round trip", || {
        frame(host);
        frame(&mut guest);
        host.session
            .round_trip()
            .and(guest.session.round_trip())
            .filter(|_| guest.session.plan().is_some())
    });
    guest
}

pub fn error_of(mut player: Online) -> NetError {
    wait_for("a refusal", || match frame(&mut player) {
        ConnectionState::Closed(error) => Some(error),
        _ => None,
    })
}
