//! A server's rooms: opening them, within the limits, and forgetting them. This reads no clock and no socket.

use std::{
    collections::HashMap,
    net::IpAddr,
    time::{Duration, Instant},
};

use tokio::sync::mpsc::Sender;
use tokio_tungstenite::tungstenite::Message;

use super::{
    code::Code,
    handshake::{Hello, Refusal, ServerMessage},
    limits::{MAX_ROOMS, MAX_ROOMS_EACH},
    room::{Line, Room},
};

#[derive(Default)]
pub(super) struct Rooms {
    all: HashMap<Code, Room>,
    /// In a game's own server, the one room that there may be.
    only: Option<Code>,
    connections: u64,
}

/// One connection's place in a room. A later connection of the same player's takes it over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    code: Code,
    connection: u64,
}

impl Rooms {
    pub fn only(code: Code) -> Self {
        Self { only: Some(code), ..Self::default() }
    }

    /// Or else gives what to tell them.
    pub fn enter(
        &mut self,
        code: Code,
        hello: &Hello,
        from: IpAddr,
        outbox: Sender<Message>,
        now: Instant,
    ) -> Result<Place, ServerMessage> {
        if !self.all.contains_key(&code) {
            self.open(code, hello, public_origin(from), now).map_err(ServerMessage::Refused)?;
        }
        let room = self
            .all
            .get_mut(&code)
            .filter(|room| !room.has_closed)
            .ok_or(ServerMessage::HostLeft)?;
        self.connections += 1;
        let line = Line { number: self.connections, outbox, told: None };
        room.enter(hello, line, now).map_err(ServerMessage::Refused)?;
        Ok(Place { code, connection: self.connections })
    }

    /// A full relay forgets the room that has been empty for longest, since its host can open it again.
    fn open(
        &mut self,
        code: Code,
        hello: &Hello,
        from: Option<u64>,
        now: Instant,
    ) -> Result<(), Refusal> {
        let mut passes = hello.stored.iter().chain([&hello.pass]);
        let host = passes.find(|pass| pass.code() == code).ok_or(Refusal::WrongCode)?;
        if self.only.is_some_and(|only| only != code) {
            return Err(Refusal::NotARelay);
        }
        let is_own = |room: &Room| from.is_some() && room.opened_from == from;
        let has_enough = self.all.values().filter(|room| is_own(room)).count() >= MAX_ROOMS_EACH;
        if has_enough || self.all.len() >= MAX_ROOMS {
            let empty = self
                .all
                .iter()
                .filter(|(_, room)| room.is_empty() && (is_own(room) || !has_enough));
            let oldest = empty.min_by_key(|(_, room)| (!room.has_closed, room.waiting_since));
            let code = *oldest.ok_or(Refusal::NoRooms)?.0;
            self.all.remove(&code);
        }
        self.all.insert(code, Room::new(host.id(), hello, from, now));
        Ok(())
    }

    /// A text is a request, and bytes are a report.
    pub fn take(&mut self, from: Place, message: Message, now: Instant) {
        let Some(room) = self.all.get_mut(&from.code) else { return };
        match message {
            Message::Text(text) => {
                _ = serde_json::from_str(&text)
                    .map(|request| room.obey(from.connection, request, now))
            }
            // A copy, since a slice would keep the whole of a socket's buffer in each queue.
            report => room.forward(from.connection, &report.into_data().to_vec().into()),
        }
    }

    pub fn note_drop(&mut self, place: Place, now: Instant) {
        if let Some(room) = self.all.get_mut(&place.code) {
            room.note_drop(place.connection, now);
        }
    }

    /// Forgets the rooms that have waited long enough, and brings everyone else up to date.
    pub fn sweep(&mut self, now: Instant, patience: Duration) {
        self.all.retain(|_, room| {
            let has_expired = room.waiting_since.is_some_and(|since| now >= since + patience);
            if has_expired {
                room.close(&ServerMessage::Expired, now)
            } else {
                room.announce(|_| true)
            }
            !has_expired
        });
    }
}

/// One number for each home on the internet, which in IPv6 has a whole range of addresses.
fn public_origin(address: IpAddr) -> Option<u64> {
    match address.to_canonical() {
        IpAddr::V4(v4) => (!v4.is_loopback() && !v4.is_private()).then(|| v4.to_bits().into()),
        IpAddr::V6(v6) => {
            (!v6.is_loopback() && !v6.is_unique_local()).then(|| (v6.to_bits() >> 64) as u64)
        }
    }
}

#[cfg(test)]
mod tests;
