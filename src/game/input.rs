//! Steering becomes velocity.

use bevy::prelude::*;

use super::{Paddle, Steering, clearance::Clearance};
use crate::physics::Velocity;

/// Sets each paddle's [`Velocity`] along its edge from its [`Steering`], slowed so that it stops at
/// the end.
pub fn input(mut paddles: Query<(Entity, &Paddle, &Steering, &mut Velocity)>, room: Clearance) {
    for (entity, paddle, steering, mut velocity) in &mut paddles {
        let speed = room.limit(entity, paddle.speed * steering.amount());
        velocity.set_if_neq(Velocity(paddle.side.along() * speed));
    }
}
