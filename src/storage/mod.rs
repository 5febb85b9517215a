//! What the game keeps from one launch to the next.

mod atomic;
mod settings;

pub(crate) use self::settings::{Binding, reserved_for};
pub use self::settings::{Settings, SettingsError, SettingsFile, Whole};
