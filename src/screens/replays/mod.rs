//! Replays as a player meets them: saved as they are played, listed, and watched.

mod actions;
mod controls;
mod listing;
mod saving;
mod slow_motion;
mod viewer;

use bevy::prelude::*;

pub(super) use self::{
    listing::{Listing, PAGE, describe},
    saving::{Recording, save},
    slow_motion::start_slow_motion,
    viewer::{Clip, open_replay, watch, watch_again},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        saving::plugin,
        listing::plugin,
        slow_motion::plugin,
        viewer::plugin,
        controls::plugin,
    ));
}
