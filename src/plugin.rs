//! The five systems in order. A tick is [`input`], then [`movement`], [`collision`] and [`wall_bounce`]
//! once for each contact, then [`movement`] to the end of the tick, and then [`scoring`].

use bevy::prelude::*;

use crate::{
    controls,
    game::{self, PongSystems, any_ball_is_out, input, scoring},
    physics::{
        self, Pass, PassSystems, PhysicsSystems, collision, find_contacts, has_contact, movement,
        run_passes, wall_bounce,
    },
    state::{self, TickSystems, count_tick},
};

/// A plain match, with no window. It includes [`PhysicsPlugin`]. Keys steer if the app also has
/// Bevy's `InputPlugin`, which this never adds.
pub struct PongPlugin;

impl Plugin for PongPlugin {
    fn build(&self, app: &mut App) {
        use {PhysicsSystems::*, PongSystems::*};

        if !app.is_plugin_added::<PhysicsPlugin>() {
            app.add_plugins(PhysicsPlugin);
        }
        // The other sets are for the computer, the serve and whatever changes velocities.
        let tick = (Controls, Serve, Input, Gravity, Forces, Passes, Scoring).chain();
        app.add_plugins((game::plugin, controls::plugin))
            .configure_sets(FixedUpdate, tick.after(count_tick).in_set(TickSystems))
            .add_systems(FixedUpdate, input.in_set(Input))
            .add_systems(FixedUpdate, scoring.run_if(any_ball_is_out).in_set(Scoring));
    }
}

/// Moves and collides every entity that has a `Collider`, 120 times a second.
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        // `run_passes` runs the schedule `Pass` for each contact, in the order that they happen.
        let tick = (find_contacts, run_passes.run_if(has_contact), movement).chain();
        let pass = (movement, collision, wall_bounce).chain();
        app.add_plugins((state::plugin, physics::plugin))
            .add_systems(FixedUpdate, tick.in_set(PhysicsSystems::Passes))
            .add_systems(Pass, pass.in_set(PassSystems::Resolve));
    }
}
