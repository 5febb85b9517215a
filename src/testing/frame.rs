//! Frames with exactly one tick in each, whatever the game's speed.

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
};

use crate::state::SaveApp;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Override>().leave_unsaved::<Override>().add_systems(
        First,
        (set_full_speed.before(TimeSystems), put_speed_back.after(TimeSystems)),
    );
}

#[derive(Resource, Default)]
struct Override {
    is_on: bool,
    /// The clock's own speed and whether it is paused, for the moment that it is overridden.
    own: Option<(f64, bool)>,
}

pub(super) fn run_frames(app: &mut App, count: u32) {
    *app.world_mut().resource_mut() = TimeUpdateStrategy::FixedTimesteps(1);
    app.world_mut().resource_mut::<Override>().is_on = true;
    (0..count).for_each(|_| app.update());
    app.world_mut().resource_mut::<Override>().is_on = false;
}

fn set_full_speed(mut clock: ResMut<Override>, mut time: ResMut<Time<Virtual>>) {
    if clock.is_on {
        clock.own = Some((time.relative_speed_f64(), time.is_paused()));
        time.set_relative_speed_f64(1.0);
        time.unpause();
    }
}

fn put_speed_back(mut clock: ResMut<Override>, mut time: ResMut<Time<Virtual>>) {
    if let Some((speed, paused)) = clock.own.take() {
        time.set_relative_speed_f64(speed);
        if paused {
            time.pause();
        }
    }
}
