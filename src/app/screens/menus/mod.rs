//! The menus. Each file is one of them: it spawns its rows, and each row has its own observer.

mod confetti;
mod doubles;
mod keys;
mod options;
mod pause;
mod preview;
mod records;
mod result;
mod seats;
mod settings;
mod stages;
mod title;

use bevy::prelude::*;

#[cfg(feature = "online")]
pub(super) use self::options::{add_match_options, add_watchers};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((title::plugin, options::plugin, stages::plugin, records::plugin))
        .add_plugins((settings::plugin, keys::plugin, pause::plugin, result::plugin))
        .add_plugins((doubles::plugin, seats::plugin, preview::plugin, confetti::plugin));
}
