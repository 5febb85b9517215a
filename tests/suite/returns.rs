//! A ball meets a paddle.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

/// The velocity with which a level shot leaves the right paddle, this far from its middle.
fn return_of(rules: Rules, offset: f32, speed: f32, returns_so_far: u32) -> Vec2 {
    let mut app = game(Rules { balls: 0, ..rules.clone() });
    let rally = Rally { returns: returns_so_far, ..default() };
    let ball = app.spawn((
        ball(vec2(340.0, offset), vec2(speed, 0.0)),
        Collider { size: rules.ball_size },
        rally,
    ));
    app.run_until(ticks(1.0), |app| !app.take_impacts().is_empty());
    app.velocity(ball)
}

#[test]
fn where_it_meets_the_face_sets_the_angle_and_it_leaves_5_percent_faster() {
    for (offset, degrees) in [(0.0, 0.0), (28.75, 30.0), (-57.4, -59.896_f32)] {
        let expected = Vec2::from_angle(degrees.to_radians()) * vec2(-420.0, 420.0);
        assert_near(return_of(Rules::modern(), offset, 400.0, 0), expected, 0.01);
    }
}

#[test]
fn the_speed_up_stops_at_the_cap() {
    assert_eq!(return_of(Rules::modern(), 0.0, 990.0, 0), vec2(-1000.0, 0.0));
}

#[test]
fn classic_returns_are_mirror_bounces() {
    assert_eq!(return_of(Rules::classic(), 40.0, 300.0, 0), vec2(-300.0, 0.0));
}

#[test]
fn the_1972_paddle_has_eight_zones() {
    let line = 600.0 / 246.0;
    for (zone, steps) in [-3.0, -2.0, -1.0, 0.0, 0.0, 1.0, 2.0, 3.0].into_iter().enumerate() {
        let offset = (zone as f32 - 3.5) / 8.0 * 15.0 * line;
        assert_near(
            return_of(Rules::arcade(), offset, 256.0, 0),
            vec2(-256.0, steps * line * 60.0),
            0.01,
        );
    }
}

#[test]
fn the_1972_ball_speeds_up_at_the_4th_and_12th_hit() {
    for (hit, speed) in [(3, 256.0), (4, 384.0), (11, 384.0), (12, 512.0), (40, 512.0)] {
        assert_near(return_of(Rules::arcade(), 1.0, 256.0, hit - 1), vec2(-speed, 0.0), 0.01);
    }
}

#[test]
fn ball_that_clips_the_front_corner_gets_one_impact_and_one_speed_up() {
    let mut app = court();
    let ball = app.spawn(ball(vec2(349.5, 63.4), vec2(400.0, -300.0)));
    app.run_ticks(30);
    assert_eq!(app.take_impacts().len(), 1);
    assert!((app.velocity(ball).length() - 525.0).abs() < 0.01);
}

#[test]
fn ball_already_past_the_face_scores() {
    for (start, velocity) in
        [(vec2(365.0, 62.0), vec2(300.0, -300.0)), (vec2(380.0, 0.0), vec2(300.0, 0.0))]
    {
        let mut app = court();
        app.spawn(ball(start, velocity));
        app.run_ticks(30);
        assert_eq!(app.score()[Side::Left], 1);
    }
}

#[test]
fn a_paddles_end_pushes_a_slower_ball_aside_no_faster_than_itself() {
    let mut app = court();
    let paddle = app.paddle(Side::Right);
    app.insert(paddle, Steering(1.0));
    let ball = app.spawn(ball(vec2(365.0, 70.0), vec2(40.0, -100.0)));
    for _ in 0..20 {
        app.run_ticks(1);
        assert_sound(&mut app);
    }
    assert_eq!(app.velocity(ball), vec2(40.0, 400.0));
    assert_eq!(app.get::<Rally>(ball).returns, 0);
}

#[test]
fn after_a_wall_and_a_paddle_in_one_tick_the_ball_follows_its_aimed_path() {
    let mut app = court();
    let paddle = app.paddle(Side::Right);
    app.insert(paddle, Position(vec2(372.5, 242.5)));
    // The wall at a tenth of the tick, the middle of the face at 0.6, then 0.4 at the capped speed.
    let ball = app.spawn(ball(vec2(297.5, 282.5), vec2(12_000.0, 12_000.0)));
    app.run_ticks(1);
    assert_near(app.position(ball), vec2(357.5 - 0.4 * 1000.0 / 120.0, 242.5), 1e-3);
}

#[test]
fn an_advancing_face_returns_a_resting_ball_once_and_the_ball_leaves_faster_than_the_face() {
    for (rules, speed, offset) in RULE_SETS
        .into_iter()
        .flat_map(|rules| [(rules, 200.0, 0.0), (rules, 600.0, 20.0), (rules, 1500.0, -20.0)])
    {
        let lunge = move |mut paddles: Query<&mut Velocity, With<Paddle>>| {
            paddles.iter_mut().for_each(|mut velocity| velocity.x = speed);
        };
        let mut app = game(Rules { balls: 0, paddles: vec![Side::Left], ..rules.into() });
        app.add_systems(FixedUpdate, lunge.in_set(PhysicsSystems::Forces));
        let ball = app.spawn(ball(vec2(-340.0, offset), Vec2::ZERO));
        app.run_ticks(30);
        assert_sound(&mut app);
        assert_eq!(app.get::<Rally>(ball).returns, 1, "{rules:?} at {speed}");
        assert!(app.velocity(ball).x > speed, "{rules:?} at {speed}");
    }
}
