//! Frames with exactly one tick in each.

use bevy::{app::MainScheduleOrder, prelude::*, time::TimeUpdateStrategy};

pub(super) fn run_frames(app: &mut App, count: u32) {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let world = app.world_mut();
    let frame = world.resource::<MainScheduleOrder>().labels.clone();
    for _ in 0..count {
        let mut time = world.resource_mut::<Time<Virtual>>();
        let (speed, paused) = (time.relative_speed_f64(), time.is_paused());
        time.set_relative_speed_f64(1.0);
        time.unpause();
        for (index, &label) in frame.iter().enumerate() {
            _ = world.try_run_schedule(label);
            if index == 0 {
                let mut time = world.resource_mut::<Time<Virtual>>();
                time.set_relative_speed_f64(speed);
                if paused {
                    time.pause();
                }
            }
        }
        world.clear_trackers();
    }
}
