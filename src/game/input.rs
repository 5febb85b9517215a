//! Steering becomes velocity.

use bevy::prelude::*;

use super::{Ball, Paddle, PongSystems, Steering};
use crate::physics::{Arena, Collider, Ghost, Path, Position, SKIN, TICK, Velocity};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, input.in_set(PongSystems::Input));
}

/// The play, in pixels, that a paddle leaves a ball between itself and the wall.
const BALL_CLEARANCE: f32 = 1.0;

/// A paddle aims this far short of the wall, so that rounding never makes an impact of arriving.
const SHORTFALL: f64 = 1e-6;

/// Sets each paddle's [`Velocity`] from its [`Steering`], slowed so that it stops at the edge of
/// the arena, or short of a ball that it would crush there.
pub fn input(
    arena: Res<Arena>,
    mut paddles: Query<(&Paddle, &Steering, &Position, &Path, &Collider, &mut Velocity)>,
    balls: Query<(&Position, &Velocity, &Collider), (With<Ball>, Without<Paddle>, Without<Ghost>)>,
) {
    for (paddle, steering, position, path, collider, mut velocity) in &mut paddles {
        if steering.0 == 0.0 || steering.0.is_nan() {
            velocity.set_if_neq(Velocity(Vec2::ZERO));
            continue;
        }
        let (along, across) = (paddle.side.along(), paddle.side.outward());
        let heading = along * steering.0.signum();
        let furthest = f64::from((arena.half() - collider.half()).dot(along));
        let gap = furthest - path.exact(*position).dot(heading.as_dvec2());

        let mut kept_clear = 0.0;
        for (ball_position, ball_velocity, ball) in &balls {
            let offset = ball_position.0 - position.0;
            let reach = collider.half() + ball.half() + ball_velocity.abs() * TICK;
            let in_the_way =
                offset.dot(across).abs() < reach.dot(across).abs() && offset.dot(heading) > 0.0;
            let height = ball.size.dot(along);
            if in_the_way && height <= gap as f32 + SKIN {
                kept_clear += f64::from(height + BALL_CLEARANCE);
            }
        }

        let room = ((gap - kept_clear) * (1.0 - SHORTFALL) - SHORTFALL).max(0.0) as f32;
        let speed = paddle.speed * steering.0.abs().min(1.0);
        velocity.0 = heading * speed.min(room / TICK);
    }
}
