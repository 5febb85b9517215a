//! Seeded shots at a paddle, from serving speed to 100,000 px/s.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::{model::Body, *};

/// Where a ball's centre is as it touches the right paddle's face, and its ends.
const FACE: f32 = 357.5;
const REACH: f32 = 57.5;

fn any_speed(random: &mut Random) -> f32 {
    360.0 * (100_000.0_f32 / 360.0).powf(random.between(0.0, 1.0))
}

fn none_passes_through(shots: u32) {
    let mut app = game(Rules { balls: 0, points: None, ..default() });
    let paddle = app.paddle(Side::Right);
    let mut random = Random::default();
    for shot in 0..shots {
        let velocity = Vec2::from_angle(random.between(-1.0, 1.0)) * any_speed(&mut random);
        let target = vec2(FACE, random.between(-REACH + 0.01, REACH - 0.01));
        let seconds = random.between(0.0, (3.0 * TICK).min(250.0 / velocity.length()));
        let ball = app.spawn(ball(target - velocity * seconds, velocity));
        app.run_ticks(4);
        let impacts = app.take_impacts();
        let returned = impacts
            .iter()
            .flat_map(Impact::both_ways)
            .any(|hit| hit.other == paddle && hit.normal == Vec2::NEG_X);
        assert!(
            returned && app.velocity(ball).x < 0.0,
            "shot {shot} at {velocity} was not returned"
        );
        app.despawn(ball);
    }
    assert_eq!(app.score(), Score::default());
}

/// The paddle is near a wall, so that many shots meet both in one tick.
fn corner_shots_agree_with_the_model(shots: u32) {
    let paddle = Body::new(vec2(372.5, 220.0), Vec2::ZERO, vec2(15.0, 100.0), f32::INFINITY, 1.0);
    let mut app = closed_arena(800.0, 600.0);
    paddle.spawn(&mut app);
    let mut random = Random::default();
    let mut compared = 0;
    for shot in 0..shots {
        let velocity = Vec2::from_angle(random.between(-1.2, 1.2)) * any_speed(&mut random);
        let corner = vec2(FACE, 220.0 + random.pick(&[-REACH, REACH]).unwrap());
        let target = corner + vec2(0.0, random.between(-2.0, 2.0));
        let mut start = target
            - velocity * random.between(0.5, 1.0) * (2.0 * TICK).min(200.0 / velocity.length());
        let mut velocity = velocity;
        if start.y > 292.5 {
            (start.y, velocity.y) = (585.0 - start.y, -velocity.y);
        }
        let ball = Body::new(start, velocity, Vec2::splat(15.0), 1.0, 1.0);
        let Some((expected, _)) =
            model::predict(&[paddle, ball], vec2(800.0, 600.0).as_dvec2(), 3.0 / 120.0)
        else {
            continue;
        };
        let entity = ball.spawn(&mut app);
        app.run_ticks(3);
        assert_eq!(app.velocity(entity), expected[1].velocity.as_vec2(), "shot {shot}");
        assert_near(app.position(entity), expected[1].position.as_vec2(), 1e-3);
        app.despawn(entity);
        compared += 1;
    }
    assert!(compared > shots * 95 / 100, "only {compared} of {shots} were clear enough to compare");
}

#[test]
fn none_of_1_000_shots_passes_through() {
    none_passes_through(1_000);
}

#[test]
#[ignore = "long; run in release"]
fn none_of_100_000_shots_passes_through() {
    none_passes_through(100_000);
}

#[test]
fn of_1_000_corner_shots_all_agree_with_the_model() {
    corner_shots_agree_with_the_model(1_000);
}

#[test]
#[ignore = "long; run in release"]
fn of_100_000_corner_shots_all_agree_with_the_model() {
    corner_shots_agree_with_the_model(100_000);
}
