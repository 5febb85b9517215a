//! The paddle, and the one component through which anything controls it.

use bevy::prelude::*;

use crate::physics::{Collider, Side, TICK};

/// A paddle that slides along one edge of the arena. It has no `Mass`, so nothing pushes it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Collider::new(15.0, 100.0), Steering, Sprite)]
pub struct Paddle {
    /// The edge that it defends.
    pub side: Side,
    /// Pixels a second at full [`Steering`].
    pub speed: f32,
}

/// What a paddle's controller wants, from -1 (down, or left) to 1 (up, or right).
///
/// It stays as it is until something writes it again.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering(pub f32);

impl Steering {
    /// Full speed towards a point this far along the edge, easing off so as to stop on it.
    pub fn to_cover(distance: f32, paddle: &Paddle) -> Self {
        const NEAR_ENOUGH: f32 = 0.5;
        if distance.abs() < NEAR_ENOUGH {
            return Self(0.0);
        }
        Self((distance / (paddle.speed * TICK)).clamp(-1.0, 1.0))
    }
}
