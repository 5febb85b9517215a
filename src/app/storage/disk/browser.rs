//! Files in a browser's `localStorage`: the key is the path, and each character of the value a byte.

use std::{
    convert::Infallible,
    io::{self, BufRead, Cursor},
    path::{Path, PathBuf},
};

use jiff::{
    Timestamp,
    tz::{Offset, TimeZone},
};
use web_sys::Storage;

fn storage() -> io::Result<Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(blocked)
}

fn blocked() -> io::Error {
    io::Error::other("the browser blocks this page's storage")
}

fn get(path: &Path) -> io::Result<Option<String>> {
    storage()?.get_item(&path.to_string_lossy()).map_err(|_| blocked())
}

pub fn config_folder(game: &str) -> Option<PathBuf> {
    Some(game.into())
}

pub fn data_folder(game: &str) -> Option<PathBuf> {
    config_folder(game)
}

/// A download has only a name.
pub fn folder_to_offer(_: Option<&Path>) -> PathBuf {
    PathBuf::new()
}

/// A download's name, with a dash for each character that some system keeps for itself.
pub fn typed_path(text: &str) -> PathBuf {
    text.trim().replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-").into()
}

/// As it is at that time.
pub fn time_zone(time: Timestamp) -> TimeZone {
    let minutes_behind =
        js_sys::Date::new(&(time.as_millisecond() as f64).into()).get_timezone_offset();
    TimeZone::fixed(Offset::from_seconds(-60 * minutes_behind as i32).unwrap_or(Offset::UTC))
}

pub fn exists(path: &Path) -> io::Result<bool> {
    get(path).map(|value| value.is_some())
}

pub fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    let bytes: Result<Vec<_>, _> =
        get(path)?.ok_or(io::ErrorKind::NotFound)?.chars().map(u8::try_from).collect();
    bytes.map(Cursor::new).map_err(|_| io::Error::other("it was not stored by this game"))
}

/// A value that does not fit leaves the old one as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let value: String = bytes.iter().copied().map(char::from).collect();
    let outcome = storage()?.set_item(&path.to_string_lossy(), &value);
    let full = "the browser's storage for this page is full";
    outcome.map_err(|_| io::Error::new(io::ErrorKind::StorageFull, full))
}

/// Whether deleting the game's own files would help.
pub fn is_full_of_our_own(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::StorageFull
}

pub fn remove(path: impl AsRef<Path>) -> io::Result<()> {
    storage()?.remove_item(&path.as_ref().to_string_lossy()).map_err(|_| blocked())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, io::read_to_string(open(from)?)?.as_bytes()).and_then(|()| remove(from))
}

pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let storage = storage()?;
    let keys = (0..storage.length().map_err(|_| blocked())?)
        .filter_map(|index| storage.key(index).ok()?);
    Ok(keys.map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect())
}

pub fn written_at(_: &Path) -> Option<i64> {
    None
}

/// A browser has no file locks. A tab reads and writes within one task, so two would have to do so in the
/// same millisecond.
pub fn lock(_: &Path) -> io::Result<Option<Lock>> {
    Ok(Some(Lock))
}

pub struct Lock;

/// With no threads, a job is done as it is started.
pub struct Job<T>(T);

pub fn start_job<T>(work: impl FnOnce() -> T) -> Job<T> {
    Job(work())
}

impl<T> Job<T> {
    pub fn is_finished(&self) -> bool {
        true
    }

    pub fn join(self) -> Result<T, Infallible> {
        Ok(self.0)
    }
}
