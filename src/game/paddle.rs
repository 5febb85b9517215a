//! The paddle, and the component through which anything steers it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Action, Rules};
use crate::{
    physics::{Position, Side},
    state::TICK,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fit_to_its_edge);
}

/// A paddle that slides along one edge of the arena. It has no `Mass`, so nothing pushes it.
///
/// Spawned with no `Collider`, it gets the one that the [`Rules`] give a paddle on its side and,
/// unless it has a `Position`, that paddle's place.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Steering, Action, Sprite)]
pub struct Paddle {
    /// The edge that it defends.
    pub side: Side,
    /// Pixels a second at full [`Steering`].
    pub speed: f32,
}

/// A paddle's size and place depend on its side and on the rules, which `#[require]` cannot see.
fn fit_to_its_edge(
    added: On<Add<Paddle>>,
    mut commands: Commands,
    rules: Res<Rules>,
    paddles: Query<&Paddle>,
) {
    if let Ok(&Paddle { side, .. }) = paddles.get(added.entity) {
        let usual = (rules.paddle_collider(side), Position(rules.paddle_position(side)));
        commands.entity(added.entity).try_insert_if_new(usual);
    }
}

/// What a paddle's controller wants, from -1 (down, or left) to 1 (up, or right).
///
/// It stays as it is until something writes it again.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component)]
pub struct Steering(pub f32);

impl Steering {
    /// The value within its range. What is not a number is no steering.
    pub fn amount(self) -> f32 {
        if self.0.is_nan() { 0.0 } else { self.0.clamp(-1.0, 1.0) }
    }

    /// The nearest of the 255 values that a person's steering can have.
    pub fn to_byte(self) -> i8 {
        (self.amount() * f32::from(i8::MAX)).round() as i8
    }

    /// The steering that a byte stands for.
    pub fn from_byte(byte: i8) -> Self {
        Self(f32::from(byte) / f32::from(i8::MAX))
    }

    /// Full speed towards a point this far along the edge, easing off so as to stop on it.
    pub fn to_cover(distance: f32, paddle: &Paddle) -> Self {
        const NEAR_ENOUGH: f32 = 0.5;
        if distance.abs() < NEAR_ENOUGH {
            return Self(0.0);
        }
        Self((distance / (paddle.speed * TICK)).clamp(-1.0, 1.0))
    }
}
