//! Steering becomes velocity.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

fn steered(side: Side, steering: f32) -> (App, Entity) {
    let mut app = court();
    let paddle = app.paddle(side);
    app.insert(paddle, Steering(steering));
    (app, paddle)
}

#[test]
fn alone_it_sets_the_velocity_and_moves_nothing() {
    let (mut app, paddle) = steered(Side::Left, 1.0);
    app.run_system(input);
    assert_eq!(app.velocity(paddle), vec2(0.0, 400.0));
    assert_eq!(app.position(paddle), vec2(-372.5, 0.0));
}

#[test]
fn steering_is_proportional_and_limited() {
    for (steering, speed) in [(-0.5, -200.0), (0.0, 0.0), (7.0, 400.0), (f32::NAN, 0.0)] {
        let (mut app, paddle) = steered(Side::Right, steering);
        app.insert(paddle, Velocity(vec2(0.0, 123.0)));
        app.run_system(input);
        assert_eq!(app.velocity(paddle), vec2(0.0, speed), "steering {steering}");
    }
}

#[test]
fn paddle_stops_at_the_wall_with_no_impact() {
    for steering in [1.0, -1.0, 0.77] {
        let (mut app, paddle) = steered(Side::Left, steering);
        app.run_ticks(240);
        assert_eq!(app.position(paddle), vec2(-372.5, 250.0_f32.copysign(steering)));
        assert_eq!(app.take_impacts(), []);
    }
}

#[test]
fn paddle_at_the_top_slides_sideways_and_stops_at_an_open_edge() {
    let mut app = game(Rules { paddles: vec![Side::Top], balls: 0, ..default() });
    let paddle = app.paddle(Side::Top);
    app.insert(paddle, Steering(1.0));
    app.run_ticks(240);
    assert_eq!(app.position(paddle), vec2(350.0, 272.5));
}

#[test]
fn paddle_pressing_a_ball_to_the_wall_stops_a_ball_and_a_pixel_short() {
    let (mut app, paddle) = steered(Side::Left, 1.0);
    let ball = app.spawn(ball(vec2(-372.5, 200.0), Vec2::ZERO));
    for _ in 0..240 {
        app.run_ticks(1);
        assert_sound(&mut app);
        assert!(app.velocity(ball).length() <= 400.0);
    }
    assert_near(app.position(paddle), vec2(-372.5, 300.0 - 16.0 - 50.0), 1e-3);
}
