//! Taking connections, and seating those that have a code.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    convert::Infallible,
    io,
    net::{IpAddr, SocketAddr},
    rc::Rc,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use hyper::{Request, body::Incoming, server::conn::http1, service::service_fn, upgrade};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::TcpListener,
    sync::mpsc::{Receiver, channel},
    task::{JoinHandle, LocalSet, spawn_local},
    time::{interval, sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, handshake::server::create_response_with_body, protocol},
};

use super::{
    address::own_addresses,
    code::Code,
    handshake::{Hello, Refusal, ServerMessage, to_json},
    limits::{MAX_CALLERS, MAX_HEADER_BYTES, MAX_QUEUED, TIME_TO_DOWNLOAD, Timeouts},
    link::Site,
    pages::{Body, WebFolder, page},
    pump::{Ending, Stream, close, config, pump},
    rooms::{Place, Rooms},
};
use crate::net::error::NetError;

type Socket = WebSocketStream<TokioIo<upgrade::Upgraded>>;
pub(super) type SharedRooms = Rc<RefCell<Rooms>>;

/// Listens for players, pairs them by room and forwards their reports. It stores nothing.
#[derive(Debug)]
pub struct Server {
    listener: std::net::TcpListener,
    address: SocketAddr,
    web: Option<WebFolder>,
    /// How long it waits for players.
    pub timeouts: Timeouts,
}

impl Server {
    /// Starts listening. Port 0 picks a free one. With a folder, browsers are given the game.
    pub fn bind(address: SocketAddr, web: Option<WebFolder>) -> Result<Self, NetError> {
        let listen = || {
            let listener = std::net::TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            Ok(Self {
                address: listener.local_addr()?,
                listener,
                web,
                timeouts: Timeouts::default(),
            })
        };
        listen().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => NetError::PortInUse(address.port()),
            _ => NetError::CannotListen(address, error.to_string()),
        })
    }

    /// Where another machine would most likely find it.
    pub fn site(&self) -> Site {
        self.sites().swap_remove(0)
    }

    /// That, and then the other addresses that it listens on.
    pub fn sites(&self) -> Vec<Site> {
        let at = |address| Site::at(SocketAddr::new(address, self.address.port()));
        own_addresses(self.address.ip()).into_iter().map(at).collect()
    }

    pub(in crate::net) fn address(&self) -> SocketAddr {
        self.address
    }

    /// Runs as a relay, on this thread, for ever.
    pub fn relay(self) -> Result<Infallible, NetError> {
        // Full rooms take more than the 1,024 open files that a program usually starts with.
        _ = rlimit::increase_nofile_limit(8192);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        LocalSet::new().block_on(&runtime.map_err(NetError::system)?, self.serve(Rc::default()))
    }

    pub(super) async fn serve(self, rooms: SharedRooms) -> Result<Infallible, NetError> {
        let listener = TcpListener::from_std(self.listener).map_err(NetError::system)?;
        let (mut sweeps, mut callers) = (interval(Duration::from_millis(500)), Vec::new());
        loop {
            tokio::select! {
                _ = sweeps.tick() => rooms.borrow_mut().sweep(Instant::now(), self.timeouts.to_return),
                call = listener.accept() => match call {
                    Ok((stream, from)) => {
                        _ = stream.set_nodelay(true);
                        make_room(&mut callers);
                        callers.push((from.ip(), spawn_local(answer(stream, from.ip(), rooms.clone(), self.web.clone(), self.timeouts))));
                    }
                    // The process may be out of file descriptors.
                    Err(_) => sleep(Duration::from_millis(20)).await,
                },
            }
        }
    }
}

/// At `MAX_CALLERS`, drops the oldest connection of the address that has most, so that a flood locks nobody
/// else out.
fn make_room(callers: &mut Vec<(IpAddr, JoinHandle<()>)>) {
    callers.retain(|(_, task)| !task.is_finished());
    if callers.len() >= MAX_CALLERS {
        let mut counts = HashMap::<IpAddr, usize>::new();
        callers.iter().for_each(|&(from, _)| *counts.entry(from).or_default() += 1);
        let most = counts.values().max();
        let oldest = callers.iter().position(|(from, _)| counts.get(from) == most);
        callers.remove(oldest.unwrap_or(0)).1.abort();
    }
}

/// Refuses a caller, or seats it in a task of its own, where no crowd can disturb it.
pub(super) async fn answer(
    stream: impl Stream + Send + 'static,
    from: IpAddr,
    rooms: SharedRooms,
    web: Option<WebFolder>,
    timeouts: Timeouts,
) {
    let Some((mut socket, code, hello)) = receive_hello(stream, web, timeouts.hello).await else {
        return;
    };
    let (outbox, queue) = channel(MAX_QUEUED);
    let refuse = ServerMessage::Refused;
    let place = hello.ok_or(refuse(Refusal::Unreadable)).and_then(|hello| {
        let code = code.ok_or(refuse(Refusal::WrongCode))?;
        rooms.borrow_mut().enter(code, &hello, from, outbox, Instant::now())
    });
    match place {
        Ok(place) => _ = spawn_local(keep_seated(socket, queue, place, rooms, timeouts)),
        Err(refusal) => {
            sleep(timeouts.answer).await;
            _ = timeout(timeouts.hello, socket.send(Message::text(to_json(&refusal)))).await;
            close(socket).await;
        }
    }
}

/// Anything but a WebSocket is given a page.
async fn receive_hello(
    stream: impl Stream + Send + 'static,
    web: Option<WebFolder>,
    patience: Duration,
) -> Option<(Socket, Option<Code>, Option<Hello>)> {
    let (wanted, web) = (&Cell::new(None), web.as_ref());
    let service = service_fn(|mut request: Request<Incoming>| async move {
        let Ok(response) = create_response_with_body(&request, || Body::Left(String::new())) else {
            return Ok::<_, Infallible>(page(web, request).await);
        };
        let code = request.uri().path().rsplit('/').next().and_then(Code::parse);
        wanted.set(Some((code, upgrade::on(&mut request))));
        Ok(response)
    });
    let mut http = http1::Builder::new();
    http.max_buf_size(MAX_HEADER_BYTES).timer(TokioTimer::new()).header_read_timeout(patience);
    let talk = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    timeout(TIME_TO_DOWNLOAD, talk).await.ok()?.ok()?;

    let (code, upgrade) = wanted.take()?;
    let stream = TokioIo::new(upgrade.await.ok()?);
    let mut socket = Socket::from_raw_socket(stream, protocol::Role::Server, Some(config())).await;
    let first = timeout(patience, socket.next()).await.ok()??.ok()?;
    Some((socket, code, serde_json::from_slice(&first.into_data()).ok()))
}

async fn keep_seated(
    mut socket: Socket,
    mut queue: Receiver<Message>,
    place: Place,
    rooms: SharedRooms,
    timeouts: Timeouts,
) {
    // A connection that is replaced while it waits goes at once, so that they cannot pile up.
    let answer_at = Instant::now() + timeouts.answer;
    while Instant::now() < answer_at {
        if queue.is_closed() && queue.len() < 2 {
            return;
        }
        sleep(Duration::from_millis(10)).await;
    }
    let take = |message| rooms.borrow_mut().take(place, message, Instant::now());
    let ending = pump(&mut socket, &mut queue, timeouts.silence, take).await;
    rooms.borrow_mut().note_drop(place, Instant::now());
    if ending != Ending::Dropped {
        close(socket).await;
    }
}
