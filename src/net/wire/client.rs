//! A player's connection, on a thread of its own.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    io,
    net::Ipv4Addr,
    rc::Rc,
    thread::JoinHandle,
    time::Duration,
};

use futures_util::SinkExt;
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
    handshake::{Role, to_json},
    limits::{MAX_QUEUED, TIME_TO_CLOSE, Timeouts},
    link::Link,
    pump::{Ending, Stream, close, config, pump},
    rooms::Rooms,
    server::{Server, answer},
    visit::{Answer, BETWEEN_TRIES, ConnectionEvent, Inbox, Visit},
};
use crate::{
    net::error::NetError,
    text::{printable, shortened_to},
};

pub(in crate::net) struct Connection {
    outbox: Option<Sender<Message>>,
    inbox: Inbox,
    thread: JoinHandle<()>,
}

impl Connection {
    pub fn to(
        link: Link,
        role: Role,
        identity: String,
        timeouts: Timeouts,
    ) -> Result<Self, NetError> {
        let url = link.websocket();
        Self::start(Visit::new(link, role, identity, timeouts)?, async move |visit, queue| {
            let dial = async || Ok(connect_async_with_config(&url, Some(config()), true).await?.0);
            stay(visit, queue, dial).await
        })
    }

    /// Runs a server that has one room, and hosts there.
    pub fn serving(link: Link, server: Server, identity: String) -> Result<Self, NetError> {
        Self::start(
            Visit::new(link, Role::Host, identity, server.timeouts)?,
            async |visit, queue| serve(server, visit, queue).await,
        )
    }

    fn start(
        visit: Visit,
        run: impl AsyncFnOnce(Visit, Receiver<Message>) + Send + 'static,
    ) -> Result<Self, NetError> {
        let ((outbox, queue), inbox) = (channel(MAX_QUEUED), visit.inbox.clone());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(NetError::system)?;
        let thread = std::thread::Builder::new().name("connection".into()).spawn(move || {
            LocalSet::new().block_on(&runtime, run(visit, queue));
            // A name that is still being looked up must not hold up the program's end.
            runtime.shutdown_background();
        });
        Ok(Self { outbox: Some(outbox), inbox, thread: thread.map_err(NetError::system)? })
    }

    pub fn events(&mut self) -> VecDeque<ConnectionEvent> {
        self.inbox.take()
    }

    /// A report that finds the queue full is dropped. The next says all that it did.
    pub fn send(&self, report: Vec<u8>) {
        _ = self.outbox.as_ref().map(|outbox| outbox.try_send(Message::binary(report)));
    }

    pub fn hang_up(&mut self, last_report: Vec<u8>) {
        self.send(last_report);
        self.outbox = None;
    }

    /// Waits for the goodbye that follows hanging up.
    pub fn wait(self) {
        let deadline = std::time::Instant::now() + TIME_TO_CLOSE;
        while !self.thread.is_finished() && std::time::Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

async fn serve(server: Server, visit: Visit, queue: Receiver<Message>) {
    let (url, inbox) = (visit.link.websocket(), visit.inbox.clone());
    let timeouts = server.timeouts;
    let rooms = Rc::new(RefCell::new(Rooms::only_for(visit.hello.pass)));
    // The host's own connection is a pipe, which no network can break.
    let dial = async || {
        let (near, far) = tokio::io::duplex(4096);
        spawn_local(answer(far, Ipv4Addr::LOCALHOST.into(), rooms.clone(), None, timeouts));
        Ok(client_async_with_config(&url, near, Some(config())).await?.0)
    };
    tokio::select! {
        Err(error) = server.serve(rooms.clone()) => inbox.push(ConnectionEvent::Failed(error)),
        () = stay(visit, queue, dial) => {}
    }
    // Each connection's task holds the rooms, and the guest's has a goodbye to pass on.
    let goodbyes = async {
        while Rc::strong_count(&rooms) > 1 {
            sleep(Duration::from_millis(5)).await;
        }
    };
    _ = timeout(TIME_TO_CLOSE, goodbyes).await;
}

async fn stay<S: Stream>(
    mut visit: Visit,
    mut queue: Receiver<Message>,
    dial: impl AsyncFn() -> Result<WebSocketStream<S>, Error>,
) {
    loop {
        let deadline = Instant::now() + visit.patience();
        let call = timeout_at(deadline, async {
            let mut socket = dial().await?;
            socket.send(Message::text(to_json(&visit.hello))).await.map(|()| socket)
        });
        let call = tokio::select! {
            call = call => call,
            () = async { while queue.recv().await.is_some() {} } => return,
        };
        let goes_on = match call {
            Ok(Ok(socket)) => talk(socket, &mut queue, &visit, deadline)
                .await
                .is_some_and(|answer| visit.tries_again_after(answer)),
            Ok(Err(error)) => visit.tries_again_despite(explain(visit.link.site.address(), error)),
            Err(_) => visit.tries_again_after(Answer::None),
        };
        if !goes_on {
            return;
        }
        sleep(BETWEEN_TRIES).await;
    }
}

/// The hello has to be answered by the deadline. Gives nothing if the player has hung up.
async fn talk(
    mut socket: WebSocketStream<impl Stream>,
    queue: &mut Receiver<Message>,
    Visit { inbox, timeouts, .. }: &Visit,
    deadline: Instant,
) -> Option<Answer> {
    let answer = Cell::new(Answer::None);
    let take = |message: Message| {
        answer.update(|answer| match message {
            Message::Text(text) => answer.after_text(&text, inbox),
            report => answer.after_report(report.into_data().to_vec(), inbox),
        })
    };
    let is_too_late = async {
        sleep_until(deadline).await;
        answer.get() != Answer::Given
    };
    let ending = tokio::select! {
        ending = pump(&mut socket, queue, timeouts.silence, take) => ending,
        true = is_too_late => Ending::Dropped,
    };
    if ending != Ending::Dropped {
        close(socket).await;
    }
    (ending != Ending::Done).then(|| answer.get())
}

fn explain(address: &str, error: Error) -> NetError {
    let cause = match error {
        Error::Io(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
            "nothing is listening there. Check the address and the port".into()
        }
        Error::Io(error) if is_not_tls(&error) => "it does not speak https://. Try http://".into(),
        Error::Io(error) => error.to_string(),
        Error::Tls(error) => error.to_string(),
        Error::Http(response) if response.status().is_server_error() => {
            format!("the proxy there answers {}", response.status())
        }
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
