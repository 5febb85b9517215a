//! A body that slides to a stop.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

/// Adds the key `drag`.
pub fn plugin(app: &mut App) {
    let key =
        PropKey { name: "drag", expects: "a number from 0 to 10000", is_loose: true, ..default() };
    app.register_type::<Drag>()
        .save_component::<Drag>("stage_drag")
        .add_prop_with(key, |drag, _| (0.0..=10_000.0).contains(&drag).then_some(Drag(drag)))
        .add_force(slow_down);
}

/// Takes this many pixels a second off a body's speed, each second, until it stops.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Drag(pub f32);

fn slow_down(mut bodies: Populated<(&Drag, &mut Velocity)>) {
    for (drag, mut velocity) in bodies.iter_mut() {
        velocity.0 = velocity.move_towards(Vec2::ZERO, drag.0 * TICK);
    }
}
