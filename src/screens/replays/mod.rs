//! Replays as a player meets them: saved as they are played, listed, and watched.

mod actions;
mod controls;
mod encore;
mod listing;
mod saving;
mod viewer;

use bevy::prelude::*;

pub(super) use self::{
    listing::{Listing, PAGE, describe},
    saving::Take,
    viewer::{Clip, open_file, watch, watch_again},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        saving::plugin,
        listing::plugin,
        encore::plugin,
        viewer::plugin,
        controls::plugin,
    ));
}
