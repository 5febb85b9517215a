//! What two programs have to agree on before they can play.

use std::{fmt, hash::Hasher};

use super::wire::VERSION;
use crate::{
    controls::Catalog,
    definition::Game,
    state::Snapshot,
    text::{printable, shortened},
};

/// A server compares these as text, so a relay serves any game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    name: &'static str,
    version: String,
    /// Of the names of its saved types, twists, opponents and props.
    parts: u32,
}

impl Identity {
    /// Of a game, as this version of the library plays it.
    pub fn of(game: &Game) -> Self {
        let (mut hasher, mut app) = (fnv::FnvHasher::default(), game.app());
        let (catalog, saved) = (Catalog::of(app.world()), Snapshot::take(app.world_mut()).parts);
        let listed =
            catalog.twists.0.iter().copied().chain(catalog.opponents.words()).map(|[name, _]| name);
        let names = saved
            .iter()
            .map(|part| &*part.name)
            .chain(listed.chain(catalog.props.keys().map(|key| key.name)).map(|name| name as &str));
        names.for_each(|name| hasher.write(format!("{name} ").as_bytes()));
        let is_the_librarys = game.version == env!("CARGO_PKG_VERSION");
        let version =
            if is_the_librarys { VERSION.into() } else { format!("{}/{VERSION}", game.version) };
        Self { name: game.name, version, parts: hasher.finish() as u32 }
    }

    /// How a host differs, from the text of its identity.
    pub(super) fn difference(&self, hosts: &str) -> String {
        let (Self { name, version, .. }, hosts) = (self, printable(&shortened(hosts)));
        // Version 0.2.0 gives only its version.
        let (their_name, their_version) = match hosts.split(' ').collect::<Vec<_>>()[..] {
            [name, version, _] => (name, version),
            _ => ("pong", &*hosts),
        };
        if their_name != *name {
            format!("the host is playing {their_name}, and this is {name}. Both need the same game")
        } else if their_version != version {
            format!(
                "the host has version {their_version} of {name}, and this is version {version}. Both need the same"
            )
        } else {
            format!(
                "the host's {name} has other saved types, twists, opponents or props than this one. Both need the same build"
            )
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {:08x}", self.name, self.version, self.parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_host_calls_itself_is_only_text() {
        let words = Identity::of(&Game::default()).difference("9.9\x1b[2J");
        assert!(
            words.contains(r"version 9.9\u{1b}[2J of pong") && words.contains(VERSION),
            "{words}"
        );
    }
}
