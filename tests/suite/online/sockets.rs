//! Real players and servers on loopback, and a cable that can be pulled.

use std::{
    io,
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use pong::net::{ConnectionState, HostServer, Link, NetError, Online, Server, Site, Timeouts};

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

pub fn address_of(site: &Site) -> SocketAddr {
    site.to_string().trim_start_matches("http://").parse().unwrap()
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
    let mut guest = Online::join_with(&Default::default(), link, timeouts).unwrap();
    wait_until(&mut guest, ConnectionState::Together);
    wait_for("a round trip", || {
        frame(host);
        frame(&mut guest);
        host.session.round_trip().and(guest.session.round_trip())
    });
    guest
}

pub fn error_of(mut player: Online) -> NetError {
    wait_for("a refusal", || match frame(&mut player) {
        ConnectionState::Closed(error) => Some(error),
        _ => None,
    })
}

/// Forwards connections to a site.
pub struct Cable {
    pub site: Site,
    /// `None` while it is pulled.
    open: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Cable {
    pub fn to(site: &Site) -> Self {
        let (listener, target) = (TcpListener::bind(ANY_PORT).unwrap(), address_of(site));
        let site = listener.local_addr().unwrap().to_string().parse().unwrap();
        let open = Arc::new(Mutex::new(Some(Vec::new())));
        let shared = open.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let mut open = shared.lock().unwrap();
                let Some((open, far)) =
                    open.as_mut().and_then(|it| Some((it, TcpStream::connect(target).ok()?)))
                else {
                    continue;
                };
                for ends in [[&near, &far], [&far, &near]] {
                    let [mut from, mut to] = ends.map(|end| end.try_clone().unwrap());
                    thread::spawn(move || {
                        (io::copy(&mut from, &mut to), to.shutdown(Shutdown::Write))
                    });
                }
                open.extend([near, far]);
            }
        });
        Self { site, open }
    }

    pub fn pull(&self) {
        let ends = self.open.lock().unwrap().take();
        ends.into_iter().flatten().for_each(|end| _ = end.shutdown(Shutdown::Both));
    }

    pub fn plug_in(&self) {
        self.open.lock().unwrap().get_or_insert_default();
    }
}
