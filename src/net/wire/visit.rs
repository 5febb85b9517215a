//! What a player's connection does whatever carries it: what it reports, and when it tries again.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::platform::time::Instant;

use super::{
    handshake::{Hello, Role, ServerMessage},
    limits::{MAX_QUEUED, Timeouts},
    link::Link,
};
use crate::net::error::NetError;

pub(super) const BETWEEN_TRIES: Duration = Duration::from_millis(300);

/// What a connection brings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectionEvent {
    /// From the other player.
    Report(Vec<u8>),
    /// From the server.
    ServerMessage(ServerMessage),
    /// It has dropped, and is being made again.
    Dropped,
    /// It is over.
    Failed(NetError),
}

#[derive(Clone, Default)]
pub(super) struct Inbox(Arc<Mutex<VecDeque<ConnectionEvent>>>);

impl Inbox {
    /// For a game that is not looking, the oldest report makes way.
    pub fn push(&self, event: ConnectionEvent) {
        let mut events = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if events.len() >= MAX_QUEUED {
            let oldest =
                events.iter().position(|event| matches!(event, ConnectionEvent::Report(_)));
            events.remove(oldest.unwrap_or(0));
        }
        events.push_back(event);
    }

    pub fn take(&self) -> VecDeque<ConnectionEvent> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// What one socket has been told so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Answer {
    #[default]
    None,
    Garbled,
    Given,
}

impl Answer {
    /// An empty text only shows that the server is there.
    pub fn after_text(self, text: &str, inbox: &Inbox) -> Self {
        match serde_json::from_str(text) {
            Ok(message) => {
                inbox.push(ConnectionEvent::ServerMessage(message));
                Self::Given
            }
            Err(_) if self == Self::None && !text.is_empty() => Self::Garbled,
            Err(_) => self,
        }
    }

    pub fn after_report(self, report: Vec<u8>, inbox: &Inbox) -> Self {
        if self != Self::Given {
            return Self::Garbled;
        }
        inbox.push(ConnectionEvent::Report(report));
        self
    }
}

pub(super) struct Visit {
    pub link: Link,
    pub hello: Hello,
    pub inbox: Inbox,
    pub timeouts: Timeouts,
    give_up: Instant,
}

impl Visit {
    pub fn new(
        link: Link,
        role: Role,
        identity: String,
        timeouts: Timeouts,
    ) -> Result<Self, NetError> {
        let mut pass = [0; 16];
        getrandom::fill(&mut pass).map_err(NetError::system)?;
        let pass = u128::from_le_bytes(pass);
        let hello = Hello { version: identity, role, pass, is_back: false };
        Ok(Self { link, hello, inbox: Inbox::default(), timeouts, give_up: Instant::now() })
    }

    /// How long to wait for an answer to a hello.
    pub fn patience(&self) -> Duration {
        if self.hello.is_back { self.timeouts.silence / 2 } else { self.timeouts.connect }
    }

    /// Notes that a socket has ended, and says whether to try another. If the server meant to end
    /// it, the session has heard why, and hangs up.
    pub fn tries_again_after(&mut self, answer: Answer) -> bool {
        let address = self.link.site.address().into();
        let advice =
            "there is no answer. Check the address, and that no firewall or router is in the way";
        match answer {
            Answer::None => self.tries_again_despite(NetError::Unreachable(address, advice.into())),
            Answer::Garbled => self.tries_again_despite(NetError::NotPong(address)),
            Answer::Given => {
                self.inbox.push(ConnectionEvent::Dropped);
                (self.hello.is_back, self.give_up) =
                    (true, Instant::now() + self.timeouts.to_return);
                true
            }
        }
    }

    /// Notes that a socket could not be opened, and says whether to try another.
    pub fn tries_again_despite(&mut self, error: NetError) -> bool {
        let goes_on = self.hello.is_back && Instant::now() < self.give_up;
        if !goes_on {
            let error = if self.hello.is_back { NetError::ConnectionLost } else { error };
            self.inbox.push(ConnectionEvent::Failed(error));
        }
        goes_on
    }
}
