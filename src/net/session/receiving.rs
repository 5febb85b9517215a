//! What a session makes of all that arrives.

use std::time::Duration;

use super::{ConnectionState, Session};
use crate::{
    controls::MatchPlan,
    game::Seed,
    net::{
        error::NetError,
        offer::Offer,
        report::{Feed, Packet, Piece, Report},
        rollback::RollbackSession,
        transfer::Handover,
        wire::{ConnectionEvent, Role, RoomStatus, ServerMessage},
    },
};

/// Of feeds that come before the history does: several minutes' worth.
const MAX_EARLY_FEEDS: usize = 3000;

/// A guest's first reports to a host who has come back may be old ones, from before it had the match.
const STALE_REPORTS: Duration = Duration::from_secs(1);

impl From<RoomStatus> for ConnectionEvent {
    fn from(status: RoomStatus) -> Self {
        Self::ServerMessage(ServerMessage::Room(status))
    }
}

impl Session {
    /// Takes in whatever the connection has brought.
    pub fn receive(&mut self, event: ConnectionEvent) {
        if matches!(self.state, ConnectionState::Closed(_)) {
            return;
        }
        let outcome = match event {
            ConnectionEvent::Report(bytes) => {
                Packet::from_bytes(&bytes).and_then(|packet| match packet {
                    Packet::Piece(piece) => self.take_piece(piece),
                    Packet::Report(report) if self.role() == Role::Watcher => self.watch(*report),
                    Packet::Report(report) => self.read(*report),
                })
            }
            ConnectionEvent::Dropped => return self.stand(ConnectionState::Away),
            ConnectionEvent::Failed(error) => Err(error),
            ConnectionEvent::ServerMessage(message) => match message {
                ServerMessage::Room(room) => return self.see(room),
                ServerMessage::HistoryWanted => return self.outgoing.is_wanted_by_watchers = true,
                ServerMessage::HostLeft if self.role() == Role::Watcher || self.next.is_none() => {
                    Err(NetError::HostLeft)
                }
                ServerMessage::HostLeft => Err(NetError::OtherLeft),
                ServerMessage::Expired if self.room.guest.is_none() => Err(NetError::NobodyCame),
                ServerMessage::Expired => Err(NetError::OtherLost),
                ServerMessage::Refused(refusal) => Err(refusal.into()),
            },
        };
        if let Err(error) = outcome {
            self.close(error);
        }
    }

    fn see(&mut self, room: RoomStatus) {
        let old = std::mem::replace(&mut self.room, room);
        if room.role == Role::Host && room.guest != old.guest && old.guest.is_some() {
            let gone = if old.are_here[1] { NetError::OtherLeft } else { NetError::OtherLost };
            self.part(gone.clone());
            self.last_guest = Some(gone);
        } else if room.role != old.role && room.role != Role::Host {
            self.part(NetError::GivenUp);
            (self.next, self.wants) = (None, None);
        }
        // Only the guest that it had can know more than a host has stored.
        if room.role == Role::Host
            && self.next.is_none()
            && (room.guest.is_none() || room.guest != old.guest)
        {
            (self.next, self.wants) = (self.stored.take(), None);
        }
        if self.next.is_none() {
            self.want();
        }
        self.are_ready[1] &= room.are_here == [true; 2];
        self.stand(match (room.are_here, room.guest) {
            ([true, true], _) => ConnectionState::Together,
            ([true, _], None) => ConnectionState::Alone,
            _ => ConnectionState::OtherAway,
        });
    }

    /// Each request has a number of its own, so that a game that has reloaded takes no answer to an earlier one.
    pub(super) fn want(&mut self) {
        self.wants.get_or_insert_with(|| (Seed::unpredictable().0 as u32, self.time));
    }

    fn read(&mut self, report: Report) -> Result<(), NetError> {
        self.round_trip.receive(report.stamps);
        self.outgoing.wanted_by_the_other = report.wants.map(|number| (number, report.current));
        if self.role() == Role::Host {
            let since = self.other_lacks_since.take().unwrap_or(self.time);
            self.other_lacks_since = report.next.is_none().then_some(since);
            if self.next.is_none() && report.next.is_none() && self.time >= since + STALE_REPORTS {
                // Both have lost the match.
                (self.next, self.wants) = (self.stored.take(), None);
            }
        } else if report.next.is_some() {
            if report.current.is_some() && report.current == self.next_id() && self.are_ready[0] {
                self.start_the_next()?;
            }
            if (report.next, report.current) != (self.next_id(), self.current_id()) {
                self.want();
            }
        }
        self.are_ready[1] = report.is_ready && report.next == self.next_id();
        let is_ours = report.current == self.current_id();
        match (&mut self.rollback, report.play) {
            (Some(rollback), Some(play)) if is_ours && self.is_current => rollback.read(play),
            _ => Ok(()),
        }
    }

    /// A watcher reads the host's reports.
    fn watch(&mut self, report: Report) -> Result<(), NetError> {
        self.round_trip.receive(report.stamps);
        if let Some(feed) = report.feed {
            if Some(feed.id) == self.next_id() && self.is_between_matches() {
                self.start_the_next()?;
            }
            self.follow(feed);
        }
        if report.next.is_some() && report.next != self.next_id() {
            self.want();
        }
        if report.next.is_some() && report.current.is_none() {
            (self.tally, self.is_current) = ([0; 2], false);
        }
        Ok(())
    }

    fn follow(&mut self, feed: Feed) {
        let own = self.rollback.as_mut().filter(|rollback| rollback.offer.id == feed.id);
        if !own.map_or(feed.is_abandoned, |rollback| rollback.follow(&feed)) {
            self.want();
            if self.early_feeds.len() >= MAX_EARLY_FEEDS {
                self.early_feeds.clear();
            }
            self.early_feeds.push(feed);
        }
    }

    fn take_piece(&mut self, piece: Piece) -> Result<(), NetError> {
        // All watchers share one answer.
        let is_shared = self.role() == Role::Watcher;
        let Some((_, heard)) =
            self.wants.as_mut().filter(|(own, _)| is_shared || *own == piece.number)
        else {
            return Ok(());
        };
        *heard = self.time;
        self.download.take_in(piece)?.map_or(Ok(()), |handover| self.take_over(handover))
    }

    fn take_over(&mut self, Handover { next, tally, latest }: Handover) -> Result<(), NetError> {
        let (next, role) = (Offer::new(next)?, self.role());
        let latest = latest
            .map(|(plan, history)| Offer::new(plan).map(|offer| (offer, history)))
            .transpose()?;
        let is_the_same = latest.as_ref().map(|(offer, _)| offer.id)
            == self.rollback.as_ref().map(|own| own.offer.id);
        match (latest, &mut self.rollback) {
            (Some((_, history)), Some(own)) if is_the_same && role == Role::Watcher => {
                own.fill_in(&history)
            }
            (Some(_), Some(_)) if is_the_same && self.is_current => {}
            (Some((offer, history)), _) => {
                self.rollback = Some(RollbackSession::resumed(offer, role, &history)?);
                (self.is_current, self.are_ready) = (true, [false; 2]);
            }
            (None, _) => self.part(if role == Role::Watcher {
                NetError::PlayerLeft
            } else {
                NetError::GivenUp
            }),
        }
        if self.next_id() != Some(next.id) {
            let options = |plan: &MatchPlan| MatchPlan { seed: Seed(0), ..plan.clone() };
            self.has_new_offer = self.plan().is_some_and(|old| options(old) != options(&next.plan));
            self.are_ready = [false; 2];
        }
        (self.next, self.tally, self.wants, self.stored) = (Some(next), tally, None, None);
        let early = std::mem::take(&mut self.early_feeds);
        let id = self.rollback.as_ref().map(|own| own.offer.id);
        early.into_iter().filter(|feed| Some(feed.id) == id).for_each(|feed| self.follow(feed));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guest_refuses_a_match_that_is_past_a_replays_limits() {
        let (mut guest, mut next) = (Session::guest(), MatchPlan::default());
        next.rules.balls = 101;
        let outcome = guest.take_over(Handover { next, tally: [0; 2], latest: None });
        assert!(matches!(outcome, Err(NetError::Unplayable(_))) && guest.plan().is_none());
    }
}
