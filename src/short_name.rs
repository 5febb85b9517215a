//! The name of a twist, an opponent, a prop or a game.

use std::{fmt, str::FromStr};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

const MAX_LENGTH: usize = 24;

/// A word that is safe on a command line, in a file, on a screen and as a folder's name.
///
/// It is stored in place, so it is `Copy`, and one from a stranger's file or message costs nothing.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[reflect(opaque, Debug)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct ShortName([u8; MAX_LENGTH]);

/// Why a text is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{RULE}")]
pub struct NameError;

const RULE: &str = "a name has 1 to 24 of a-z, 0-9, - and _, and begins with a letter";

impl ShortName {
    /// For a name in the source. It panics if that is not one.
    #[track_caller]
    pub const fn new(text: &str) -> Self {
        Self::parse(text).expect(RULE)
    }

    const fn parse(text: &str) -> Option<Self> {
        let (text, mut bytes, mut place) = (text.as_bytes(), [0; MAX_LENGTH], 0);
        if text.is_empty() || text.len() > MAX_LENGTH || !text[0].is_ascii_lowercase() {
            return None;
        }
        while place < text.len() {
            if !matches!(text[place], b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_') {
                return None;
            }
            bytes[place] = text[place];
            place += 1;
        }
        Some(Self(bytes))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

/// In any case, as people type it.
impl FromStr for ShortName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Self::parse(&text.to_ascii_lowercase()).ok_or(NameError)
    }
}

impl TryFrom<String> for ShortName {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        text.parse()
    }
}

impl From<ShortName> for String {
    fn from(name: ShortName) -> Self {
        name.as_str().into()
    }
}

impl fmt::Debug for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
