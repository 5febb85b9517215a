//! The match so far, for a player who comes back, and each new stretch of it, for watchers.

use super::{
    Outcome, RollbackSession,
    clock::{Clock, WINDOW},
    hold::Hold,
    input_log::InputLog,
};
use crate::net::{
    error::NetError,
    offer::Offer,
    report::{Feed, History},
    wire::Role,
};

/// In ticks, so that a feed and a report fit in one message.
const MAX_IN_A_FEED: u32 = 60;

impl RollbackSession {
    pub(in crate::net) fn resumed(
        offer: Offer,
        role: Role,
        history: &History,
    ) -> Result<Self, NetError> {
        let new = Self::new(offer, role);
        let input_log = InputLog::resumed(new.side, &history.inputs, history.check)?;
        Ok(Self {
            clock: Clock::at(
                input_log.played().max(input_log.decided().saturating_sub(WINDOW)),
                input_log.decided(),
            ),
            fed: input_log.played(),
            hold: Hold::counting_down(history.pauses),
            input_log,
            ..new
        })
    }

    /// All that this game has, for the other player. A watcher gets only what both players have.
    pub(in crate::net) fn history(&self, role: Role) -> History {
        let log = &self.input_log;
        let (checked, end) = if role == Role::Watcher {
            (self.settled(), self.settled())
        } else {
            (log.played(), u32::MAX)
        };
        History {
            inputs: log.between(self.side, 0, end),
            check: log.check_at(checked),
            pauses: self.hold.pauses(),
        }
    }

    /// The last tick that no reload can change.
    fn settled(&self) -> u32 {
        if self.abandoned.is_some() { self.input_log.played() } else { self.input_log.shared() }
    }

    /// The ticks since the last feed.
    pub(in crate::net) fn feed(&mut self) -> Feed {
        let end = self.settled();
        let skipped =
            std::mem::replace(&mut self.fed, end).clamp(end.saturating_sub(MAX_IN_A_FEED), end);
        Feed {
            id: self.offer.id,
            skipped,
            inputs: self.input_log.between(self.side, skipped, end),
            check: self.input_log.check_at(end),
            is_held: self.hold.is_held() && self.outcome.is_none(),
            is_abandoned: matches!(self.outcome, Some(Outcome::Ended(_))),
        }
    }

    /// For a watcher. It is false if some ticks before the feed's have been missed.
    pub(in crate::net) fn follow(&mut self, feed: &Feed) -> bool {
        self.hold.follow(feed.is_held);
        let follows =
            self.outcome.is_some() || self.input_log.follow(feed.skipped, &feed.inputs, feed.check);
        if feed.is_abandoned {
            self.abandon(NetError::PlayerLeft);
        }
        follows || feed.is_abandoned
    }

    /// For a watcher who has missed some feeds.
    pub(in crate::net) fn fill_in(&mut self, history: &History) {
        self.input_log.follow(0, &history.inputs, history.check);
    }
}
