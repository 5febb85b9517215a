//! One visit to a room, from the lobby through each match. It reads no clock and no socket.

mod receiving;
mod sending;

use std::time::Duration;

use self::sending::Outgoing;
use super::{
    error::NetError,
    offer::{MatchId, Offer},
    report::Feed,
    rollback::RollbackSession,
    round_trip::RoundTrip,
    transfer::Download,
    wire::{PlayerId, Request, Role, RoomStatus},
};
use crate::{controls::MatchPlan, physics::Side};

/// A player's or a watcher's side of a room. In each frame, let it [`receive`](Self::receive) what has arrived,
/// advance its [`rollback`](Self::rollback), and pass on what [`send`](Self::send) gives.
///
/// ```
/// use std::time::Duration;
/// use pong::net::{ConnectionEvent, Role, RoomStatus, Session};
///
/// let mut both = [Session::host(Default::default())?, Session::guest()];
/// both[0].receive(RoomStatus::together(Role::Host).into());
/// both[1].receive(RoomStatus::together(Role::Guest).into());
/// // The guest asks what is on offer, and the host answers.
/// for [from, to] in [[1, 0], [0, 1]] {
///     for report in both[from].send(Duration::from_secs(1)) {
///         both[to].receive(ConnectionEvent::Report(report));
///     }
/// }
/// assert_eq!(both[1].plan(), both[0].plan());
/// # Ok::<(), pong::net::NetError>(())
/// ```
pub struct Session {
    room: RoomStatus,
    state: ConnectionState,
    /// `None` until it has been told.
    next: Option<Offer>,
    /// What a host who has restarted offers, if its guest has nothing newer.
    stored: Option<Offer>,
    has_new_offer: bool,
    /// For the next match: this player, and the other.
    are_ready: [bool; 2],
    rollback: Option<RollbackSession>,
    /// Whether that is a match of the two who have the seats now.
    is_current: bool,
    /// The games that they had won before it.
    tally: [u32; 2],
    last_guest: Option<NetError>,
    /// The number of its request to be brought up to date, and when there was last a sign of an answer.
    wants: Option<(u32, Duration)>,
    download: Download,
    /// Since when the other's reports have said that they have no match.
    other_lacks_since: Option<Duration>,
    /// A watcher's, from while it waits for the history.
    early_feeds: Vec<Feed>,
    outgoing: Outgoing,
    allows_watchers: bool,
    time: Duration,
    state_since: Duration,
    round_trip: RoundTrip,
}

/// Who is in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConnectionState {
    /// This player has no place yet.
    Connecting,
    /// The host is there, and the guest's seat is free.
    Alone,
    /// Both players are there.
    Together,
    /// This game's connection has dropped, and is being made again.
    Away,
    /// Another player's has.
    OtherAway,
    /// The visit is over.
    Closed(NetError),
}

impl Session {
    /// The player on the left. The plan is the first match's, and the rest are its [rematches](MatchPlan::after_rematches).
    pub fn host(plan: MatchPlan) -> Result<Self, NetError> {
        let room = RoomStatus { guest: None, ..RoomStatus::together(Role::Host) };
        Ok(Self { room, next: Some(Offer::new(plan)?), ..Self::guest() })
    }

    /// Someone who has come with the link. The server says whether they play or watch.
    pub fn guest() -> Self {
        Self {
            room: RoomStatus { guest: None, ..RoomStatus::together(Role::Guest) },
            state: ConnectionState::Connecting,
            next: None,
            stored: None,
            has_new_offer: false,
            are_ready: [false; 2],
            rollback: None,
            is_current: false,
            tally: [0; 2],
            last_guest: None,
            wants: None,
            download: Download::default(),
            other_lacks_since: None,
            early_feeds: Vec::new(),
            outgoing: Outgoing::default(),
            allows_watchers: true,
            time: Duration::ZERO,
            state_since: Duration::ZERO,
            round_trip: RoundTrip::default(),
        }
    }

    /// The same, for someone who may turn out to be the host, and was then offering a match to a guest.
    pub fn returning(plan: MatchPlan, guest: Option<PlayerId>) -> Result<Self, NetError> {
        let mut session = Self { stored: Some(Offer::new(plan)?), ..Self::guest() };
        session.room.guest = guest;
        Ok(session)
    }

    /// What this player is. It can change when the guest's seat does.
    pub fn role(&self) -> Role {
        self.room.role
    }

    /// As the server last told it.
    pub fn room(&self) -> RoomStatus {
        self.room
    }

    /// Who is in the room.
    pub fn state(&self) -> &ConnectionState {
        &self.state
    }

    /// For how long that has been so.
    pub fn time_in_state(&self) -> Duration {
        self.time - self.state_since
    }

    /// What became of the last guest, until a match starts with another.
    pub fn last_guest(&self) -> Option<&NetError> {
        self.last_guest.as_ref()
    }

    /// The match that the host offers to play next, once that is known.
    pub fn plan(&self) -> Option<&MatchPlan> {
        self.next.as_ref().map(|offer| &offer.plan)
    }

    pub(super) fn plan_to_store(&self) -> Option<&MatchPlan> {
        self.plan().or(self.stored.as_ref().map(|offer| &offer.plan))
    }

    /// Offers another match, if this is the host and none is going on. Both have to be ready again, and the seed
    /// stays that of the next match.
    pub fn offer(&mut self, plan: MatchPlan) -> Result<(), NetError> {
        if let Some(old) =
            self.plan().filter(|_| self.role() == Role::Host && self.is_between_matches())
        {
            self.next = Some(Offer::new(MatchPlan { seed: old.seed, ..plan })?);
            self.are_ready = [false; 2];
        }
        Ok(())
    }

    /// Whether the host has changed the options since this player was last ready.
    pub fn has_new_offer(&self) -> bool {
        self.has_new_offer
    }

    /// The games that the host has won against this guest, and lost.
    pub fn tally(&self) -> [u32; 2] {
        let winner = self.current().and_then(|rollback| rollback.winner);
        [Side::Left, Side::Right]
            .map(|side| self.tally[side as usize].saturating_add((winner == Some(side)).into()))
    }

    /// From this game to the other and back, which includes waiting for a frame in each.
    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip.mean
    }

    /// Whether this player, and the other, are ready for the next match.
    pub fn are_ready(&self) -> [bool; 2] {
        self.are_ready
    }

    /// Whether this is a player, there is someone to play, the offer is known, and no match is going on.
    pub fn can_be_ready(&self) -> bool {
        self.state == ConnectionState::Together
            && self.role() != Role::Watcher
            && self.next.is_some()
            && self.is_between_matches()
    }

    /// Asks for the next match, if this player [can](Self::can_be_ready). It starts once both have.
    pub fn be_ready(&mut self) {
        if self.can_be_ready() {
            (self.are_ready[0], self.has_new_offer) = (true, false);
        }
    }

    /// Takes that back.
    pub fn withdraw(&mut self) {
        self.are_ready[0] = false;
    }

    /// A watcher asks for a free seat, or the host stops keeping that of a guest who is away.
    pub fn ask(&mut self, request: Request) {
        self.outgoing.requests.push(request);
    }

    /// For the host. Those who are watching are sent away.
    pub fn allow_watchers(&mut self, allows: bool) {
        self.allows_watchers = allows;
    }

    /// The latest match.
    pub fn rollback(&mut self) -> Option<&mut RollbackSession> {
        self.rollback.as_mut()
    }

    fn current(&self) -> Option<&RollbackSession> {
        self.rollback.as_ref().filter(|_| self.is_current)
    }

    fn current_id(&self) -> Option<MatchId> {
        self.current().map(|rollback| rollback.offer.id)
    }

    fn next_id(&self) -> Option<MatchId> {
        self.next.as_ref().map(|offer| offer.id)
    }

    fn is_between_matches(&self) -> bool {
        self.current().is_none_or(|rollback| rollback.outcome().is_some())
    }

    /// Only the host starts a match of its own accord, so no change of options can cross with a start.
    fn start_the_next(&mut self) -> Result<(), NetError> {
        let Some(offer) = self.next.take() else { return Ok(()) };
        (self.tally, self.next) = (self.tally(), Some(offer.rematch()?));
        self.rollback = Some(RollbackSession::new(offer, self.role()));
        (self.is_current, self.are_ready, self.last_guest) = (true, [false; 2], None);
        Ok(())
    }

    /// The match, if there is one, goes no further, and the tally starts again.
    fn part(&mut self, why: NetError) {
        self.rollback.iter_mut().for_each(|rollback| rollback.abandon(why.clone()));
        (self.is_current, self.tally, self.are_ready) = (false, [0; 2], [false; 2]);
        self.round_trip = RoundTrip::default();
    }

    fn close(&mut self, why: NetError) {
        self.rollback.iter_mut().for_each(|rollback| rollback.abandon(why.clone()));
        self.stand(ConnectionState::Closed(why));
    }

    fn stand(&mut self, state: ConnectionState) {
        if state != self.state {
            (self.state, self.state_since) = (state, self.time);
        }
    }
}
