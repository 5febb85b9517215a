//! The folder of tickets, with which a player has their seat back after a reload or a crash.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{ReplayStore, disk};
use crate::{
    definition::Game,
    game::Seed,
    net::{ConnectionState, Link, NetError, Online, Refusal, Ticket, Timeouts},
};

/// In seconds. A ticket is written as each match starts, which may last six hours and be waited for one more.
const LIFETIME: i64 = 7 * 3600;
/// An older one may still work, but its room is hardly worth offering.
const WORTH_OFFERING: i64 = 2 * 3600;
const EXTENSION: &str = "ron";

/// A folder of tickets, which need not exist yet.
#[derive(Resource, Clone, Debug)]
pub(crate) struct TicketStore(pub PathBuf);

#[derive(Serialize, Deserialize, Clone, PartialEq)]
struct Stored {
    ticket: Ticket,
    replay: Option<ReplayName>,
}

/// So that a match that is taken up again replaces what was saved of it.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub(crate) struct ReplayName {
    seed: Seed,
    pub file: String,
    /// In seconds from 1970.
    pub started: i64,
}

impl TicketStore {
    /// `rooms` in the game's own part of the platform's folder for data.
    #[cfg(not(target_family = "wasm"))]
    pub fn usual(game: &Game) -> Option<Self> {
        disk::data_folder(game.name).map(|folder| Self(folder.join("rooms")))
    }

    /// The link of the last room that this player was in and did not leave.
    pub fn last_room(&self) -> Option<Link> {
        let recent = self.all().filter(|(age, _)| *age < WORTH_OFFERING);
        recent.min_by_key(|(age, _)| *age).map(|(_, stored)| stored.ticket.link)
    }

    /// Each with its age in seconds. Those that have expired are removed. A game that is killed as it writes
    /// one leaves a temporary file, which expires too, but is no ticket: leaving the room would not remove it.
    fn all(&self) -> impl Iterator<Item = (i64, Stored)> {
        disk::files_in(&self.0).unwrap_or_default().into_iter().filter_map(|path| {
            let text = disk::open(&path).and_then(io::read_to_string).ok()?;
            let (written, stored): (i64, Stored) = ron::from_str(&text).ok()?;
            let age = Timestamp::now().as_second().saturating_sub(written);
            if age > LIFETIME {
                remove(&path);
            }
            (age <= LIFETIME && path.extension()? == EXTENSION).then_some((age, stored))
        })
    }

    fn for_room(&self, link: &Link) -> impl Iterator<Item = Stored> {
        self.all().map(|(_, stored)| stored).filter(|stored| stored.ticket.link.code == link.code)
    }

    fn path(&self, ticket: &Ticket) -> PathBuf {
        self.0.join(format!("{}-{:?}.{EXTENSION}", ticket.link.code, ticket.role()).to_lowercase())
    }
}

/// Enters a room, in this player's own seat if they have one there.
pub(crate) fn join(
    game: &Game,
    link: Link,
    store: Option<&TicketStore>,
) -> Result<Online, NetError> {
    let stored = store.into_iter().flat_map(|store| store.for_room(&link));
    let tickets: Vec<_> = stored.map(|stored| stored.ticket).collect();
    Online::join_with(game, link, &tickets, Timeouts::default())
}

/// Keeps one visit's ticket up to date. Dropping it removes the ticket, as leaving does, except in a panic.
pub(crate) struct TicketKeeper {
    store: Option<TicketStore>,
    /// From earlier runs.
    earlier: Vec<Stored>,
    written: Option<Stored>,
    replay: Option<ReplayName>,
}

impl TicketKeeper {
    pub fn new(store: Option<TicketStore>, link: &Link) -> Self {
        let earlier = store.iter().flat_map(|store| store.for_room(link)).collect();
        Self { store, earlier, written: None, replay: None }
    }

    /// The name for the replay of a match that is starting, or being taken up again.
    pub fn name_replay(&mut self, online: &Online, seed: Seed) -> ReplayName {
        let own =
            self.earlier.iter().filter(|stored| stored.ticket.role() == online.session.role());
        let known = self
            .replay
            .iter()
            .chain(own.flat_map(|stored| &stored.replay))
            .find(|name| name.seed == seed);
        let (file, started) = ReplayStore::name_for_now();
        self.replay.insert(known.cloned().unwrap_or(ReplayName { seed, file, started })).clone()
    }

    /// Ends the visit, and leaves the ticket for the next run.
    #[cfg(feature = "desktop")]
    pub fn keep(mut self) {
        self.written = None;
    }

    /// It writes only as a seat is taken, the guest or the options change, or a match starts. So no rally waits for it.
    pub fn update(&mut self, online: &Online) -> io::Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        let Some(ticket) = online.ticket() else {
            match online.session.state() {
                // The file is now the other run's.
                ConnectionState::Closed(NetError::Refused(Refusal::Replaced)) => {
                    self.written = None
                }
                ConnectionState::Closed(NetError::HostLeft | NetError::ConnectionLost) => {
                    self.earlier.drain(..).for_each(|stored| remove(&store.path(&stored.ticket)))
                }
                _ => {}
            }
            self.written.take().inspect(|stored| remove(&store.path(&stored.ticket)));
            return Ok(());
        };
        let earlier = self.earlier.iter().find(|stored| stored.ticket.role() == ticket.role());
        let stored = Stored {
            ticket,
            replay: self.replay.clone().or(earlier.and_then(|stored| stored.replay.clone())),
        };
        if self.written.as_ref() == Some(&stored) {
            return Ok(());
        }
        let stored = self.written.insert(stored);
        let text =
            ron::to_string(&(Timestamp::now().as_second(), &*stored)).map_err(io::Error::other)?;
        disk::write(&store.path(&stored.ticket), text.as_bytes())
    }
}

impl Drop for TicketKeeper {
    fn drop(&mut self) {
        if let (Some(store), Some(stored)) = (&self.store, &self.written)
            && !std::thread::panicking()
        {
            remove(&store.path(&stored.ticket));
        }
    }
}

/// One that cannot be removed expires.
fn remove(path: &Path) {
    _ = disk::remove(path);
}
