//! Asking a web page to open or save a file, which the game cannot do there by itself.

use bevy::prelude::*;

/// Triggered in a browser, where the page has to handle files.
#[derive(Event, Clone, Debug)]
pub enum FileRequest {
    /// Let the player choose a file, for `open_file`.
    Open,
    /// Give the player a file.
    Save {
        /// What to call it.
        name: String,
        /// The whole file.
        bytes: Vec<u8>,
    },
}
