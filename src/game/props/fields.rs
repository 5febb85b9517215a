//! Forces: wells, wind and drag.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    physics::{Collider, Ghost, Mass, Position, SpeedLimit, Velocity},
    state::{SpawnOrder, TICK},
};

/// Pulls what has a `Mass` towards the entity's centre, from anywhere in the ellipse that fills its
/// `Collider`. This is the pull half way out, in pixels a second, each second. A negative one repels.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Ghost)]
pub struct Well(pub f32);

/// Pushes what has a `Mass` and its centre in the entity's `Collider`, by this many pixels a second,
/// each second.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Ghost)]
pub struct Wind(pub Vec2);

/// Takes this many pixels a second off a body's speed, each second, until it stops.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Drag(pub f32);

/// A ball that is waiting to be served is a ghost too, and so stays where it is.
type Pushable<'w, 's> =
    Query<'w, 's, (&'static Position, &'static mut Velocity), (With<Mass>, Without<Ghost>)>;

pub(crate) fn pull_into_wells(
    wells: Populated<(&SpawnOrder, &Well, &Position, &Collider)>,
    mut bodies: Pushable,
    limit: Res<SpeedLimit>,
) {
    for (_, well, centre, extent) in wells.iter().sort::<&SpawnOrder>() {
        for (position, mut velocity) in &mut bodies {
            let inwards = (centre.0 - position.0) / extent.half();
            if inwards.length_squared() < 1.0 {
                // Nothing at the centre or at the rim, so that there is never a jolt.
                push(&mut velocity, inwards * 4.0 * (1.0 - inwards.length()) * well.0, *limit);
            }
        }
    }
}

pub(crate) fn apply_wind(
    winds: Populated<(&SpawnOrder, &Wind, &Position, &Collider)>,
    mut bodies: Pushable,
    limit: Res<SpeedLimit>,
) {
    for (_, wind, centre, extent) in winds.iter().sort::<&SpawnOrder>() {
        for (position, mut velocity) in &mut bodies {
            if extent.at(centre.0).contains(position.0) {
                push(&mut velocity, wind.0, *limit);
            }
        }
    }
}

/// A ball can cross a field again and again, so one that is at the limit is only turned.
fn push(velocity: &mut Velocity, acceleration: Vec2, limit: SpeedLimit) {
    velocity.0 =
        (velocity.0 + acceleration * TICK).clamp_length_max(limit.0.max(velocity.length()));
}

pub(crate) fn apply_drag(mut bodies: Populated<(&Drag, &mut Velocity)>) {
    for (drag, mut velocity) in bodies.iter_mut() {
        velocity.0 = velocity.move_towards(Vec2::ZERO, drag.0 * TICK);
    }
}
