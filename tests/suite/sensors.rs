//! Boxes that stop nothing and report what comes in.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

fn sensor(position: Vec2) -> impl Bundle {
    (Sensor, Collider::new(20.0, 20.0), Position(position))
}

#[test]
fn each_of_1_000_shots_at_any_speed_is_reported_once_and_flies_on() {
    let mut app = physics_app();
    let sensor = app.spawn(sensor(Vec2::ZERO));
    let mut random = Random::default();
    for shot in 0..1000 {
        let speed = 600.0 * (100_000.0_f32 / 600.0).powf(random.between(0.0, 1.0));
        let velocity = Vec2::from_angle(random.between(0.0, 6.3)) * speed;
        let through = vec2(random.between(-19.9, 19.9), random.between(-19.9, 19.9));
        let start = through - velocity.normalize() * random.between(60.0, 70.0);
        let body = app.spawn((block(start, velocity), Mass(1.0)));
        app.run_ticks(30);
        assert_eq!(app.take_entries(), [Entered { sensor, body }], "shot {shot}");
        assert_eq!(app.velocity(body), velocity);
        app.despawn(body);
    }
    assert_eq!(app.take_impacts(), []);
}

#[test]
fn a_body_that_crosses_many_times_in_one_tick_is_reported_each_time() {
    let mut app = closed_arena(120.0, 120.0);
    app.spawn(sensor(Vec2::ZERO));
    // 800 px along a track of 100, from one end.
    app.spawn(cart(-50.0, 96_000.0, 1.0));
    app.run_ticks(1);
    assert_eq!(app.take_entries().len(), 8);
}

#[test]
fn a_body_that_starts_inside_and_bounces_about_there_is_reported_once() {
    let mut app = closed_arena(30.0, 30.0);
    app.spawn(sensor(Vec2::ZERO));
    app.spawn((block(Vec2::ZERO, vec2(3000.0, 170.0)), Mass(1.0)));
    app.run_ticks(50);
    assert_eq!(app.take_entries().len(), 1);
}

#[test]
fn a_body_that_is_taken_out_and_put_back_comes_in_again() {
    let mut app = physics_app();
    app.spawn(sensor(Vec2::ZERO));
    let body = app.spawn(cart(0.0, 0.0, 1.0));
    for x in [0.0, 100.0, 0.0, 1.0] {
        app.insert(body, Position(vec2(x, 0.0)));
        app.run_ticks(1);
    }
    assert_eq!(app.take_entries().len(), 2);
}

#[test]
fn sliding_along_its_edge_another_layer_and_a_ghost_are_not_reported() {
    let mut app = physics_app();
    app.spawn((sensor(Vec2::ZERO), Layers(0b01)));
    app.spawn(block(vec2(-50.0, 20.0), vec2(240.0, 0.0)));
    app.spawn((block(vec2(-50.0, 0.0), vec2(240.0, 0.0)), Layers(0b10)));
    app.spawn((block(vec2(-50.0, 0.0), vec2(240.0, 0.0)), Ghost));
    app.spawn((sensor(vec2(-50.0, 0.0)), Velocity(vec2(240.0, 0.0)), Layers(0b01)));
    app.run_ticks(60);
    assert_eq!(app.take_entries(), []);
}

#[test]
fn a_paddle_catches_a_falling_sensor_which_no_wall_stops() {
    let mut app = court();
    let sensor = app.spawn((sensor(vec2(-372.5, 200.0)), Velocity(vec2(0.0, -1200.0))));
    app.run_ticks(60);
    assert_eq!(app.take_entries(), [Entered { sensor, body: app.paddle(Side::Left) }]);
    assert_near(app.position(sensor).y, -400.0, 1e-3);
}

#[test]
fn an_observer_on_the_sensor_moves_the_body_at_the_moment_that_it_comes_in() {
    let mut app = physics_app();
    let portal = app.spawn(sensor(Vec2::ZERO));
    app.start().entity_mut(portal).observe(
        |entered: On<Entered>, mut all: Query<&mut Position>| {
            all.get_mut(entered.body).unwrap().y += 100.0;
        },
    );
    let body = app.spawn(cart(-50.0, 12_000.0, 1.0));
    app.run_ticks(1);
    assert_near(app.position(body), vec2(50.0, 100.0), 1e-3);
}

#[test]
fn a_box_that_stops_being_a_sensor_is_solid() {
    let mut app = physics_app();
    let gate = app.spawn(sensor(Vec2::ZERO));
    app.remove::<Sensor>(gate);
    let body = app.spawn(cart(-50.0, 240.0, 1.0));
    app.run_ticks(30);
    assert_eq!(app.velocity(body).x, -240.0);
}
