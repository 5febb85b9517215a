//! Reading and writing the records, which another copy of the game may be doing too.
//!
//! A copy keeps only what it has to add. It takes a lock, reads the file as it then stands, adds to
//! that and writes it back. So no copy undoes another's results.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Feat, Records, Sheet};
use crate::{
    app::storage::disk,
    definition::Game,
    text::{explain_toml, read_text},
};

const VERSION: u32 = 1;
/// A full set of records takes about 1 kB.
const MAX_KILOBYTES: u64 = 1000;

/// A records file, and the results that are still to go into it.
#[derive(Debug)]
pub struct RecordsFile {
    path: PathBuf,
    unsaved: Vec<(Feat, bool)>,
}

/// Why records could not be read or written. The file is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum RecordsError {
    /// The file or its folder cannot be used.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file has a mistake in it.
    #[error("line {line}: {cause}")]
    Mistake {
        /// Counting from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// A later release wrote it.
    #[error("it is version {0}, from a newer game than this, which reads version {VERSION}")]
    Newer(u32),
    /// It is too large to be records.
    #[error("the file is larger than the limit of {MAX_KILOBYTES} kB")]
    TooLarge,
    /// Another copy of the game has kept the lock.
    #[error("another copy of the game is using it")]
    Busy,
}

/// All that a file of any version is sure to have.
#[derive(Deserialize)]
struct Header {
    version: std::num::NonZeroU32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    #[serde(default)]
    plain: Sheet,
    #[serde(default)]
    assisted: Sheet,
}

impl RecordsFile {
    /// A file that need not exist yet.
    pub fn new(path: PathBuf) -> Self {
        Self { path, unsaved: Vec::new() }
    }

    /// `records.toml` in the game's own part of the platform's folder for data.
    pub fn usual_path(game: &Game) -> Option<PathBuf> {
        disk::data_folder(game.name).map(|folder| folder.join("records.toml"))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Keeps a result until a [`sync`](Self::sync) succeeds.
    pub fn add(&mut self, feat: Feat, is_assisted: bool) {
        self.unsaved.push((feat, is_assisted));
    }

    /// Adds what is unsaved to the file, and returns all that is then in it.
    pub fn sync(&mut self) -> Result<Records, RecordsError> {
        if self.unsaved.is_empty() {
            return self.read();
        }
        let _lock = disk::lock(&self.path)?.ok_or(RecordsError::Busy)?;
        let mut records = self.read()?;
        self.unsaved.iter().for_each(|(feat, is_assisted)| records.add(feat, *is_assisted));
        let Records { plain, assisted } = records.clone();
        let text = toml::to_string(&Stored { version: VERSION, plain, assisted });
        disk::write(&self.path, text.map_err(io::Error::other)?.as_bytes())?;
        self.unsaved.clear();
        Ok(records)
    }

    fn read(&self) -> Result<Records, RecordsError> {
        if !disk::exists(&self.path)? {
            return Ok(default());
        }
        let mut file = disk::open(&self.path)?.take(MAX_KILOBYTES * 1000 + 1);
        let text = read_text(&mut file)?;
        if file.limit() == 0 {
            return Err(RecordsError::TooLarge);
        }
        if text.is_empty() {
            return Ok(default());
        }
        let version = parse::<Header>(&text)?.version.get();
        if version > VERSION {
            return Err(RecordsError::Newer(version));
        }
        let Stored { plain, assisted, .. } = parse(&text)?;
        Ok(Records { plain, assisted })
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, RecordsError> {
    toml::from_str(text).map_err(|error| {
        let (line, cause) = explain_toml(text, &error);
        RecordsError::Mistake { line, cause }
    })
}
