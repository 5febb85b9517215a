//! The game's clock: 120 ticks a second.

use std::time::Duration;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_duration(TIMESTEP))
        .init_resource::<TickCount>()
        .register_type::<TickCount>()
        .edit_schedule(FixedUpdate, |tick| _ = tick.set_executor(SingleThreadedExecutor::new()))
        .add_systems(FixedUpdate, count_tick.in_set(TickSystems))
        .add_systems(
            RunFixedMainLoop,
            check_timestep.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        );
}

/// How many ticks make a second of game time.
pub const TICKS_PER_SECOND: u32 = 120;

/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub(super) const TIMESTEP: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// The whole number of ticks nearest to a time in seconds.
pub fn ticks(seconds: f32) -> u32 {
    // The cast rounds down.
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

/// So many ticks, as minutes and seconds.
pub(crate) fn clock(ticks: impl Into<u64>) -> String {
    let seconds = ticks.into() / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The whole of a tick, in `FixedUpdate`: every other set of this crate is inside it.
///
/// Give it a run condition to stop the game, and nothing in it moves or counts down.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TickSystems;

/// The ticks begun since the match or scene started.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub struct TickCount(pub u64);

pub(crate) fn count_tick(mut count: ResMut<TickCount>) {
    count.0 += 1;
}

fn check_timestep(time: Res<Time<Fixed>>) -> Result {
    // Other ways of writing 120 Hz round differently.
    if time.timestep().abs_diff(TIMESTEP) < Duration::from_micros(1) {
        return Ok(());
    }
    let hertz = 1.0 / time.timestep().as_secs_f32();
    Err(format!(
        "Time<Fixed> is set to {hertz:.1} Hz, but a tick is always 1/{TICKS_PER_SECOND} s, so the \
         game would run at the wrong speed. Leave Time<Fixed> as it is. To change the game's \
         speed, use Time<Virtual>::set_relative_speed"
    )
    .into())
}
