//! Replays as a player meets them: saved as they are played, listed, and watched.

mod controls;
mod file_buttons;
mod listing;
mod saving;
mod slow_motion;
mod take_over;
mod viewer;

use bevy::prelude::*;

#[cfg(feature = "online")]
pub(super) use self::saving::save_now;
pub(super) use self::{
    saving::Recording,
    viewer::{Clip, go_back_to_the_end, read, watch, watch_again},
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
