//! A player's secret, and the names that follow from it: their own, and that of a room that they host.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Crockford's 32 characters, which leave out I, L, O and U.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 10;

/// A player's secret. Only a server ever sees it, and only with it can their seat be taken back.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pass([u64; 2]);

/// What others know a player by. It does not give away their pass.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerId(pub u64);

impl Pass {
    pub(crate) fn random() -> Result<Self, getrandom::Error> {
        Ok(Self([getrandom::u64()?, getrandom::u64()?]))
    }

    /// What others know its owner by.
    pub fn id(self) -> PlayerId {
        PlayerId(u64::from_le_bytes(self.hash("pong player")))
    }

    /// The code of the room that its owner hosts. So a server that has forgotten a room can still tell its host from anyone else who has the link.
    pub fn code(self) -> Code {
        Code(self.hash("pong room").map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
    }

    fn hash<const N: usize>(self, purpose: &str) -> [u8; N] {
        let hash = blake3::derive_key(purpose, self.0.map(u64::to_le_bytes).as_flattened());
        std::array::from_fn(|place| hash[place])
    }
}

/// A room's secret name: fifty bits, written as two groups of five characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code([u8; LENGTH]);

impl Code {
    /// Reads one in either case, with or without its dash, and with O for 0 and I or L for 1.
    pub fn parse(text: &str) -> Option<Self> {
        let read = |byte: u8| match byte.to_ascii_uppercase() {
            b'O' => Some(b'0'),
            b'I' | b'L' => Some(b'1'),
            other => ALPHABET.contains(&other).then_some(other),
        };
        let characters = text.bytes().filter(|&byte| byte != b'-').map(read);
        characters.collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (first, second) = self.0.split_at(LENGTH / 2);
        write!(f, "{}-{}", first.escape_ascii(), second.escape_ascii())
    }
}
