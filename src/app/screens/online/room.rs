//! The room that the player is in, and what to say of it.

use bevy::prelude::*;

use crate::{
    app::screens::remote::Remote,
    app::storage::tickets::{ReplayName, TicketKeeper, TicketStore},
    net::{ConnectionState, Link, NetError, Online, Role},
    state::{TICKS_PER_SECOND, clock},
    text::capitalised,
};

/// Present from hosting or joining until the player leaves. Removing it leaves.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Room {
    #[deref]
    pub online: Online,
    pub tickets: TicketKeeper,
    pub replay: Option<ReplayName>,
    pub is_announced: bool,
    /// The settings describe the match on offer.
    pub is_from_the_menus: bool,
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

/// The room that an app is in, if any.
pub fn online_of(world: &World) -> Option<&Online> {
    world.get_resource::<Room>().map(|room| &room.online)
}

impl Room {
    pub fn new(online: Online, store: Option<TicketStore>) -> Self {
        Self {
            tickets: TicketKeeper::new(store, online.link()),
            online,
            replay: None,
            is_announced: false,
            is_from_the_menus: false,
            is_copied: false,
            was_cut_short: false,
            has_a_replay: false,
            is_paused_by_the_other: false,
        }
    }

    pub fn is_the_hosts(&self) -> bool {
        self.session.role() == Role::Host
    }

    fn can_take_the_seat(&self) -> bool {
        self.session.role() == Role::Watcher && *self.session.state() == ConnectionState::Alone
    }

    /// What is wrong, or went wrong with the last guest.
    pub fn problem(&self) -> Option<String> {
        let time = clock(self.session.time_in_state().as_secs() * u64::from(TICKS_PER_SECOND));
        let say = |error: &NetError| {
            let replay = if self.was_cut_short && self.has_a_replay {
                " The match is under Replays."
            } else {
                ""
            };
            format!("{}.{replay}", capitalised(&error.to_string()))
        };
        let who = match (self.session.role(), self.session.room().are_here) {
            (Role::Watcher, [true, _]) => "The guest's",
            (Role::Host, _) => "Your guest's",
            _ => "The host's",
        };
        match self.session.state() {
            ConnectionState::Closed(error) => Some(say(error)),
            ConnectionState::Alone => self.session.last_guest().map(say),
            ConnectionState::Away => {
                Some(format!("The connection has dropped\nTrying again, for up to an hour: {time}"))
            }
            ConnectionState::OtherAway => {
                Some(format!("{who} connection has dropped\nWaiting, for up to an hour: {time}"))
            }
            ConnectionState::Connecting | ConnectionState::Together => None,
        }
    }

    pub(super) fn remote(&self) -> Remote {
        let session = &self.session;
        let news = [
            (self.can_take_the_seat(), "The guest has left"),
            (session.last_guest().is_some(), "Another guest has joined"),
            (session.has_new_offer(), "The host has changed the options"),
            (session.are_ready()[1], "Your opponent wants a rematch"),
        ];
        let news = news.into_iter().find(|(holds, _)| *holds).map(|(_, words)| words.into());
        Remote {
            side: session.role().side(),
            status: self.problem().or(news).unwrap_or(self.round_trip()),
            has_paused: self.is_paused_by_the_other,
            is_closed: matches!(session.state(), ConnectionState::Closed(_)),
            can_free_the_seat: self.is_the_hosts()
                && *session.state() == ConnectionState::OtherAway,
            can_take_the_seat: self.can_take_the_seat(),
            tally: session.tally(),
            watchers: session.room().watchers,
            replay: self.replay.as_ref().map(|name| (name.file.clone(), name.started)),
        }
    }

    /// A watcher has none.
    pub fn round_trip(&self) -> String {
        match self.session.round_trip() {
            _ if self.session.role() == Role::Watcher => String::new(),
            Some(time) => format!("Round trip {} ms", time.as_millis()),
            None => "Round trip …".into(),
        }
    }
}
