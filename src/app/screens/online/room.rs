//! The room that the player is in, and what to say of it.

use bevy::prelude::*;

use crate::{
    app::screens::remote::Remote,
    net::{ConnectionState, Link, NetError, Online, Role, Timeouts},
    text::capitalised,
};

/// Present from hosting or joining until the player leaves. Removing it leaves.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Room {
    #[deref]
    pub online: Online,
    pub is_copied: bool,
    /// The last match could not be finished.
    pub was_cut_short: bool,
    /// What there was of that match is in the list of replays.
    pub has_a_replay: bool,
    pub is_paused_by_the_other: bool,
}

/// Triggered for whoever started the program.
#[derive(Event, Clone, Debug)]
pub enum Milestone {
    /// The host's room is open.
    Open(Link),
    /// A match has just been won.
    Won {
        /// Of the state after the winning tick.
        hash: u64,
    },
}

impl Room {
    pub fn new(online: Online) -> Self {
        Self {
            online,
            is_copied: false,
            was_cut_short: false,
            has_a_replay: false,
            is_paused_by_the_other: false,
        }
    }

    pub fn is_the_hosts(&self) -> bool {
        self.session.role() == Role::Host
    }

    /// What is wrong, or went wrong with the last guest.
    pub fn problem(&self) -> Option<String> {
        let left = Timeouts::default()
            .to_return
            .as_secs()
            .saturating_sub(self.session.time_in_state().as_secs());
        let say = |error: &NetError| {
            let replay = if self.was_cut_short && self.has_a_replay {
                " The match is under Replays."
            } else {
                ""
            };
            format!("{}.{replay}", capitalised(&error.to_string()))
        };
        match self.session.state() {
            ConnectionState::Closed(error) => Some(say(error)),
            ConnectionState::Alone => self.session.last_guest().map(say),
            ConnectionState::Away => {
                Some(format!("The connection has dropped\nTrying again: {left} s"))
            }
            ConnectionState::OtherAway => {
                Some(format!("The other player's connection has dropped\nWaiting: {left} s"))
            }
            ConnectionState::Connecting | ConnectionState::Together => None,
        }
    }

    pub(super) fn remote(&self) -> Remote {
        let ([_, wants_a_rematch], has_changed) =
            (self.session.are_ready(), self.session.last_guest().is_some());
        let rematch = wants_a_rematch.then(|| "Your opponent wants a rematch".into());
        let newcomer = has_changed.then(|| "Another guest has joined".into());
        Remote {
            side: self.session.role().side(),
            status: self.problem().or(newcomer).or(rematch).unwrap_or(self.round_trip()),
            has_paused: self.is_paused_by_the_other,
            is_closed: matches!(self.session.state(), ConnectionState::Closed(_)),
            has_changed,
        }
    }

    pub fn round_trip(&self) -> String {
        let time = self.session.round_trip();
        time.map_or("Round trip …".into(), |time| format!("Round trip {} ms", time.as_millis()))
    }
}
