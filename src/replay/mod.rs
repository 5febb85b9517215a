//! Recording a match, keeping it in a file, and playing it back. Nothing here draws.
//!
#![doc = include_str!("../../docs/replays.md")]

mod data;
mod error;
mod file;
mod keyframes;
mod limits;
mod migration;
mod playback;
mod recorder;
mod set_aside;
mod short_map;
mod steering;

use bevy::prelude::*;

pub(crate) use self::data::RecordedBy;
#[cfg(feature = "online")]
pub(crate) use self::limits::{MAX_IMPACTS, MAX_SUMMARY_BYTES, MAX_TICKS, check_plan};
#[cfg(feature = "desktop")]
pub(crate) use self::set_aside::make_way_for;
pub use self::{
    data::{MatchKind, Point, Replay, Summary},
    error::ReplayError,
    playback::{Difference, Playback},
    recorder::Recorder,
};
use crate::{
    game::PongSystems,
    state::{SaveApp, TickSystems},
};

/// Records each match while there is a [`Recorder`], and lets a [`Replay`] be played.
///
/// Add it after `PongPlugin`.
pub struct ReplayPlugin;

impl Plugin for ReplayPlugin {
    fn build(&self, app: &mut App) {
        use {playback::*, recorder::*};

        app.add_plugins((limits::plugin, set_aside::plugin))
            .register_type::<(Recorder, Playback)>()
            .leave_unsaved::<RecordedBy>()
            .leave_unsaved::<Recorder>()
            .leave_unsaved::<Playback>()
            .add_observer(start_afresh)
            .add_observer(go_back)
            .add_observer(stop_playing)
            .configure_sets(FixedUpdate, TickSystems.run_if(has_more_to_play))
            .add_systems(
                FixedUpdate,
                (
                    (
                        follow_keyframe.run_if(is_at_a_keyframe),
                        note_keyframe.run_if(wants_a_keyframe),
                    )
                        .chain()
                        .before(TickSystems),
                    (steer_as_recorded, note_steering)
                        .chain()
                        .after(PongSystems::Serve)
                        .before(PongSystems::Input)
                        .in_set(TickSystems),
                ),
            );
    }
}
