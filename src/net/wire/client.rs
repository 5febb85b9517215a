//! A player's connection, on a thread of its own.

use std::{
    cell::{Cell, RefCell},
    io,
    net::Ipv4Addr,
    rc::Rc,
    thread::JoinHandle,
    time::Duration,
};

use futures_util::SinkExt;
use http::{StatusCode, Uri, header::LOCATION};
use tokio::{
    sync::mpsc::{Receiver, Sender, channel},
    task::{LocalSet, spawn_local},
    time::{Instant, sleep, sleep_until, timeout, timeout_at},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config, connect_async_with_config,
    tungstenite::{Error, Message},
};

use super::{
    handshake::{Request, to_json},
    limits::{MAX_QUEUED, TIME_TO_CLOSE},
    pump::{Ending, Stream, close, config, pump},
    rooms::Rooms,
    server::{Server, answer},
    visit::{Answer, ConnectionEvent, Visit},
};
use crate::{
    net::error::NetError,
    text::{printable, shortened_to},
};

/// Dropping it closes the socket, once all that was sent has gone.
pub(in crate::net) struct Connection {
    outbox: Sender<Message>,
    thread: JoinHandle<()>,
}

impl Connection {
    pub fn to(visit: Visit) -> Result<Self, NetError> {
        let url = visit.link.websocket();
        let connect =
            async |url: &str| Ok(connect_async_with_config(url, Some(config()), true).await?.0);
        Self::start(async move |queue| {
            let dial = async || match connect(&url).await {
                Err(error) => connect(&secure_twin(&url, &error).ok_or(error)?).await,
                socket => socket,
            };
            stay(visit, queue, dial).await
        })
    }

    /// Runs a server that has one room, and hosts there.
    pub fn serving(visit: Visit, server: Server) -> Result<Self, NetError> {
        Self::start(async |queue| serve(server, visit, queue).await)
    }

    fn start(run: impl AsyncFnOnce(Receiver<Message>) + Send + 'static) -> Result<Self, NetError> {
        let (outbox, queue) = channel(MAX_QUEUED);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(NetError::system)?;
        let thread = std::thread::Builder::new().name("connection".into()).spawn(move || {
            LocalSet::new().block_on(&runtime, run(queue));
            // A name that is still being looked up must not hold up the program's end.
            runtime.shutdown_background();
        });
        Ok(Self { outbox, thread: thread.map_err(NetError::system)? })
    }

    /// A report that finds the queue full is dropped. The next says all that it did.
    pub fn send(&self, report: Vec<u8>) {
        _ = self.outbox.try_send(Message::binary(report));
    }

    pub fn ask(&self, request: Request) {
        _ = self.outbox.try_send(Message::text(to_json(&request)));
    }

    /// Closes it, and waits a moment for that to be done.
    pub fn close(self) {
        drop(self.outbox);
        let deadline = std::time::Instant::now() + TIME_TO_CLOSE;
        while !self.thread.is_finished() && std::time::Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

async fn serve(server: Server, visit: Visit, queue: Receiver<Message>) {
    let (url, timeouts) = (visit.link.websocket(), server.timeouts);
    let rooms = Rc::new(RefCell::new(Rooms::only(visit.link.code)));
    // The host's own connection is a pipe, which no network can break.
    let dial = async || {
        let (near, far) = tokio::io::duplex(4096);
        spawn_local(answer(far, Ipv4Addr::LOCALHOST.into(), rooms.clone(), None, timeouts));
        Ok(client_async_with_config(&url, near, Some(config())).await?.0)
    };
    tokio::select! {
        Err(error) = server.serve(rooms.clone()) => visit.push(ConnectionEvent::Failed(error)),
        () = stay(visit.clone(), queue, dial) => {}
    }
    // Each connection's task holds the rooms, and the guest's has a goodbye to pass on.
    let goodbyes = async {
        while Rc::strong_count(&rooms) > 1 {
            sleep(Duration::from_millis(5)).await;
        }
    };
    _ = timeout(TIME_TO_CLOSE / 2, goodbyes).await;
}

async fn stay<S: Stream>(
    visit: Visit,
    mut queue: Receiver<Message>,
    dial: impl AsyncFn() -> Result<WebSocketStream<S>, Error>,
) {
    let mut wait = Some(Duration::ZERO);
    while let Some(time) = wait {
        let deadline = Instant::now() + time + visit.timeouts.connect;
        let call = timeout_at(deadline, async {
            sleep(time).await;
            let mut socket = dial().await?;
            socket.send(Message::text(visit.hello())).await.map(|()| socket)
        });
        let call = tokio::select! {
            call = call => call,
            () = async { while queue.recv().await.is_some() {} } => return,
        };
        wait = match call {
            Ok(Ok(socket)) => talk(socket, &mut queue, &visit, deadline)
                .await
                .and_then(|answer| visit.wait_after(answer)),
            Ok(Err(error)) => visit.wait_despite(explain(visit.link.site.address(), error)),
            Err(_) => visit.wait_after(Answer::None),
        };
    }
}

/// The hello has to be answered by the deadline. Gives nothing if the player has hung up.
async fn talk(
    mut socket: WebSocketStream<impl Stream>,
    queue: &mut Receiver<Message>,
    visit: &Visit,
    deadline: Instant,
) -> Option<Answer> {
    let answer = Cell::new(Answer::None);
    let take = |message: Message| {
        answer.update(|so_far| match message {
            Message::Text(text) => visit.take_text(&text, so_far),
            report => visit.take_report(report.into_data().to_vec(), so_far),
        })
    };
    let is_too_late = async {
        sleep_until(deadline).await;
        answer.get() != Answer::Given
    };
    let ending = tokio::select! {
        ending = pump(&mut socket, queue, visit.timeouts.silence, take) => ending,
        true = is_too_late => Ending::Dropped,
    };
    if ending != Ending::Dropped {
        close(socket).await;
    }
    (ending != Ending::Done).then(|| answer.get())
}

/// Where a server has sent a player, if that is to `https://` on the same host. The code goes nowhere else.
fn secure_twin(url: &str, error: &Error) -> Option<String> {
    let Error::Http(response) = error else { return None };
    let location =
        response.headers().get(LOCATION).filter(|_| response.status().is_redirection())?;
    let [from, to] = [url, location.to_str().ok()?].map(|text| text.parse::<Uri>().ok());
    let (from, to) = (from?, to?);
    let is_a_twin =
        to.scheme_str() == Some("https") && to.host()?.eq_ignore_ascii_case(from.host()?);
    is_a_twin.then(|| Some(format!("wss://{}{}", to.authority()?, from.path()))).flatten()
}

fn explain(address: &str, error: Error) -> NetError {
    let cause = match error {
        Error::Io(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
            "nothing is listening there. Check the address and the port".into()
        }
        Error::Io(error) if is_not_tls(&error) => "it does not speak https://. Try http://".into(),
        Error::Io(error) => error.to_string(),
        Error::Tls(error) => error.to_string(),
        Error::Http(response) => match response.status() {
            status if status.is_server_error() => format!("the proxy there answers {status}"),
            status if status.is_redirection() => format!("it answers {status}, to another address"),
            status @ StatusCode::TOO_MANY_REQUESTS => {
                format!("it answers {status}. Wait, and try again")
            }
            status @ (StatusCode::FORBIDDEN | StatusCode::UNAUTHORIZED) => {
                format!("it answers {status}")
            }
            _ => return NetError::NotPong(address.into()),
        },
        _ => return NetError::NotPong(address.into()),
    };
    NetError::Unreachable(address.into(), printable(&shortened_to(&cause, 240)))
}

fn is_not_tls(error: &io::Error) -> bool {
    matches!(
        error.get_ref().and_then(|cause| cause.downcast_ref()),
        Some(rustls::Error::InvalidMessage(_))
    )
}
