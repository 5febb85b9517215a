//! Files in the platform's usual folders.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
};

pub use std::fs::{exists, remove_file as remove};
#[cfg(feature = "desktop")]
pub use std::thread::{JoinHandle as Job, spawn as start_job};

use jiff::{Timestamp, tz::TimeZone};

use super::atomic;

/// One folder in place of the platform's two. Windows has no other way to move them.
fn own_home() -> Option<PathBuf> {
    std::env::var_os("PONG_HOME").filter(|path| !path.is_empty()).map(PathBuf::from)
}

pub fn config_folder(game: &str) -> Option<PathBuf> {
    own_home().or_else(dirs::config_dir).map(|folder| folder.join(game))
}

pub fn data_folder(game: &str) -> Option<PathBuf> {
    own_home().or_else(dirs::data_dir).map(|folder| folder.join(game))
}

/// Where to open and save a person's own files: beside one of them, or else among their documents.
#[cfg(feature = "desktop")]
pub fn folder_to_offer(file: Option<&Path>) -> PathBuf {
    let beside = file.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.into()));
    beside.or_else(dirs::document_dir).or_else(dirs::home_dir).unwrap_or_default()
}

/// A path as people type or paste one: perhaps in quotes, and perhaps from `~`.
#[cfg(feature = "desktop")]
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    text.strip_prefix("~/")
        .zip(dirs::home_dir())
        .map_or(text.into(), |(rest, home)| home.join(rest))
}

/// A full disk is full of other things, and no reason to delete a replay.
pub fn is_full_of_our_own(_: &io::Error) -> bool {
    false
}

pub fn time_zone(_: Timestamp) -> TimeZone {
    TimeZone::system()
}

pub fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    File::open(path).map(BufReader::new)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map(fs::create_dir_all).transpose()?;
    fs::rename(from, to)
}

pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.try_exists()? {
        return Ok(Vec::new());
    }
    let paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

/// In seconds from 1970.
pub fn written_at(path: &Path) -> Option<i64> {
    Some(path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs() as i64)
}

/// Locks a file against other copies of the game. `None` if one still holds it after a second.
///
/// The lock is on a file of its own, since each write replaces the one at `path`. The system lets it go
/// if the game dies, and a copy that has been suspended holds this one up for only a second.
pub fn lock(path: &Path) -> io::Result<Option<File>> {
    let path = atomic::destination(path)?.with_added_extension("lock");
    let file = File::options().create(true).write(true).truncate(false).open(path)?;
    for _ in 0..200 {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Ok(None)
}
