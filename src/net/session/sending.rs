//! What a session sends, and how often.

use std::time::Duration;

use super::{ConnectionState, Session};
use crate::net::{
    offer::MatchId,
    report::{Packet, Report},
    rollback::{Outcome, RollbackSession},
    transfer::{Handover, Upload},
    wire::{Audience, Request, Role},
};

/// Just under two frames at 60 Hz.
const BETWEEN_REPORTS: Duration = Duration::from_millis(31);
/// Every third report goes to watchers too.
const BETWEEN_FEEDS: Duration = Duration::from_millis(90);
/// A request that has had no sign of an answer for this long is made again.
const TIME_TO_ANSWER: Duration = Duration::from_secs(3);
/// Between two requests to a server, and between packing two histories for a player.
const BETWEEN_REQUESTS: Duration = Duration::from_millis(500);
/// The pieces a second that watchers can have of a host in play, once they have used up the burst.
const TRICKLE: f32 = 1.0;

#[derive(Default)]
pub(super) struct Outgoing {
    pub requests: Vec<Request>,
    /// The number of the other player's request, and the match that they have.
    pub wanted_by_the_other: Option<(u32, Option<MatchId>)>,
    pub is_wanted_by_watchers: bool,
    answered: Option<u32>,
    /// How many histories watchers have been sent.
    histories: u32,
    for_the_other: Upload,
    for_watchers: Upload,
    /// When each of these may next be done.
    next_report: Duration,
    next_feed: Duration,
    next_request: Duration,
    next_answer: Duration,
}

/// Whether a time has come. If it has, the next is so much later.
fn is_due(next: &mut Duration, now: Duration, period: Duration) -> bool {
    let is_due = now >= *next;
    if is_due {
        *next = now + period;
    }
    is_due
}

impl Session {
    /// Lets time pass, and gives the reports that are due.
    pub fn send(&mut self, elapsed: Duration) -> Vec<Vec<u8>> {
        self.time += elapsed;
        self.round_trip.set_time(self.time);
        if let Some(error) = self.rollback.as_ref().and_then(RollbackSession::difference) {
            self.stand(ConnectionState::Closed(error));
        }
        if matches!(
            self.state,
            ConnectionState::Connecting | ConnectionState::Away | ConnectionState::Closed(_)
        ) {
            return Vec::new();
        }
        self.make_requests();
        let is_together = self.state == ConnectionState::Together;
        if self.role() == Role::Host && is_together && self.are_ready == [true; 2] {
            _ = self.start_the_next().map_err(|error| self.close(error));
        }
        if self.role() == Role::Watcher || !is_together && !self.has_watchers() {
            return Vec::new();
        }
        let mut reports = self.pieces(elapsed);
        if is_due(&mut self.outgoing.next_report, self.time, BETWEEN_REPORTS) {
            let has_a_feed = is_due(&mut self.outgoing.next_feed, self.time, BETWEEN_FEEDS);
            reports.push(self.write_report(has_a_feed));
        }
        reports
    }

    /// What to ask of the server. Call it after [`send`](Self::send).
    pub fn requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.outgoing.requests)
    }

    /// A report now, due or not, as the last thing before leaving.
    pub fn report(&mut self) -> Vec<u8> {
        self.write_report(true)
    }

    fn has_watchers(&self) -> bool {
        self.role() == Role::Host && self.room.watchers > 0
    }

    fn write_report(&mut self, has_a_feed: bool) -> Vec<u8> {
        let (current, is_shared) = (self.current_id(), has_a_feed && self.has_watchers());
        let playing =
            self.rollback.as_mut().filter(|rollback| self.is_current && !rollback.is_catching_up());
        let report = Report {
            play: playing.map(RollbackSession::report),
            feed: self.rollback.as_mut().filter(|_| is_shared).map(RollbackSession::feed),
            stamps: self.round_trip.stamps(),
            next: self.next_id(),
            is_ready: self.are_ready[0],
            current,
            wants: self.wants.map(|(number, _)| number),
        };
        Packet::Report(report.into()).to_bytes(if is_shared {
            Audience::Everyone
        } else {
            Audience::OtherPlayer
        })
    }

    /// Each is made again until it has had its effect, since any may be lost with a connection.
    fn make_requests(&mut self) {
        let is_overdue = |&mut (_, heard): &mut (u32, Duration)| self.time > heard + TIME_TO_ANSWER;
        if self.wants.take_if(is_overdue).is_some() {
            self.want();
        }
        let request = match self.role() {
            Role::Watcher if self.wants.is_some() => Request::History,
            Role::Host if self.room.allows_watchers != self.allows_watchers => {
                Request::AllowWatchers(self.allows_watchers)
            }
            _ => return,
        };
        if is_due(&mut self.outgoing.next_request, self.time, BETWEEN_REQUESTS) {
            self.ask(request);
        }
    }

    fn pieces(&mut self, elapsed: Duration) -> Vec<Vec<u8>> {
        if let Some((number, theirs)) = self.outgoing.wanted_by_the_other
            && self.outgoing.answered != Some(number)
            && self.next.is_some()
            && is_due(&mut self.outgoing.next_answer, self.time, BETWEEN_REQUESTS)
            && let Some(handover) = self.handover(Role::Guest, theirs)
        {
            (self.outgoing.for_the_other.pieces, self.outgoing.answered) =
                (handover.into_pieces(number), Some(number));
        }
        // One that is on its way is finished first, so no watcher can spoil it for another.
        if std::mem::take(&mut self.outgoing.is_wanted_by_watchers)
            && self.outgoing.for_watchers.pieces.is_empty()
            && let Some(handover) = self.handover(Role::Watcher, None)
        {
            self.outgoing.histories += 1;
            self.outgoing.for_watchers.pieces = handover.into_pieces(self.outgoing.histories);
        }

        let (Outgoing { for_the_other, for_watchers, .. }, seconds) =
            (&mut self.outgoing, elapsed.as_secs_f32());
        let mut due: Vec<_> = for_the_other
            .due(seconds, Upload::FULL_SPEED)
            .map(|piece| (piece, Audience::OtherPlayer))
            .collect();
        // The other player comes first.
        if due.is_empty() && for_the_other.pieces.is_empty() {
            let is_in_play = self.rollback.as_ref().is_some_and(RollbackSession::is_in_play);
            let rate = if is_in_play { TRICKLE } else { Upload::FULL_SPEED };
            due.extend(for_watchers.due(seconds, rate).map(|piece| (piece, Audience::Watchers)));
        }
        due.into_iter().map(|(piece, audience)| Packet::Piece(piece).to_bytes(audience)).collect()
    }

    /// For someone who has this match already, or none.
    fn handover(&self, role: Role, theirs: Option<MatchId>) -> Option<Handover> {
        let latest = match role {
            Role::Watcher => self
                .rollback
                .as_ref()
                .filter(|own| !matches!(own.outcome(), Some(Outcome::Ended(_)))),
            _ => self.current(),
        };
        let history = |own: &RollbackSession| match Some(own.offer.id) == theirs {
            true => Default::default(),
            false => own.history(role),
        };
        Some(Handover {
            next: self.plan()?.clone(),
            tally: self.tally,
            latest: latest.map(|own| (own.offer.plan.clone(), history(own))),
        })
    }
}
