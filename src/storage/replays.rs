//! The folder of replays: the latest fifty, those that are kept, and whatever people put there.
//!
//! For each file that the game has saved there is a receipt, in a hidden folder, with the file's
//! hash. Only a file that still matches a receipt in `.recent` is ever removed. Each change is one
//! rename, so two copies of the game need no lock.

use std::{
    fs,
    hash::Hasher,
    io,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use bevy::prelude::*;
use jiff::ZonedDateTime;

use super::atomic;
use crate::{
    game::Seed,
    replay::{Replay, Summary},
};

const MOST_RECENT: usize = 50;
const RECENT: &str = ".recent";
const KEPT: &str = ".kept";

/// A folder of replays, which need not exist yet.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(Resource)]
pub struct ReplayShelf(pub PathBuf);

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

/// A file on the shelf.
#[derive(Clone, Debug)]
pub struct Shelved {
    /// Where it is.
    pub path: PathBuf,
    /// When it was played or, failing that, written, in seconds from 1970.
    pub time: i64,
    /// What is in it, or why that cannot be told.
    pub summary: Result<Summary, String>,
}

impl ReplayShelf {
    /// `pong/replays` in the platform's folder for data.
    pub fn usual_path() -> Option<PathBuf> {
        dirs::data_dir().map(|folder| folder.join("pong").join("replays"))
    }

    /// A name for a match that starts now, and that time in seconds from 1970.
    pub fn name_for_now() -> (String, i64) {
        // Two copies of the game may start a match in the same second.
        let (now, chance) = (ZonedDateTime::now(), Seed::unpredictable().0 >> 40);
        let name = format!("{}-{chance:06x}.pong", now.strftime("%Y-%m-%d-%H%M%S"));
        (name, now.timestamp().as_second())
    }

    /// Writes a replay atomically, under a new name or one that it was saved under before, and
    /// removes any recent ones past the fiftieth.
    pub fn save(&self, name: &str, replay: &Replay) -> io::Result<()> {
        let (path, bytes) = (self.0.join(name), replay.to_bytes());
        let kind = if self.keeping(&path) == Keeping::Kept { KEPT } else { RECENT };
        atomic::write(&path, &bytes)?;
        let receipt = format!("{} {}", replay.summary().started.unwrap_or(0), hash(&bytes));
        atomic::write(&self.0.join(kind).join(name), receipt.as_bytes())?;
        if kind == RECENT { self.remove_old(name) } else { Ok(()) }
    }

    /// Every `.pong` file, the latest first.
    pub fn list(&self) -> io::Result<Vec<Shelved>> {
        let mut all = Vec::new();
        for path in files_in(&self.0)? {
            if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pong")) {
                let summary = Summary::open(&path).map_err(|error| error.to_string());
                let written =
                    || path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok();
                let played = summary.as_ref().ok().and_then(|it| it.started);
                let time = played.or_else(|| Some(written()?.as_secs() as i64)).unwrap_or(0);
                all.push(Shelved { path, time, summary });
            }
        }
        all.sort_by(|a, b| (b.time, &b.path).cmp(&(a.time, &a.path)));
        Ok(all)
    }

    /// What will become of a file.
    pub fn keeping(&self, path: &Path) -> Keeping {
        let has = |kind| self.receipt(kind, path).is_some_and(|receipt| receipt.exists());
        match (has(KEPT), has(RECENT)) {
            (true, _) => Keeping::Kept,
            (_, true) => Keeping::Recent,
            _ => Keeping::NotOurs,
        }
    }

    /// Keeps one of the game's own files for good, or makes it a recent one again.
    pub fn set_kept(&self, path: &Path, is_kept: bool) -> io::Result<()> {
        let [from, to] = if is_kept { [RECENT, KEPT] } else { [KEPT, RECENT] };
        fs::create_dir_all(self.0.join(to))?;
        let ends = self.receipt(from, path).zip(self.receipt(to, path));
        ends.map_or(Ok(()), |(from, to)| fs::rename(from, to))
    }

    fn receipt(&self, kind: &str, path: &Path) -> Option<PathBuf> {
        let name = path.file_name().filter(|_| path.parent() == Some(&self.0))?;
        Some(self.0.join(kind).join(name))
    }

    fn remove_old(&self, newest: &str) -> io::Result<()> {
        let read = |receipt: PathBuf| {
            let text = fs::read_to_string(&receipt).ok()?;
            let (time, hash) = text.split_once(' ')?;
            let path = self.0.join(receipt.file_name()?);
            // Whatever the clock says, this one is the latest.
            let rank = (path.ends_with(newest), time.parse::<i64>().ok()?);
            if !path.exists() {
                return fs::remove_file(receipt).ok().and(None);
            }
            let is_recent = self.keeping(&path) == Keeping::Recent;
            is_recent.then_some((rank, path, receipt, hash.parse::<u64>().ok()?))
        };
        let mut recent: Vec<_> =
            files_in(&self.0.join(RECENT))?.into_iter().filter_map(read).collect();
        recent.sort();
        for (_, path, receipt, known) in recent.into_iter().rev().skip(MOST_RECENT) {
            // If another copy of the game has just removed or kept it, this fails.
            if fs::remove_file(receipt).is_ok()
                && fs::read(&path).is_ok_and(|it| hash(&it) == known)
            {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.try_exists()? {
        return Ok(Vec::new());
    }
    let paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
