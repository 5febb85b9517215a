//! What a player's connection does whatever carries it: what it says, what it reports, and when it tries again.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::platform::time::Instant;

use super::{
    code::Pass,
    handshake::{Hello, Refusal, Role, RoomStatus, ServerMessage, to_json},
    limits::{MAX_QUEUED, Timeouts},
    link::Link,
};
use crate::net::error::NetError;

/// The wait before trying again doubles from the first of these to the second.
const BETWEEN_TRIES: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(3)];

/// What a connection brings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectionEvent {
    /// From the other player or, for a watcher, from the host.
    Report(Vec<u8>),
    /// From the server.
    ServerMessage(ServerMessage),
    /// It has dropped, and is being made again.
    Dropped,
    /// It is over.
    Failed(NetError),
}

/// What one socket has been told so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Answer {
    #[default]
    None,
    Garbled,
    /// The server has forgotten the room, and its host has not yet opened it again.
    NoRoom,
    Given,
    /// The visit is over, and the session has been told why.
    Final,
}

/// A stay in one room, over any number of sockets. Clones are the same visit.
#[derive(Clone)]
pub(in crate::net) struct Visit {
    pub link: Link,
    pub timeouts: Timeouts,
    shared: Arc<Mutex<Shared>>,
}

struct Shared {
    hello: Hello,
    events: VecDeque<ConnectionEvent>,
    /// When the connection was lost, and how many tries have failed since.
    lost: Option<(Instant, u32)>,
}

impl Visit {
    pub fn new(link: Link, hello: Hello, timeouts: Timeouts) -> Self {
        let shared = Shared { hello, events: VecDeque::new(), lost: None };
        Self { link, timeouts, shared: Arc::new(Mutex::new(shared)) }
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The one that has its place in the room.
    pub fn pass(&self) -> Pass {
        self.shared().hello.pass
    }

    pub fn has_had_a_place(&self) -> bool {
        self.shared().hello.is_back
    }

    pub fn events(&self) -> VecDeque<ConnectionEvent> {
        std::mem::take(&mut self.shared().events)
    }

    pub(super) fn hello(&self) -> String {
        to_json(&self.shared().hello)
    }

    /// Whether it has a guest, if it is the host.
    #[cfg(target_family = "wasm")]
    pub(super) fn has_a_guest(&self) -> bool {
        let hello = &self.shared().hello;
        hello.guest.is_some() && hello.pass.code() == self.link.code
    }

    /// For a game that is not looking, the oldest report makes way.
    pub(super) fn push(&self, event: ConnectionEvent) {
        let events = &mut self.shared().events;
        if events.len() >= MAX_QUEUED {
            let oldest =
                events.iter().position(|event| matches!(event, ConnectionEvent::Report(_)));
            events.remove(oldest.unwrap_or(0));
        }
        events.push_back(event);
    }

    /// An empty text only shows that the server is there.
    pub(super) fn take_text(&self, text: &str, so_far: Answer) -> Answer {
        let Ok(message) = serde_json::from_str(text) else {
            return if so_far == Answer::None && !text.is_empty() {
                Answer::Garbled
            } else {
                so_far
            };
        };
        let answer = match message {
            ServerMessage::Refused(Refusal::WrongCode) if self.expects_a_room() => {
                return Answer::NoRoom;
            }
            ServerMessage::Room(status) => {
                self.remember(status);
                Answer::Given
            }
            ServerMessage::HistoryWanted => so_far,
            ServerMessage::HostLeft | ServerMessage::Expired | ServerMessage::Refused(_) => {
                Answer::Final
            }
        };
        self.push(ConnectionEvent::ServerMessage(message));
        answer
    }

    pub(super) fn take_report(&self, report: Vec<u8>, so_far: Answer) -> Answer {
        if so_far == Answer::Given {
            self.push(ConnectionEvent::Report(report));
        }
        if so_far == Answer::None { Answer::Garbled } else { so_far }
    }

    /// Makes the next hello ask for what this one has been given.
    fn remember(&self, RoomStatus { role, guest, allows_watchers, .. }: RoomStatus) {
        let Shared { hello, lost, .. } = &mut *self.shared();
        let is_seated = |pass: &Pass| match role {
            Role::Host => pass.code() == self.link.code,
            Role::Guest => Some(pass.id()) == guest,
            Role::Watcher => false,
        };
        hello.pass = hello.stored.drain(..).find(is_seated).unwrap_or(hello.pass);
        hello.wants_seat = role == Role::Guest || hello.wants_seat && guest.is_none();
        (hello.is_back, hello.guest, hello.allows_watchers) = (true, guest, allows_watchers);
        *lost = None;
    }

    fn expects_a_room(&self) -> bool {
        let hello = &self.shared().hello;
        hello.is_back || !hello.stored.is_empty()
    }

    /// Notes that a socket has ended, and says how long to wait before trying another, if at all.
    pub(super) fn wait_after(&self, answer: Answer) -> Option<Duration> {
        let address = self.link.site.address().into();
        let advice =
            "there is no answer. Check the address, and that no firewall or router is in the way";
        match answer {
            Answer::Final => None,
            Answer::Garbled => self.wait_despite(NetError::NotPong(address)),
            _ => self.wait_despite(NetError::Unreachable(address, advice.into())),
        }
    }

    /// The same for a socket that could not be opened. Only someone who has had a place tries again.
    pub(super) fn wait_despite(&self, error: NetError) -> Option<Duration> {
        if !self.expects_a_room() {
            self.push(ConnectionEvent::Failed(error));
            return None;
        }
        let (since, tries, run) = {
            let Shared { lost, hello, .. } = &mut *self.shared();
            let (since, tries) = lost.get_or_insert((Instant::now(), 0));
            (*since, std::mem::replace(tries, *tries + 1), hello.run)
        };
        if since.elapsed() >= self.timeouts.to_return {
            self.push(ConnectionEvent::Failed(NetError::ConnectionLost));
            return None;
        } else if tries == 0 {
            self.push(ConnectionEvent::Dropped);
        }
        // All the players of a relay that has restarted should not call at the same moment.
        let [first, longest] = BETWEEN_TRIES;
        let spread = 0.5 + (run.0 % 100) as f32 / 200.0;
        Some((first * 2_u32.pow(tries.min(8))).min(longest).mul_f32(spread))
    }
}
