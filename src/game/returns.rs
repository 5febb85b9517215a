//! What Pong adds to the physics when a ball hits a paddle.

use bevy::prelude::*;

use super::{MatchStats, Paddle, Phase, Rally, Rules, bounce::Strike};
use crate::physics::{Collider, Impact, Pass, PassSystems, Position, Velocity};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, return_balls.in_set(PassSystems::Rules));
}

/// A ball leaves an advancing face at least this many times as fast as the face.
const GETAWAY: f32 = 1.05;

/// The face sends a ball back by the rules' `Bounce`. An end only pushes it aside.
pub(super) fn return_balls(
    mut impacts: MessageReader<Impact>,
    (rules, phase, mut stats): (Res<Rules>, Res<Phase>, ResMut<MatchStats>),
    mut balls: Query<(&mut Velocity, &mut Rally, &Position, &Collider)>,
    paddles: Query<(&Paddle, &Position, &Collider)>,
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        let (
            Ok((mut velocity, mut rally, position, ball)),
            Ok((paddle, paddle_position, collider)),
        ) = (balls.get_mut(hit.entity), paddles.get(hit.other))
        else {
            continue;
        };
        let along = paddle.side.along();

        if hit.normal == -paddle.side.outward() {
            *rally =
                Rally { returns: rally.returns + 1, last_hitter: Some(paddle.side), idle_ticks: 0 };
            stats.returns += u32::from(*phase == Phase::Playing);

            // The bounce is worked out as the face sees it, and the face may be coming forward.
            let advance = hit.after[1].dot(hit.normal).max(0.0);
            let strike = Strike {
                offset: (position.0 - paddle_position.0).dot(along),
                paddle_length: collider.size.dot(along),
                ball_length: ball.size.dot(along),
                speed: (hit.before[0] - hit.normal * advance).length(),
                number: rally.returns,
            };
            if let Some(leaving) = rules.bounce.velocity(strike) {
                velocity.0 = hit.normal * (leaving.x + advance) + along * leaving.y;
            }
            if advance > 0.0 && velocity.dot(hit.normal) < advance * GETAWAY {
                velocity.set_towards(paddle.side.opposite(), advance * GETAWAY);
            }
        } else if hit.normal.abs() == along {
            // Otherwise a ball between an advancing paddle and a wall would gain on every bounce.
            let fastest = hit.before[0].abs().max(hit.before[1].abs());
            velocity.0 = velocity.clamp(-fastest, fastest);
        }
    }
}
