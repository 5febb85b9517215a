//! The folder of replays: the latest fifty, those that are kept, and whatever people put there.
//!
//! For each file that the game has saved there is a receipt, in a hidden folder, with the file's
//! hash. Only a file that still matches a receipt in `.recent` is ever removed. Each change is one
//! rename, so two copies of the game need no lock.

use std::{
    hash::Hasher,
    io::{self, Read},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use jiff::Timestamp;

use super::disk;
use crate::{
    definition::Game,
    replay::{Replay, Summary},
};

const MAX_RECENT: usize = 50;
const RECENT: &str = ".recent";
const KEPT: &str = ".kept";

/// A folder of replays, which need not exist yet.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource)]
pub struct ReplayStore(pub PathBuf);

/// What will become of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// It goes when there are fifty newer ones.
    Recent,
    /// The player has marked it.
    Kept,
    /// The game did not save it here.
    NotOurs,
}

/// A file in the store.
#[derive(Clone, Debug)]
pub struct StoredReplay {
    /// Where it is.
    pub path: PathBuf,
    /// When it was played or, failing that, written, in seconds from 1970.
    pub time: i64,
    /// What is in it, or why that cannot be told.
    pub summary: Result<Summary, String>,
}

impl ReplayStore {
    /// `replays` in the game's own part of the platform's folder for data.
    pub fn usual_path(game: &Game) -> Option<PathBuf> {
        disk::data_folder(game.name).map(|folder| folder.join("replays"))
    }

    /// A name for a match that starts now, and that time in seconds from 1970.
    pub fn name_for_now() -> (String, i64) {
        let now = Timestamp::now();
        (format!("{}.pong", disk::stamp(now)), now.as_second())
    }

    /// Writes a replay atomically, under a new name or one that it was saved under before, and
    /// removes any recent ones past the fiftieth. In a browser, the oldest also make room for it.
    pub fn save(&self, name: &str, replay: &Replay) -> io::Result<()> {
        let (path, bytes) = (self.0.join(name), replay.to_bytes());
        let kind = if self.keeping(&path) == Keeping::Kept { KEPT } else { RECENT };
        self.write_making_room(&path, &bytes, name)?;
        let receipt = format!("{} {}", replay.summary().started.unwrap_or(0), hash(&bytes));
        self.write_making_room(&self.0.join(kind).join(name), receipt.as_bytes(), name)?;
        if kind == RECENT {
            self.recent(name)?.into_iter().skip(MAX_RECENT).try_for_each(Recent::remove)?;
        }
        Ok(())
    }

    /// Every `.pong` file, the latest first.
    pub fn list(&self) -> io::Result<Vec<StoredReplay>> {
        let mut all = Vec::new();
        for path in disk::files_in(&self.0)? {
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pong")) {
                let summary = disk::open(&path).map_err(Into::into).and_then(Summary::read);
                let summary = summary.map_err(|error| error.to_string());
                let played = summary.as_ref().ok().and_then(|summary| summary.started);
                let time = played.or_else(|| disk::written_at(&path)).unwrap_or(0);
                all.push(StoredReplay { path, time, summary });
            }
        }
        all.sort_by(|a, b| (b.time, &b.path).cmp(&(a.time, &a.path)));
        Ok(all)
    }

    /// What will become of a file.
    pub fn keeping(&self, path: &Path) -> Keeping {
        let has = |kind| self.receipt(kind, path).is_some_and(|receipt| exists(&receipt));
        match (has(KEPT), has(RECENT)) {
            (true, _) => Keeping::Kept,
            (_, true) => Keeping::Recent,
            _ => Keeping::NotOurs,
        }
    }

    /// Keeps one of the game's own files for good, or makes it a recent one again.
    pub fn set_kept(&self, path: &Path, is_kept: bool) -> io::Result<()> {
        let [from, to] = if is_kept { [RECENT, KEPT] } else { [KEPT, RECENT] };
        let ends = self.receipt(from, path).zip(self.receipt(to, path));
        ends.map_or(Ok(()), |(from, to)| disk::rename(&from, &to))
    }

    /// Deletes a file in the store, whoever put it there.
    pub fn delete(&self, path: &Path) -> io::Result<()> {
        disk::remove(path)?;
        let receipts = [RECENT, KEPT].into_iter().filter_map(|kind| self.receipt(kind, path));
        receipts.filter(|receipt| exists(receipt)).try_for_each(disk::remove)
    }

    /// Whether a file is in the store.
    pub fn has(&self, path: &Path) -> bool {
        path.parent() == Some(&self.0) && exists(path)
    }

    fn receipt(&self, kind: &str, path: &Path) -> Option<PathBuf> {
        let name = path.file_name().filter(|_| path.parent() == Some(&self.0))?;
        Some(self.0.join(kind).join(name))
    }

    /// It deletes nothing unless that can make enough room.
    fn write_making_room(&self, path: &Path, bytes: &[u8], newest: &str) -> io::Result<()> {
        let mut outcome = disk::write(path, bytes);
        if outcome.as_ref().is_err_and(disk::is_full_of_our_own) {
            let mut old = self.recent(newest)?;
            old.retain(|recent| !recent.path.ends_with(newest));
            let room: usize = old.iter().flat_map(|it| contents(&it.path)).map(|it| it.len()).sum();
            while let Some(oldest) = old.pop().filter(|_| outcome.is_err() && room >= bytes.len()) {
                oldest.remove()?;
                outcome = disk::write(path, bytes);
            }
        }
        outcome
    }

    /// The latest first.
    fn recent(&self, newest: &str) -> io::Result<Vec<Recent>> {
        let read = |receipt: PathBuf| {
            // Anything else is a receipt that another copy of the game is still writing.
            receipt.extension().filter(|extension| *extension == "pong")?;
            let text = String::from_utf8(contents(&receipt).ok()?).ok()?;
            let (time, hash) = text.split_once(' ')?;
            let path = self.0.join(receipt.file_name()?);
            // Whatever the clock says, this one is the latest.
            let rank = (path.ends_with(newest), time.parse::<i64>().ok()?);
            if !exists(&path) {
                return disk::remove(receipt).ok().and(None);
            }
            let is_recent = self.keeping(&path) == Keeping::Recent;
            is_recent.then_some(Recent { rank, path, receipt, hash: hash.parse().ok()? })
        };
        let mut recent: Vec<_> =
            disk::files_in(&self.0.join(RECENT))?.into_iter().filter_map(read).collect();
        recent.sort_by(|a, b| b.cmp(a));
        Ok(recent)
    }
}

/// A file that the game has saved, and may remove.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Recent {
    rank: (bool, i64),
    path: PathBuf,
    receipt: PathBuf,
    hash: u64,
}

impl Recent {
    fn remove(self) -> io::Result<()> {
        // If another copy of the game has just removed or kept it, this fails.
        let is_ours = disk::remove(self.receipt).is_ok()
            && contents(&self.path).is_ok_and(|bytes| hash(&bytes) == self.hash);
        if is_ours { disk::remove(self.path) } else { Ok(()) }
    }
}

fn exists(path: &Path) -> bool {
    disk::exists(path).unwrap_or(false)
}

fn contents(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    disk::open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
