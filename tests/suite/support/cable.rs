//! A connection on loopback that can be cut.

use std::{
    io,
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use pong::net::Site;

pub fn address_of(site: &Site) -> SocketAddr {
    site.to_string().trim_start_matches("http://").parse().unwrap()
}

/// Forwards connections to a site.
pub struct Cable {
    pub site: Site,
    /// `None` while it is pulled.
    open: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Cable {
    pub fn to(site: &Site) -> Self {
        let (listener, target) = (TcpListener::bind("127.0.0.1:0").unwrap(), address_of(site));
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
