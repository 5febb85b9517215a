//! Opening and saving a person's own files: scenes, replays and CSV.
//!
//! The system's dialog asks where. A Linux desktop may have none, and a gamepad cannot work it, so there is
//! also a page of the game's own. A browser has its own picker, and saves by downloading.

mod page;
mod request;
#[cfg(not(target_family = "wasm"))]
mod system;

use bevy::prelude::*;

pub(super) use self::request::{FileChosen, FileToSave, ask_to_open};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(page::plugin);
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(system::plugin);
}
