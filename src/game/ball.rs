//! The ball.

use bevy::prelude::*;

use crate::physics::{Collider, Mass, NeverJoins, Side};

/// A ball. There can be any number, and one `spawn` makes a complete one.
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = pong_app();
/// app.spawn((Ball, Position(vec2(0.0, 200.0)), Velocity(vec2(600.0, 0.0))));
/// app.run_ticks(100);
/// assert_eq!(app.score()[Side::Left], 1);
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Collider::new(15.0, 15.0), Mass(1.0), NeverJoins, Rally, Sprite)]
pub struct Ball;

/// What has happened to a ball since it was served.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rally {
    /// How often a paddle has returned it.
    pub returns: u32,
    /// Who returned it last.
    pub last_hitter: Option<Side>,
    /// Ticks since that return, or since the serve.
    pub idle_ticks: u32,
}
