//! Reading the keys of a TOML file, with errors that name the line, the body, the key and the cause.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read},
    path::Path,
};

use bevy::math::DVec2;
use serde::{Deserialize, de::IntoDeserializer};
use toml::{
    Spanned, Value,
    de::{DeTable, DeValue},
};

use super::bulk;
use crate::text::{explain_toml, line_at, printable, shortened};

const MAX_MEGABYTES: u64 = 64;

/// Why a scene or a stage could not be read.
#[derive(Debug, thiserror::Error)]
pub enum SceneError {
    /// The file could not be opened, or is not UTF-8 text.
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    /// It is neither a file nor one of these.
    #[error("no such file, and the built-in ones are {0}")]
    Unknown(String),
    /// The file is past the size limit.
    #[error("the file is larger than the limit of {MAX_MEGABYTES} MB")]
    TooLarge,
    /// A scene has no bodies.
    #[error("the scene has no [[body]] table")]
    Empty,
    /// A stage has no keys.
    #[error("the file has nothing in it")]
    Blank,
    /// Something in it is wrong.
    #[error("line {line}: {cause}")]
    Invalid {
        /// Counting from 1.
        line: usize,
        /// The body, the key and what is wrong with it.
        cause: String,
    },
}

/// The text of a file. If there is none, the error offers the `built_in` names.
pub(crate) fn read_file(path: &Path, built_in: &[&str]) -> Result<String, SceneError> {
    if !path.try_exists()? {
        return Err(SceneError::Unknown(built_in.join(", ")));
    }
    read_text(File::open(path)?)
}

pub(crate) fn read_text(file: impl Read) -> Result<String, SceneError> {
    let mut file = file.take(MAX_MEGABYTES * 1_000_000 + 1);
    let text = crate::text::read_text(&mut file);
    if file.limit() == 0 { Err(SceneError::TooLarge) } else { Ok(text?) }
}

/// What a kind of value is called, and how to get one.
pub(crate) type Kind<T> = (&'static str, fn(&Value) -> Option<T>);

pub(crate) const TEXT: Kind<String> = ("text in quotes", |value| value.as_str().map(String::from));
pub(crate) const SWITCH: Kind<bool> = ("true or false", Value::as_bool);
pub(crate) const NUMBER: Kind<f64> = ("a number", number);
pub(crate) const PAIR: Kind<DVec2> =
    ("two numbers, as [x, y]", |value| match value.as_array()?.as_slice() {
        [x, y] => Some(DVec2::new(number(x)?, number(y)?)),
        _ => None,
    });

pub(crate) fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

/// The keys at the top of a file, or those of one body.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    text: &'a str,
    entries: &'a DeTable<'a>,
    start: usize,
    /// Counting from 0.
    body: Option<usize>,
}

impl<'a> Table<'a> {
    /// Parses a text, and has `read` make something of its top table.
    pub fn read<T>(
        text: &str,
        read: impl FnOnce(Table) -> Result<T, SceneError>,
    ) -> Result<T, SceneError> {
        bulk::check(text).map_err(|(offset, cause)| invalid(text, offset, &cause))?;
        let entries = DeTable::parse(text).map_err(|error| {
            let (line, cause) = explain_toml(text, &error);
            SceneError::Invalid { line, cause }
        })?;
        read(Table { text, entries: entries.get_ref(), start: 0, body: None })
    }

    /// Refuses any key but these.
    pub fn allow(self, keys: &[&str]) -> Result<(), SceneError> {
        let unknown = self.entries.keys().filter(|key| !keys.contains(&&**key.get_ref()));
        unknown.min_by_key(|key| key.span().start).map_or(Ok(()), |key| {
            let (name, keys) = (shortened(key.get_ref()), keys.join("`, `"));
            let cause = format!("unknown field `{name}`, expected one of `{keys}`");
            Err(self.invalid(key.span().start, &cause))
        })
    }

    pub fn is_empty(self) -> bool {
        self.entries.is_empty()
    }

    pub fn has(self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    /// The value of a key, if it is there.
    pub fn get<T>(self, key: &str, (expected, get): Kind<T>) -> Result<Option<T>, SceneError> {
        self.get_as(key, expected, get)
    }

    /// The same, for a kind of value that depends on the game.
    pub fn get_as<T>(
        self,
        key: &str,
        expected: &str,
        get: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, SceneError> {
        let Some(entry) = self.entries.get(key) else { return Ok(None) };
        let value = Value::deserialize(entry.clone().into_deserializer()).map_err(|error| {
            self.refuse(key, format!("cannot be read: {}", shortened(error.message())))
        })?;
        get(&value).map(Some).ok_or_else(|| {
            self.refuse(
                key,
                format!("must be {expected}, but is {}", shortened(&value.to_string())),
            )
        })
    }

    /// The `[[body]]` tables.
    pub fn bodies(self) -> Result<Vec<Self>, SceneError> {
        let Some(list) = self.entries.get("body") else { return Ok(Vec::new()) };
        let table = |(index, entry): (usize, &'a Spanned<DeValue<'a>>)| {
            let (entries, start) = (entry.get_ref().as_table()?, entry.span().start);
            Some(Self { entries, start, body: Some(index), ..self })
        };
        let tables = list.get_ref().as_array();
        tables
            .and_then(|tables| tables.iter().enumerate().map(table).collect())
            .ok_or_else(|| self.refuse("body", "must be [[body]] tables, with two brackets"))
    }

    /// An error about a key, on its line or else on the table's. `cause` goes on from its name.
    pub fn refuse(self, key: &str, cause: impl Display) -> SceneError {
        let offset = self.entries.get(key).map_or(self.start, |value| value.span().start);
        self.invalid(offset, &format!("`{key}` {cause}"))
    }

    fn invalid(self, offset: usize, cause: &str) -> SceneError {
        let name = self.entries.get("name").and_then(|name| name.get_ref().as_str());
        let name = name.map(|name| format!(" (\"{}\")", shortened(name))).unwrap_or_default();
        let owner = self.body.map(|index| format!("body {}{name}: ", index + 1));
        invalid(self.text, offset, &(owner.unwrap_or_default() + cause))
    }
}

fn invalid(text: &str, offset: usize, cause: &str) -> SceneError {
    SceneError::Invalid { line: line_at(text, offset), cause: printable(cause) }
}
