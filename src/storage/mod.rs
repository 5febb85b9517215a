//! What the game keeps from one launch to the next.

mod atomic;
mod records;
mod settings;

pub(crate) use self::settings::{Binding, reserved_for};
pub use self::{
    records::{Feat, Mark, Records, RecordsError, RecordsFile, Sheet, Tally},
    settings::{Settings, SettingsError, SettingsFile, Whole},
};
