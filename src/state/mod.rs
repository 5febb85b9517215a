//! The clock, [`step`] to run a tick by itself, and [`Snapshot`] to keep the state and go back to it.
//!
#![doc = include_str!("../../docs/state.md")]

mod limits;
mod part;
mod registry;
mod restore;
mod snapshot;
mod spawn_order;
mod step;
mod tick;
mod turns;
mod warnings;

use bevy::prelude::*;

pub(crate) use self::{
    limits::Breach,
    part::{Part, Unreadable},
    registry::{leave_unrecorded, limits, save_where_found, saved_name},
    spawn_order::SpawnCounter,
    tick::{clock, count_tick},
    turns::add_in_turn,
};
pub use self::{
    part::Saved,
    registry::{SaveApp, unsaved},
    restore::{RestoreError, Restored},
    snapshot::Snapshot,
    spawn_order::SpawnOrder,
    step::{TickMessageApp, run_startup, step, step_while},
    tick::{TICK, TICKS_PER_SECOND, TickCount, TickSystems, ticks},
    warnings::Warnings,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((spawn_order::plugin, tick::plugin, warnings::plugin))
        .save_resource::<SpawnCounter>("spawn_counter")
        .save_resource::<TickCount>("tick_count")
        .leave_unsaved::<step::TickMessages>()
        .leave_unsaved::<Warnings>();
}

/// Starts the clock and the numbering of entities again, for a new match or scene.
pub(crate) fn restart(world: &mut World) {
    world.insert_resource(TickCount::default());
    spawn_order::restart_numbering(world);
}
