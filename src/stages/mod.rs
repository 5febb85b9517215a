//! Matches described in TOML, and the ones that come with the game.
//!
#![doc = include_str!("../../docs/stages.md")]

mod bodies;
mod file;
mod values;

use std::path::Path;

#[cfg(feature = "desktop")]
pub(crate) use self::file::{UNTITLED, has_a_stages_key};
pub use self::file::{parse, parse_with};
use crate::{
    controls::{Catalog, MatchPlan},
    scene::{SceneError, reader::read_file},
};

/// A stage that comes with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    stem: &'static str,
    text: &'static str,
}

macro_rules! ladder {
    ($($stem:literal),*) => {
        [$(BuiltIn { stem: $stem, text: include_str!(concat!("../../assets/stages/", $stem, ".toml")) }),*]
    };
}

/// The stages that open one another, from the easiest.
pub const LADDER: [BuiltIn; 12] = ladder![
    "01-warm-up",
    "02-dig",
    "03-traffic",
    "04-pinball",
    "05-well",
    "06-shove",
    "07-banana",
    "08-crosswind",
    "09-keyhole",
    "10-juggler",
    "11-doubles",
    "12-machine"
];

/// The endless rally.
pub const SURVIVAL: BuiltIn =
    BuiltIn { stem: "survival", text: include_str!("../../assets/survival.toml") };

impl BuiltIn {
    /// Its file's name, less the number and the ending.
    pub fn name(self) -> &'static str {
        self.stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-')
    }

    /// The match, with a person on the left.
    pub fn plan(self) -> MatchPlan {
        let mut plan = parse(self.text).expect("the built-in stages are tested");
        plan.stage.name = Some(self.name().into());
        plan
    }
}

/// The built-in stage that has this name, title or number or, if there is none, the file at this path.
pub fn open(name_or_path: &Path, catalog: &Catalog) -> Result<MatchPlan, SceneError> {
    let all = || LADDER.into_iter().chain([SURVIVAL]);
    let word = name_or_path.to_str().unwrap_or_default();
    let numbered =
        word.parse().ok().and_then(|number: usize| LADDER.get(number.checked_sub(1)?).copied());
    let plain = |words: &str| words.to_lowercase().replace(' ', "-");
    let is_called = |stage: &BuiltIn| {
        [stage.name(), stage.stem, &plain(&stage.plan().stage.title)].contains(&&*plain(word))
    };
    match numbered.or_else(|| all().find(is_called)) {
        Some(stage) => Ok(stage.plan()),
        None => parse_with(
            &read_file(name_or_path, &all().map(BuiltIn::name).collect::<Vec<_>>())?,
            catalog,
        ),
    }
}
