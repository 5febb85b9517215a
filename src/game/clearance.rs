//! How far a paddle may go: to the edge of the arena, or short of a ball that it would crush there.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Ball, Paddle};
use crate::{
    physics::{Arena, Collider, Ghost, Path, Position, Velocity},
    state::TICK,
};

/// The play, in pixels, that a paddle leaves a ball between itself and the wall.
const BALL_CLEARANCE: f32 = 1.0;

/// A paddle aims this far short of the wall, so that rounding never makes an impact of arriving.
const SHORTFALL: f64 = 1e-6;

/// A ball that fills the gap may seem larger than it by this share.
const ROUNDING: f32 = 1.0 / 4096.0;

/// The room that each paddle has.
#[derive(SystemParam)]
pub struct Clearance<'w, 's> {
    arena: Res<'w, Arena>,
    paddles: Query<'w, 's, (&'static Paddle, &'static Position, &'static Path, &'static Collider)>,
    balls: Query<
        'w,
        's,
        (&'static Position, &'static Velocity, &'static Collider),
        (With<Ball>, Without<Paddle>, Without<Ghost>),
    >,
}

impl Clearance<'_, '_> {
    /// As much of a speed along its edge as a paddle has room for in this tick.
    pub(super) fn limit(&self, paddle: Entity, speed: f32) -> f32 {
        if speed == 0.0 {
            return 0.0;
        }
        let Ok((paddle, position, path, collider)) = self.paddles.get(paddle) else {
            return speed;
        };
        let (along, across) = (paddle.side.along(), paddle.side.outward());
        let heading = along * speed.signum();
        let furthest = f64::from((self.arena.half() - collider.half()).dot(along));
        let gap = furthest - path.exact(position.0).dot(heading.as_dvec2());

        let mut kept_clear = 0.0;
        for (ball_position, ball_velocity, ball) in &self.balls {
            let offset = ball_position.0 - position.0;
            let reach = collider.half() + ball.half() + ball_velocity.abs() * TICK;
            let in_the_way =
                offset.dot(across).abs() < reach.dot(across).abs() && offset.dot(heading) > 0.0;
            let height = ball.size.dot(along);
            if in_the_way && height * (1.0 - ROUNDING) <= gap as f32 {
                kept_clear += f64::from(height + BALL_CLEARANCE);
            }
        }

        let room = ((gap - kept_clear) * (1.0 - SHORTFALL) - SHORTFALL).max(0.0) as f32;
        speed.abs().min(room / TICK).copysign(speed)
    }
}
