//! A player's connection, on a thread of its own, made again whenever it drops.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    io,
    rc::Rc,
    sync::{Arc, Mutex, PoisonError},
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
    door::{Knock, News, Role, VERSION, as_text},
    limits::{MOST_QUEUED, SILENCE, TIME_TO_CLOSE, TIME_TO_CONNECT, TIME_TO_RETURN},
    link::Link,
    pump::{Ending, Stream, close, config, pump},
    rooms::Rooms,
    server::{Server, answer},
};
use crate::{
    net::trouble::Trouble,
    text::{printable, shortened_to},
};

const BETWEEN_TRIES: Duration = Duration::from_millis(300);

/// What a connection brings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// From the other player.
    Report(Vec<u8>),
    /// From the server.
    News(News),
    /// It has dropped, and is being made again.
    Dropped,
    /// It is over.
    Failed(Trouble),
}

pub(in crate::net) struct Connection {
    outbox: Option<Sender<Message>>,
    inbox: Inbox,
    thread: JoinHandle<()>,
}

impl Connection {
    /// With a server, the room is there. Otherwise it is at the link's site.
    pub fn open(link: Link, role: Role, server: Option<Server>) -> Result<Self, Trouble> {
        let mut pass = [0; 16];
        getrandom::fill(&mut pass).map_err(Trouble::system)?;
        let pass = u128::from_le_bytes(pass);
        let knock = Knock { version: VERSION.into(), role, pass, is_back: false };
        let ((outbox, queue), inbox) = (channel(MOST_QUEUED), Inbox::default());
        let visit = Visit { link, knock, queue, inbox: inbox.clone() };

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(Trouble::system)?;
        let thread = std::thread::Builder::new().name("connection".into()).spawn(move || {
            LocalSet::new().block_on(&runtime, visit.run(server));
            // A name that is still being looked up must not hold up the program's end.
            runtime.shutdown_background();
        });
        Ok(Self { outbox: Some(outbox), inbox, thread: thread.map_err(Trouble::system)? })
    }

    pub fn events(&self) -> VecDeque<Event> {
        std::mem::take(&mut self.inbox.0.lock().unwrap_or_else(PoisonError::into_inner))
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

#[derive(Clone, Default)]
struct Inbox(Arc<Mutex<VecDeque<Event>>>);

impl Inbox {
    /// For a game that is not looking, the oldest report makes way.
    fn push(&self, event: Event) {
        let mut events = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if events.len() >= MOST_QUEUED {
            let oldest = events.iter().position(|it| matches!(it, Event::Report(_)));
            events.remove(oldest.unwrap_or(0));
        }
        events.push_back(event);
    }
}

struct Visit {
    link: Link,
    knock: Knock,
    queue: Receiver<Message>,
    inbox: Inbox,
}

/// How one connection ended.
enum Try {
    /// The player has left, or has been told that they must.
    Over,
    Dropped,
    Failed(Trouble),
}

impl Visit {
    async fn run(mut self, server: Option<Server>) {
        let url = self.link.websocket();
        let Some(server) = server else {
            let dial = async || Ok(connect_async_with_config(&url, Some(config()), true).await?.0);
            return self.stay(dial).await;
        };

        // The host's own connection is a pipe, which no network can break.
        let rooms = Rc::new(RefCell::new(Rooms::only_for(self.knock.pass)));
        let dial = async || {
            let (near, far) = tokio::io::duplex(4096);
            spawn_local(answer(far, rooms.clone()));
            Ok(client_async_with_config(&url, near, Some(config())).await?.0)
        };
        let inbox = self.inbox.clone();
        tokio::select! {
            Err(trouble) = server.serve(rooms.clone()) => inbox.push(Event::Failed(trouble)),
            () = self.stay(dial) => {}
        }
        // Each connection's task holds the rooms, and the guest's has a goodbye to pass on.
        let goodbyes = async {
            while Rc::strong_count(&rooms) > 1 {
                sleep(Duration::from_millis(5)).await;
            }
        };
        _ = timeout(TIME_TO_CLOSE, goodbyes).await;
    }

    async fn stay<S: Stream>(&mut self, dial: impl AsyncFn() -> Result<WebSocketStream<S>, Error>) {
        let mut give_up = Instant::now();
        let trouble = loop {
            let patience = if self.knock.is_back { SILENCE / 2 } else { TIME_TO_CONNECT };
            match self.try_once(&dial, Instant::now() + patience).await {
                Try::Over => return,
                Try::Dropped => {
                    self.inbox.push(Event::Dropped);
                    (self.knock.is_back, give_up) = (true, Instant::now() + TIME_TO_RETURN);
                }
                Try::Failed(trouble) if !self.knock.is_back => break trouble,
                Try::Failed(_) if Instant::now() >= give_up => break Trouble::ConnectionLost,
                Try::Failed(_) => {}
            }
            sleep(BETWEEN_TRIES).await;
        };
        self.inbox.push(Event::Failed(trouble));
    }

    /// There has to be an answer to the knock by the deadline.
    async fn try_once<S: Stream>(
        &mut self,
        dial: &impl AsyncFn() -> Result<WebSocketStream<S>, Error>,
        deadline: Instant,
    ) -> Try {
        let address = self.link.site.address();
        let call = timeout_at(deadline, async {
            let mut socket = dial().await?;
            socket.send(as_text(&self.knock)).await.map(|()| socket)
        });
        let mut socket = tokio::select! {
            call = call => match call {
                Ok(Ok(socket)) => socket,
                Ok(Err(error)) => return Try::Failed(explain(address, error)),
                Err(_) => return Try::Failed(no_answer(address)),
            },
            () = async { while self.queue.recv().await.is_some() {} } => return Try::Over,
        };

        let (is_answered, is_garbled) = (Cell::new(false), Cell::new(false));
        let take = |message: Message| match message {
            Message::Text(text) => match serde_json::from_str(&text) {
                Ok(news) => (is_answered.set(true), self.inbox.push(Event::News(news))).1,
                Err(_) => is_garbled.set(true),
            },
            report if is_answered.get() => {
                self.inbox.push(Event::Report(report.into_data().to_vec()))
            }
            _ => is_garbled.set(true),
        };
        let is_too_late = async { (sleep_until(deadline).await, !is_answered.get()).1 };
        let ending = tokio::select! {
            ending = pump(&mut socket, &mut self.queue, take) => ending,
            true = is_too_late => Ending::Dropped,
        };
        if ending != Ending::Dropped {
            close(socket).await;
        }
        match ending {
            Ending::Done => Try::Over,
            // If the server meant it, the session has heard why, and hangs up.
            _ if is_answered.get() => Try::Dropped,
            _ if is_garbled.get() => Try::Failed(Trouble::NotPong(address.into())),
            _ => Try::Failed(no_answer(address)),
        }
    }
}

fn no_answer(address: &str) -> Trouble {
    let advice =
        "there is no answer. Check the address, and that no firewall or router is in the way";
    Trouble::Unreachable(address.into(), advice.into())
}

fn explain(address: &str, error: Error) -> Trouble {
    let cause = match error {
        Error::Io(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
            "nothing is listening there. Check the address and the port".into()
        }
        Error::Io(error) => error.to_string(),
        Error::Tls(error) => error.to_string(),
        Error::Http(response) if response.status().is_server_error() => {
            format!("the proxy there answers {}", response.status())
        }
        _ => return Trouble::NotPong(address.into()),
    };
    Trouble::Unreachable(address.into(), printable(&shortened_to(&cause, 240)))
}
