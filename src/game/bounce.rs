//! The ways in which a paddle's face can send a ball back.

use bevy::{math::ops, prelude::*};
use serde::{Deserialize, Serialize};

/// How a ball leaves a paddle's face.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Bounce {
    /// As the physics has it.
    Mirror,
    /// The further from the middle of the face, the steeper.
    Aimed {
        /// Degrees from straight, at the very end of the paddle.
        max_angle: f32,
        /// What each return multiplies the speed by.
        speed_up: f32,
        /// The fastest that a ball leaves, in pixels a second.
        max_speed: f32,
    },
    /// The face has eight equal zones.
    Zones {
        /// The speed along the paddle that each zone gives, from the bottom up.
        sideways: [f32; 8],
        /// The speed away from the paddle from each numbered return onwards, in rising order.
        forward: [(u32, f32); 3],
    },
}

/// Where and how a ball met a paddle's face.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    /// From the middle of the face to the ball's centre.
    pub offset: f32,
    pub paddle_length: f32,
    pub ball_length: f32,
    pub speed: f32,
    /// 1 for a rally's first return.
    pub number: u32,
}

impl Bounce {
    /// The ball's new velocity, with x away from the paddle and y along it, if it is to be changed.
    pub(crate) fn velocity(self, strike: Strike) -> Option<Vec2> {
        match self {
            Self::Mirror => None,
            Self::Aimed { max_angle, speed_up, max_speed } => {
                let reach = (strike.paddle_length + strike.ball_length) / 2.0;
                let angle = max_angle * (strike.offset / reach).clamp(-1.0, 1.0);
                Some(heading(angle) * (strike.speed * speed_up).min(max_speed))
            }
            Self::Zones { sideways, forward } => {
                let zone = ((strike.offset / strike.paddle_length + 0.5) * 8.0).clamp(0.0, 7.0);
                let (_, forward) = forward.into_iter().rfind(|&(from, _)| from <= strike.number)?;
                Some(vec2(forward, sideways[zone as usize]))
            }
        }
    }
}

/// The unit vector at an angle in degrees, computed alike on every platform.
pub(super) fn heading(degrees: f32) -> Vec2 {
    let (sin, cos) = ops::sin_cos(degrees.to_radians());
    vec2(cos, sin)
}
