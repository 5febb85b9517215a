//! What only a web page can do for the game.

use bevy::prelude::*;

/// Triggered only in a browser.
#[derive(Event, Clone, Debug)]
#[cfg_attr(not(all(target_family = "wasm", feature = "online")), allow(dead_code))]
pub(crate) enum PageRequest {
    /// Let the player choose a file, for `open_file`.
    OpenFile,
    Download {
        name: String,
        bytes: std::sync::Arc<[u8]>,
    },
    /// Put this on the clipboard, which the browser may refuse.
    Copy(String),
}

/// A text is now on the clipboard.
#[derive(Event)]
#[cfg_attr(not(feature = "online"), allow(dead_code))]
pub(crate) struct Copied;
