//! What a player has achieved.

mod file;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::file::{RecordsError, RecordsFile};
use crate::{controls::Opponent, stages::LADDER};

/// Every result that is kept.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub struct Records {
    /// With no handicap, at full speed.
    pub plain: Sheet,
    /// With a handicap, or at a slower speed.
    pub assisted: Sheet,
}

/// The results of one kind of play.
#[derive(Reflect, Serialize, Deserialize, Clone, Debug, Default, PartialEq, Eq)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    /// The most returns of one ball, against any opponent.
    pub longest_rally: u32,
    /// The most returns in the survival rally.
    pub survival: u32,
    /// The stages that have been won, by name.
    pub stages: BTreeMap<String, Mark>,
    /// Ordinary matches against each level or bot.
    pub levels: BTreeMap<Opponent, Tally>,
}

/// How well a stage has been won.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// By any score.
    Won,
    /// Without losing a point.
    Clean,
}

/// Finished matches against one opponent.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[serde(default, deny_unknown_fields)]
pub struct Tally {
    /// The player's.
    pub wins: u32,
    /// The computer's.
    pub losses: u32,
}

/// One thing to add to the records.
#[derive(Reflect, Clone, Debug, PartialEq, Eq)]
pub enum Feat {
    /// A rally of this many returns.
    Rally(u32),
    /// A survival rally of this many.
    Survival(u32),
    /// The stage of this name has been won.
    Stage(String, Mark),
    /// An ordinary match has been won.
    Beat(Opponent),
    /// An ordinary match has been lost.
    LostTo(Opponent),
}

impl Records {
    /// Counts a match, or keeps a result if it is better than the one that stands.
    pub fn add(&mut self, feat: &Feat, is_assisted: bool) {
        let sheet = if is_assisted { &mut self.assisted } else { &mut self.plain };
        let count = |count: &mut u32| *count = count.saturating_add(1);
        match *feat {
            Feat::Rally(returns) => sheet.longest_rally = sheet.longest_rally.max(returns),
            Feat::Survival(returns) => sheet.survival = sheet.survival.max(returns),
            Feat::Stage(ref name, mark) => {
                let best = sheet.stages.entry(name.clone()).or_insert(mark);
                *best = mark.max(*best);
            }
            Feat::Beat(level) => count(&mut sheet.levels.entry(level).or_default().wins),
            Feat::LostTo(level) => count(&mut sheet.levels.entry(level).or_default().losses),
        }
    }

    /// Whether a result beats the best so far. An assisted one has to beat the plain ones too.
    pub fn is_new_best(&self, feat: &Feat, is_assisted: bool) -> bool {
        let beats = |sheet: &Sheet| match *feat {
            Feat::Rally(returns) => returns > sheet.longest_rally,
            Feat::Survival(returns) => returns > sheet.survival,
            Feat::Stage(ref name, mark) => Some(&mark) > sheet.stages.get(name),
            Feat::Beat(_) | Feat::LostTo(_) => false,
        };
        beats(&self.plain) && (!is_assisted || beats(&self.assisted))
    }

    /// A stage's best mark, and whether that took assistance.
    pub fn mark(&self, stage: &str) -> Option<(Mark, bool)> {
        let [plain, assisted] =
            [&self.plain, &self.assisted].map(|sheet| sheet.stages.get(stage).copied());
        plain.max(assisted).map(|best| (best, assisted > plain))
    }

    /// Whether the stage at a place in the ladder is the first, has been won, or follows one that has.
    pub fn is_open(&self, place: usize) -> bool {
        let is_won =
            |place: usize| LADDER.get(place).is_some_and(|stage| self.mark(stage.name()).is_some());
        place == 0 || is_won(place - 1) || is_won(place)
    }
}
