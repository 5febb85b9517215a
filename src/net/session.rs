//! One player's visit to a room, from the lobby through each match. It reads no clock and no socket.

use std::time::Duration;

use super::{
    error::NetError,
    offer::{self, Offer},
    report::Report,
    rollback::RollbackSession,
    round_trip::RoundTrip,
    wire::{ConnectionEvent, Role, ServerMessage},
};
use crate::controls::MatchPlan;

/// Just under two frames at 60 Hz.
const BETWEEN_REPORTS: Duration = Duration::from_millis(31);

/// One player's side of a room. In each frame, let it [`receive`](Self::receive) what has arrived, advance
/// its [`rollback`](Self::rollback), and pass on what [`send`](Self::send) gives.
///
/// ```
/// use std::time::Duration;
/// use pong::net::{ConnectionEvent, ServerMessage, Session};
///
/// let (mut host, mut guest) = (Session::host(Default::default())?, Session::guest());
/// host.receive(ConnectionEvent::ServerMessage(ServerMessage::Together));
/// guest.receive(ConnectionEvent::ServerMessage(ServerMessage::Together));
/// guest.receive(ConnectionEvent::Report(host.send(Duration::from_secs(1)).unwrap()));
/// assert_eq!(guest.plan(), host.plan());
/// # Ok::<(), pong::net::NetError>(())
/// ```
pub struct Session {
    role: Role,
    state: ConnectionState,
    offer: Offer,
    /// How many bytes of it the other player has.
    others_offer: u32,
    last_guest: Option<NetError>,
    /// Each is the number of a match, counting from 1 for each guest.
    started: u32,
    ready: u32,
    other_is_ready: u32,
    rollback: Option<RollbackSession>,
    time: Duration,
    state_since: Duration,
    last_told: Duration,
    round_trip: RoundTrip,
}

/// Who is in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectionState {
    /// This player has no seat yet.
    Connecting,
    /// The host is waiting for a guest.
    Alone,
    /// Both are there.
    Together,
    /// This player's connection has dropped, and is being made again.
    Away,
    /// The other's has.
    OtherAway,
    /// The visit is over.
    Closed(NetError),
}

impl Session {
    /// The player on the left. The plan is the first match's, and the rest are its [rematches](MatchPlan::after_rematches).
    pub fn host(plan: MatchPlan) -> Result<Self, NetError> {
        offer::for_two(plan).map(Self::offering)
    }

    fn offering(plan: MatchPlan) -> Self {
        Self { role: Role::Host, offer: Offer::of(plan), ..Self::guest() }
    }

    /// The player on the right.
    pub fn guest() -> Self {
        Self {
            role: Role::Guest,
            state: ConnectionState::Connecting,
            offer: Offer::default(),
            others_offer: 0,
            last_guest: None,
            started: 0,
            ready: 0,
            other_is_ready: 0,
            rollback: None,
            time: Duration::ZERO,
            state_since: Duration::ZERO,
            last_told: Duration::ZERO,
            round_trip: RoundTrip::default(),
        }
    }

    /// Host or guest.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Who is in the room.
    pub fn state(&self) -> &ConnectionState {
        &self.state
    }

    /// For how long that has been so.
    pub fn time_in_state(&self) -> Duration {
        self.time - self.state_since
    }

    /// What became of the host's last guest, until a match starts with another.
    pub fn last_guest(&self) -> Option<&NetError> {
        self.last_guest.as_ref()
    }

    /// What the host offers to play, once that is known.
    pub fn plan(&self) -> Option<&MatchPlan> {
        self.offer.plan()
    }

    fn next_plan(&self) -> Option<MatchPlan> {
        Some(self.plan()?.clone().after_rematches(self.started))
    }

    /// From this game to the other and back, which includes waiting for a frame in each.
    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip.mean
    }

    /// Whether this player, and the other, are ready for the next match.
    pub fn are_ready(&self) -> [bool; 2] {
        [self.ready, self.other_is_ready].map(|number| number > self.started)
    }

    /// Whether there is someone to play, the offer is known, and no match is going on.
    pub fn can_be_ready(&self) -> bool {
        self.state == ConnectionState::Together
            && self.plan().is_some()
            && self.rollback.as_ref().is_none_or(|rollback| rollback.outcome().is_some())
    }

    /// Asks for the next match, if this player [can](Self::can_be_ready). It starts once both have.
    pub fn be_ready(&mut self) {
        if self.can_be_ready() {
            self.ready = self.started + 1;
            self.start_if_ready();
        }
    }

    /// The latest match.
    pub fn rollback(&mut self) -> Option<&mut RollbackSession> {
        self.rollback.as_mut()
    }

    /// Takes in whatever the connection has brought.
    pub fn receive(&mut self, event: ConnectionEvent) {
        let error = match event {
            _ if matches!(self.state, ConnectionState::Closed(_)) => return,
            ConnectionEvent::Report(bytes) => {
                match Report::from_bytes(&bytes).and_then(|report| self.read(report)) {
                    Ok(()) => return,
                    Err(error) => error,
                }
            }
            ConnectionEvent::Dropped => return self.stand(ConnectionState::Away),
            ConnectionEvent::Failed(error) => error,
            ConnectionEvent::ServerMessage(ServerMessage::Together) => {
                return self.stand(ConnectionState::Together);
            }
            ConnectionEvent::ServerMessage(ServerMessage::OtherAway) => {
                return self.stand(ConnectionState::OtherAway);
            }
            ConnectionEvent::ServerMessage(ServerMessage::Alone)
                if !self.round_trip.has_heard() =>
            {
                return self.stand(ConnectionState::Alone);
            }
            // The guest went while the host was away.
            ConnectionEvent::ServerMessage(ServerMessage::Alone | ServerMessage::OtherLeft) => {
                NetError::OtherLeft
            }
            ConnectionEvent::ServerMessage(ServerMessage::OtherLost) => NetError::OtherLost,
            ConnectionEvent::ServerMessage(ServerMessage::NobodyCame) => NetError::NobodyCame,
            ConnectionEvent::ServerMessage(ServerMessage::Refused(refusal)) => refusal.into(),
        };
        self.end(error);
    }

    /// Lets time pass, and gives the report to send if one is due.
    pub fn send(&mut self, elapsed: Duration) -> Option<Vec<u8>> {
        self.time += elapsed;
        self.round_trip.set_time(self.time);
        if let Some(error) = self.rollback.as_ref().and_then(RollbackSession::difference) {
            self.stand(ConnectionState::Closed(error));
        }
        let is_due = self.time - self.last_told >= BETWEEN_REPORTS;
        (is_due && self.state == ConnectionState::Together).then(|| self.report())
    }

    /// A report now, due or not, as the last thing before leaving.
    pub fn report(&mut self) -> Vec<u8> {
        self.last_told = self.time;
        let number = self.started;
        let offers = self.role == Role::Host && number == 0;
        let report = Report {
            stamps: self.round_trip.stamps(),
            piece: offers.then(|| self.offer.next_piece(self.others_offer)).flatten(),
            offer_known: self.offer.known(),
            ready: self.ready,
            play: self
                .rollback
                .as_mut()
                .filter(|_| number > 0)
                .map(|rollback| (number, rollback.report())),
        };
        report.to_bytes()
    }

    fn read(&mut self, report: Report) -> Result<(), NetError> {
        self.round_trip.receive(report.stamps);
        report.piece.map_or(Ok(()), |piece| self.offer.take_in(piece))?;
        self.others_offer = report.offer_known;
        self.other_is_ready = report.ready;
        self.start_if_ready();
        match (&mut self.rollback, report.play) {
            (Some(rollback), Some((number, play))) if number == self.started => rollback.read(play),
            _ => Ok(()),
        }
    }

    fn start_if_ready(&mut self) {
        if self.are_ready() == [true; 2]
            && let Some(plan) = self.next_plan()
        {
            self.rollback = Some(RollbackSession::new(plan, self.role.side()));
            (self.started, self.last_guest) = (self.started + 1, None);
        }
    }

    /// A host whose guest has gone waits for another.
    fn end(&mut self, error: NetError) {
        if let Some(rollback) = &mut self.rollback {
            rollback.abandon(error.clone());
        }
        match (self.role, self.next_plan(), error) {
            (Role::Host, Some(plan), gone @ (NetError::OtherLeft | NetError::OtherLost)) => {
                let (rollback, last_guest) = (self.rollback.take(), Some(gone));
                *self = Self { rollback, last_guest, ..Self::offering(plan) };
                self.stand(ConnectionState::Alone);
            }
            (.., error) => self.stand(ConnectionState::Closed(error)),
        }
    }

    fn stand(&mut self, state: ConnectionState) {
        if state != self.state {
            (self.state, self.state_since) = (state, self.time);
        }
    }
}
