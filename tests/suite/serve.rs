//! Putting a ball into play.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

/// Lets the left player miss, and returns the ticks that the ball then stood still and its serve.
fn serve_after_a_miss(rules: Rules) -> (u32, Vec2) {
    let mut app = game(Rules { balls: 0, ..rules });
    let rally = Rally { returns: 30, ..default() };
    let ball = app.spawn((ball(vec2(-405.0, 100.0), vec2(-700.0, 700.0)), rally));
    app.run_ticks(1);
    assert_eq!(app.take_points().len(), 1);
    let waited = app.run_until(ticks(3.0), |app| app.position(ball) != Vec2::ZERO) - 1;
    assert_eq!(app.get::<Rally>(ball).returns, 0);
    (waited, app.velocity(ball))
}

#[test]
fn after_a_long_fast_rally_the_loser_gets_a_fresh_serve_a_second_later() {
    let (waited, serve) = serve_after_a_miss(Rules::modern());
    assert_eq!(waited, 120);
    assert!((serve.length() - 360.0).abs() < 0.01);
    assert!(serve.angle_to(Vec2::NEG_X).abs() <= 30_f32.to_radians());
}

#[test]
fn classic_serves_at_once_towards_the_scorer() {
    assert_eq!(serve_after_a_miss(Rules::classic()), (0, vec2(300.0, 200.0)));
}

#[test]
fn the_1972_serve_goes_to_whoever_missed_at_the_slowest_speed_after_1_7_seconds() {
    let (waited, serve) = serve_after_a_miss(Rules::arcade());
    assert_eq!(waited, 204);
    assert!((serve.x + 256.0).abs() < 0.01);
}

#[test]
fn a_waiting_ball_collides_with_nothing_while_another_plays_on() {
    let mut app = pong_app();
    let second = app.spawn(ball(vec2(-60.0, 0.0), vec2(240.0, 0.0)));
    app.run_ticks(60);
    assert_eq!(app.position(second), vec2(60.0, 0.0));
}

#[test]
fn a_ball_starts_from_the_free_spot_nearest_the_centre() {
    let mut app = game(Rules { launch: Launch::OneOf(vec![Vec2::ZERO]), ..Rules::classic() });
    app.spawn((Collider::new(200.0, 41.0), Position(vec2(0.0, -4.0))));
    let ball = app.ball();
    app.run_ticks(1);
    assert_eq!(app.position(ball), vec2(0.0, 24.0));
}

#[test]
fn balls_served_together_do_not_overlap() {
    let mut app = game(Rules { balls: 5, ..Rules::classic() });
    app.run_ticks(1);
    assert_eq!(app.entities_with::<Serving>(), []);
    assert_sound(&mut app);
}

#[test]
fn a_ball_going_nowhere_is_served_again() {
    // Straight up and down, stopped dead, and trapped between two blocks.
    for velocity in [vec2(0.0, 400.0), Vec2::ZERO, vec2(400.0, 0.0)] {
        let mut app = court();
        app.spawn(block(vec2(50.0, 0.0), Vec2::ZERO));
        app.spawn(block(vec2(150.0, 0.0), Vec2::ZERO));
        app.spawn(ball(vec2(100.0, 0.0), velocity));
        let waited = app.run_until(ticks(20.0), |app| !app.entities_with::<Serving>().is_empty());
        assert_eq!((waited, app.score()), (1200, Score::default()));
    }
}

#[test]
fn the_stall_rule_can_be_turned_off() {
    let mut app = game(Rules { stall_after: None, balls: 0, ..default() });
    let ball = app.spawn(ball(vec2(100.0, 0.0), Vec2::ZERO));
    app.run_ticks(2400);
    assert_eq!(app.position(ball), vec2(100.0, 0.0));
}

#[test]
fn a_ball_that_is_breaking_bricks_is_not_stalled_and_one_that_has_run_out_of_them_is() {
    let mut app = court();
    let ball = app.spawn(ball(vec2(100.0, -200.0), vec2(0.0, 120.0)));
    for row in 0..3 {
        let brick = app.spawn(block(vec2(100.0, 200.0 + 20.0 * row as f32), Vec2::ZERO));
        app.start().entity_mut(brick).observe(|hit: On<Impact>, mut commands: Commands| {
            commands.entity(hit.entity).despawn();
        });
    }
    app.run_until(ticks(30.0), |app| {
        assert_eq!(app.entities_with::<Serving>(), []);
        app.entities_with::<Collider>().len() == 3
    });
    assert!(app.resource::<TickCount>().0 > ticks(15.0).into());
    let waited = app.run_until(ticks(10.1), |app| app.entities_with::<Serving>() == [ball]);
    assert!(waited > ticks(9.9));
}

#[test]
fn a_ball_whose_serving_is_removed_by_hand_is_in_play() {
    let mut app = pong_app();
    let ball = app.ball();
    app.remove::<Serving>(ball);
    app.insert(ball, Velocity(vec2(0.0, 600.0)));
    app.run_ticks(60);
    assert_eq!(app.velocity(ball), vec2(0.0, -600.0));
}

#[test]
fn a_ball_waits_at_the_rules_spot_and_leaves_from_the_free_place_nearest_to_it() {
    let spot = vec2(-100.0, 200.0);
    let launch = Launch::OneOf(vec![Vec2::ZERO]);
    let mut app = game(Rules { serve_from: ServeFrom::Spot(spot), launch, ..default() });
    let ball = app.ball();
    assert_eq!(app.position(ball), spot);
    app.spawn((Collider::new(200.0, 41.0), Position(spot - vec2(0.0, 4.0))));
    app.run_until(ticks(2.0), |app| app.entities_with::<Serving>().is_empty());
    assert_eq!(app.position(ball), spot + vec2(0.0, 24.0));
}

#[test]
fn in_breakout_the_paddle_carries_the_ball_and_serves_it_upwards_every_time() {
    let mut app = game(Rules {
        walls: vec![Side::Left, Side::Right, Side::Top],
        goals: vec![Goal::at(Side::Bottom)],
        paddles: vec![Side::Bottom],
        serve_from: ServeFrom::Paddle(Side::Bottom),
        ..default()
    });
    let (ball, paddle) = (app.ball(), app.paddle(Side::Bottom));
    for steering in [0.5, -0.5] {
        app.insert(paddle, Steering(steering));
        app.run_until(ticks(2.0), |app| {
            let is_waiting = app.entities_with::<Serving>() == [ball];
            assert!(!is_waiting || app.position(ball) == app.position(paddle) + vec2(0.0, 17.0));
            !is_waiting
        });
        assert!(app.velocity(ball).y > 300.0);
        app.insert(ball, Position(vec2(0.0, -400.0)));
        app.run_ticks(1);
    }
    assert_eq!(app.score()[Side::Top], 2);
}

#[test]
fn a_serve_from_beside_an_obstacle_starts_on_the_receivers_side_of_it() {
    for side in [Side::Left, Side::Right] {
        let mut app = court();
        app.spawn(Collider::new(50.0, 200.0));
        let ball = app.spawn((Ball, Serving { ticks_left: 0, towards: Some(side) }));
        app.run_ticks(1);
        assert!(app.position(ball).dot(side.outward()) > 32.5);
    }
}
