//! Taking connections, and seating those that have a code.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    convert::Infallible,
    future::ready,
    io,
    net::{IpAddr, SocketAddr},
    rc::Rc,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use hyper::{
    Request, Response, body::Incoming, header, server::conn::http1, service::service_fn, upgrade,
};
use hyper_util::rt::TokioIo;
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
    address::own_address,
    code::Code,
    door::{Knock, News, Refusal, as_text},
    limits::{MOST_CALLERS, MOST_HEADER_BYTES, MOST_QUEUED, TIME_TO_ANSWER, TIME_TO_KNOCK},
    link::Site,
    pump::{Ending, Stream, close, config, pump},
    rooms::{Rooms, Ticket},
};
use crate::net::trouble::Trouble;

/// The same for every path, so that it tells nothing of any code.
const PAGE: &str = "This is an invitation to a match of Pong.\n\n\
    Start the game, choose Play online and then Join, and paste the link to this page.\n\
    Or run: pong join LINK\n";

type Socket = WebSocketStream<TokioIo<upgrade::Upgraded>>;
pub(super) type SharedRooms = Rc<RefCell<Rooms>>;

/// Listens for players, pairs them by room and forwards their reports. It stores nothing.
#[derive(Debug)]
pub struct Server {
    listener: std::net::TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Starts listening. Port 0 picks a free one.
    pub fn bind(address: SocketAddr) -> Result<Self, Trouble> {
        let listen = || {
            let listener = std::net::TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            Ok(Self { address: listener.local_addr()?, listener })
        };
        listen().map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => Trouble::PortInUse(address.port()),
            _ => Trouble::CannotListen(address, error.to_string()),
        })
    }

    /// Where another machine would find it.
    pub fn site(&self) -> Site {
        Site::at(SocketAddr::new(own_address(self.address.ip()), self.address.port()))
    }

    /// Runs as a relay, on this thread, for ever.
    pub fn relay(self) -> Result<Infallible, Trouble> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        LocalSet::new().block_on(&runtime.map_err(Trouble::system)?, self.serve(Rc::default()))
    }

    pub(super) async fn serve(self, rooms: SharedRooms) -> Result<Infallible, Trouble> {
        let listener = TcpListener::from_std(self.listener).map_err(Trouble::system)?;
        let (mut sweeps, mut callers) = (interval(Duration::from_millis(500)), Vec::new());
        loop {
            tokio::select! {
                _ = sweeps.tick() => rooms.borrow_mut().sweep(Instant::now()),
                call = listener.accept() => match call {
                    Ok((stream, from)) => {
                        _ = stream.set_nodelay(true);
                        make_room(&mut callers);
                        callers.push((from.ip(), spawn_local(answer(stream, rooms.clone()))));
                    }
                    // There may be no file to spare.
                    Err(_) => sleep(Duration::from_millis(20)).await,
                },
            }
        }
    }
}

/// A crowd of callers costs the address that has the most of them its oldest, and locks nobody out.
fn make_room(callers: &mut Vec<(IpAddr, JoinHandle<()>)>) {
    callers.retain(|(_, task)| !task.is_finished());
    if callers.len() >= MOST_CALLERS {
        let mut counts = HashMap::<IpAddr, usize>::new();
        callers.iter().for_each(|&(from, _)| *counts.entry(from).or_default() += 1);
        let most = counts.values().max();
        let oldest = callers.iter().position(|(from, _)| counts.get(from) == most);
        callers.remove(oldest.unwrap_or(0)).1.abort();
    }
}

/// Refuses a caller, or seats it in a task of its own, where no crowd can disturb it.
pub(super) async fn answer(stream: impl Stream + Send + 'static, rooms: SharedRooms) {
    let Ok(Some((mut socket, code, knock))) = timeout(TIME_TO_KNOCK, hear_knock(stream)).await
    else {
        return;
    };
    let (outbox, queue) = channel(MOST_QUEUED);
    // A player who is back is asked for a pass as well as a code, so is no use to a guesser.
    let is_back = knock.as_ref().is_some_and(|knock| knock.is_back);
    let wait = if is_back { Duration::ZERO } else { TIME_TO_ANSWER };
    let ticket = knock.ok_or(Refusal::Unreadable).and_then(|knock| {
        rooms.borrow_mut().knock(code.ok_or(Refusal::WrongCode)?, knock, outbox, Instant::now())
    });
    match ticket {
        Ok(ticket) => _ = spawn_local(keep_seated(socket, queue, ticket, wait, rooms)),
        Err(refusal) => {
            sleep(wait).await;
            _ = timeout(TIME_TO_KNOCK, socket.send(as_text(&News::Refused(refusal)))).await;
            close(socket).await;
        }
    }
}

/// Gives the page to anything but a WebSocket.
async fn hear_knock(
    stream: impl Stream + Send + 'static,
) -> Option<(Socket, Option<Code>, Option<Knock>)> {
    let wanted = Cell::new(None);
    let service = service_fn(|mut request: Request<Incoming>| {
        let response = create_response_with_body(&request, String::new).inspect(|_| {
            let code = request.uri().path().rsplit('/').next().and_then(Code::parse);
            wanted.set(Some((code, upgrade::on(&mut request))));
        });
        ready(response.or_else(|_| {
            Response::builder()
                .header(header::CONTENT_TYPE, "text/plain; charset=utf-8")
                .header(header::CONNECTION, "close")
                .body(PAGE.into())
        }))
    });
    let mut http = http1::Builder::new();
    let talk = http.max_buf_size(MOST_HEADER_BYTES).serve_connection(TokioIo::new(stream), service);
    talk.with_upgrades().await.ok()?;

    let (code, upgrade) = wanted.take()?;
    let stream = TokioIo::new(upgrade.await.ok()?);
    let mut socket = Socket::from_raw_socket(stream, protocol::Role::Server, Some(config())).await;
    let knock = serde_json::from_slice(&socket.next().await?.ok()?.into_data()).ok();
    Some((socket, code, knock))
}

async fn keep_seated(
    mut socket: Socket,
    mut queue: Receiver<Message>,
    ticket: Ticket,
    wait: Duration,
    rooms: SharedRooms,
) {
    sleep(wait).await;
    let ending = pump(&mut socket, &mut queue, |message| {
        if let Message::Binary(report) = message {
            rooms.borrow_mut().forward(ticket, &report);
        }
    })
    .await;
    match ending {
        Ending::Dropped => return rooms.borrow_mut().note_drop(ticket, Instant::now()),
        Ending::Goodbye => rooms.borrow_mut().leave(ticket, Instant::now()),
        Ending::Done => {}
    }
    close(socket).await;
}
