//! Who is in one room, and what each is told. This reads no clock and no socket.

use std::time::Instant;

use tokio::sync::mpsc::Sender;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::{
    code::PlayerId,
    handshake::{Audience, Hello, Refusal, Request, Role, RoomStatus, ServerMessage, to_json},
    limits::{BETWEEN_HISTORIES, MAX_WATCHERS},
};

/// Places in an outbox that reports may not take.
const KEPT_FOR_SERVER_MESSAGES: usize = 8;

pub(super) struct Room {
    version: String,
    pub opened_from: Option<u64>,
    host: Member,
    guest: Option<Member>,
    watchers: Vec<Member>,
    allows_watchers: bool,
    /// Since when it has lacked a player, if it does.
    pub waiting_since: Option<Instant>,
    history_asked: Option<Instant>,
    /// It is kept for a while, to tell anyone who was away.
    pub has_closed: bool,
}

struct Member {
    id: PlayerId,
    /// The run that last had this place.
    run: Option<PlayerId>,
    wants_seat: bool,
    line: Option<Line>,
}

/// One connection. Dropping this closes it.
pub(super) struct Line {
    pub number: u64,
    pub outbox: Sender<Message>,
    pub told: Option<RoomStatus>,
}

impl Member {
    fn away(id: PlayerId) -> Self {
        Self { id, run: None, wants_seat: false, line: None }
    }

    fn send(&self, message: &ServerMessage) -> bool {
        let text = || Message::text(to_json(message));
        self.line.as_ref().is_some_and(|line| line.outbox.try_send(text()).is_ok())
    }

    /// A report is dropped if they are not reading. The next says all that it did, or they ask again.
    fn forward(&self, report: &Bytes) {
        if let Some(Line { outbox, .. }) = &self.line
            && outbox.capacity() > KEPT_FOR_SERVER_MESSAGES
        {
            _ = outbox.try_send(Message::Binary(report.clone()));
        }
    }

    fn is_on(&self, connection: u64) -> bool {
        self.line.as_ref().is_some_and(|line| line.number == connection)
    }
}

impl Room {
    /// As its host describes it, with nobody in it yet.
    pub fn new(host: PlayerId, hello: &Hello, opened_from: Option<u64>, now: Instant) -> Self {
        Self {
            version: hello.version.clone(),
            opened_from,
            host: Member::away(host),
            guest: hello.guest.map(Member::away),
            watchers: Vec::new(),
            allows_watchers: hello.allows_watchers,
            waiting_since: Some(now),
            history_asked: None,
            has_closed: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members().all(|(_, member)| member.line.is_none())
    }

    pub fn enter(&mut self, hello: &Hello, line: Line, now: Instant) -> Result<(), Refusal> {
        if hello.version != self.version {
            return Err(Refusal::OtherVersion(self.version.clone()));
        }
        let (number, id) = (line.number, hello.pass.id());
        let is_stored = |seat: &Member| {
            // Its own last connection may have been lost before it was told of its seat.
            let is_free = seat.line.is_none() || seat.run == Some(hello.run);
            is_free && hello.stored.iter().any(|pass| pass.id() == seat.id)
        };
        if let Some(seat) = self.seat(|seat| seat.id == id || is_stored(seat)) {
            // A tab that wakes up has an older match than the one that has taken over from it.
            if hello.is_back && seat.run.is_some_and(|run| run != hello.run) {
                return Err(Refusal::Replaced);
            }
            (seat.run, seat.line) = (Some(hello.run), Some(line));
            self.settle(now);
            return Ok(());
        }

        self.watchers.retain(|watcher| watcher.id != id);
        let is_free = self.guest.is_none() && self.watchers.iter().all(|other| !other.wants_seat);
        let wants_seat = hello.wants_seat && is_free;
        if !wants_seat && !self.allows_watchers {
            return Err(Refusal::NoWatchers);
        } else if !wants_seat && self.watchers.len() >= MAX_WATCHERS {
            return Err(Refusal::Full);
        }
        self.watchers.push(Member { id, run: Some(hello.run), wants_seat, line: Some(line) });
        // The others hear of watchers at the next sweep, so that one who comes and goes cannot flood them.
        if wants_seat {
            self.settle(now)
        } else {
            self.announce(|line| line.number == number)
        }
        Ok(())
    }

    /// Only the host's reports reach watchers, and a watcher's reach nobody.
    pub fn forward(&self, from: u64, report: &Bytes) {
        let is_for = |audience: Audience| report.first() == Some(&(audience as u8));
        match self.role_of(from) {
            Some(Role::Host) => {
                let guest = self.guest.iter().filter(|_| !is_for(Audience::Watchers));
                let watchers = self.watchers.iter().filter(|_| !is_for(Audience::OtherPlayer));
                guest.chain(watchers).for_each(|member| member.forward(report));
            }
            Some(Role::Guest) => self.host.forward(report),
            Some(Role::Watcher) | None => {}
        }
    }

    pub fn obey(&mut self, from: u64, request: Request, now: Instant) {
        match (self.role_of(from), request) {
            (Some(Role::Host), Request::Leave) => return self.close(&ServerMessage::HostLeft, now),
            (Some(Role::Guest), Request::Leave) => self.guest = None,
            (Some(Role::Watcher), Request::Leave) => return self.note_drop(from, now),
            (Some(Role::Host), Request::FreeSeat) => {
                _ = self.guest.take_if(|guest| guest.line.is_none())
            }
            (Some(Role::Host), Request::AllowWatchers(allows)) => self.allows_watchers = allows,
            (Some(Role::Watcher), Request::TakeSeat) if self.guest.is_none() => {
                self.watchers
                    .iter_mut()
                    .for_each(|watcher| watcher.wants_seat |= watcher.is_on(from));
            }
            (Some(Role::Watcher), Request::History) => {
                if self.history_asked.is_none_or(|last| now >= last + BETWEEN_HISTORIES) {
                    self.history_asked = Some(now);
                    self.host.send(&ServerMessage::HistoryWanted);
                }
                return;
            }
            _ => return,
        }
        self.settle(now);
    }

    /// A player's seat is kept. A watcher has nothing to keep.
    pub fn note_drop(&mut self, connection: u64, now: Instant) {
        self.watchers.retain(|watcher| !watcher.is_on(connection));
        if let Some(seat) = self.seat(|seat| seat.is_on(connection)) {
            seat.line = None;
            self.settle(now);
        }
    }

    pub fn close(&mut self, why: &ServerMessage, now: Instant) {
        let others = self
            .members()
            .filter(|(role, _)| *role != Role::Host || *why != ServerMessage::HostLeft);
        others.for_each(|(_, member)| _ = member.send(why));
        (self.host.line, self.guest, self.watchers) = (None, None, Vec::new());
        (self.has_closed, self.waiting_since) = (true, Some(now));
    }

    /// Gives a free seat to whoever is waiting for it, and tells everyone how things stand.
    fn settle(&mut self, now: Instant) {
        // Only a host who is there can be sure to know whose the seat is.
        if self.guest.is_none()
            && self.host.line.is_some()
            && let Some(first) = self.watchers.iter().position(|watcher| watcher.wants_seat)
        {
            self.guest = Some(self.watchers.remove(first));
            self.watchers.iter_mut().for_each(|watcher| watcher.wants_seat = false);
        }
        if !self.allows_watchers {
            for watcher in self.watchers.extract_if(.., |watcher| !watcher.wants_seat) {
                watcher.send(&ServerMessage::Refused(Refusal::NoWatchers));
            }
        }
        let is_full = self.status(Role::Host).are_here == [true; 2];
        self.waiting_since = (!is_full).then(|| self.waiting_since.unwrap_or(now));
        self.announce(|_| true);
    }

    /// Tells those of some connections that do not know how things stand.
    pub fn announce(&mut self, is_chosen: impl Fn(&Line) -> bool) {
        let status = self.status(Role::Host);
        let guest = self.guest.iter_mut().map(|guest| (Role::Guest, guest));
        let watchers = self.watchers.iter_mut().map(|watcher| (Role::Watcher, watcher));
        for (role, member) in
            [(Role::Host, &mut self.host)].into_iter().chain(guest).chain(watchers)
        {
            let status = RoomStatus { role, ..status };
            if member.line.as_ref().is_some_and(|line| line.told != Some(status) && is_chosen(line))
                && member.send(&ServerMessage::Room(status))
            {
                member.line.iter_mut().for_each(|line| line.told = Some(status));
            }
        }
    }

    fn status(&self, role: Role) -> RoomStatus {
        let is_here = |member: Option<&Member>| member.is_some_and(|member| member.line.is_some());
        RoomStatus {
            role,
            guest: self.guest.as_ref().map(|guest| guest.id),
            are_here: [Some(&self.host), self.guest.as_ref()].map(is_here),
            watchers: self.watchers.len() as u8,
            allows_watchers: self.allows_watchers,
        }
    }

    fn seat(&mut self, is_wanted: impl Fn(&Member) -> bool) -> Option<&mut Member> {
        [&mut self.host].into_iter().chain(&mut self.guest).find(|seat| is_wanted(seat))
    }

    fn members(&self) -> impl Iterator<Item = (Role, &Member)> {
        let guest = self.guest.iter().map(|guest| (Role::Guest, guest));
        let watchers = self.watchers.iter().map(|watcher| (Role::Watcher, watcher));
        [(Role::Host, &self.host)].into_iter().chain(guest).chain(watchers)
    }

    fn role_of(&self, connection: u64) -> Option<Role> {
        self.members().find(|(_, member)| member.is_on(connection)).map(|(role, _)| role)
    }
}
