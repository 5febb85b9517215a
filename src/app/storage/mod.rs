//! What the game keeps from one launch to the next.

pub(crate) mod disk;
mod records;
mod replays;
mod scenes;
mod settings;
#[cfg(feature = "online")]
pub(crate) mod tickets;

#[cfg(feature = "desktop")]
pub(crate) use self::settings::{Binding, reserved_for};
pub use self::{
    records::{Feat, Mark, Records, RecordsError, RecordsFile, Sheet, Tally},
    replays::{Keeping, ReplayStore, StoredReplay},
    scenes::rewrite_scene,
    settings::{Bounded, MatchType, Settings, SettingsError, SettingsFile},
};
