//! Position follows velocity.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

#[test]
fn alone_it_moves_a_body_by_one_tick() {
    let mut app = physics_app();
    let body = app.spawn((Position(vec2(10.0, 20.0)), Velocity(vec2(120.0, -240.0))));
    app.run_system(movement);
    assert_eq!(app.position(body), vec2(11.0, 18.0));
}

#[test]
fn a_second_is_120_ticks() {
    let mut app = physics_app();
    let body = app.spawn(block(Vec2::ZERO, vec2(100.0, 7.0)));
    app.run_ticks(120);
    assert_eq!(app.position(body), vec2(100.0, 7.0));
}

#[test]
fn it_stops_bodies_at_their_contact() {
    let mut app = physics_app();
    let a = app.spawn(cart(-30.0, 3000.0, 1.0));
    let b = app.spawn(cart(10.0, -1000.0, 1.0));
    app.run_system(find_contacts);
    app.run_system(movement);
    assert_eq!((app.position(a).x, app.position(b).x), (-15.0, 5.0));
}

#[test]
fn a_slow_body_far_from_the_origin_still_moves() {
    let mut app = physics_app();
    let body = app.spawn(cart(9000.0, 0.01, 1.0));
    app.run_ticks(1200);
    assert_near(app.position(body), vec2(9000.1, 0.0), 1e-3);
}

#[test]
fn a_position_that_you_set_is_where_it_goes_on_from() {
    let mut app = physics_app();
    let body = app.spawn(cart(333.3, 120.0, 1.0));
    app.run_ticks(5);
    app.insert(body, Position(Vec2::ZERO));
    app.run_ticks(1);
    assert_eq!(app.position(body), vec2(1.0, 0.0));
}

#[test]
fn a_body_spawned_by_a_response_waits_for_the_next_tick() {
    fn split(mut commands: Commands, mut impacts: MessageReader<Impact>) {
        for _ in impacts.read() {
            commands.spawn((Name::new("new"), block(vec2(0.0, 100.0), vec2(1200.0, 0.0))));
        }
    }
    let mut app = closed_arena(800.0, 600.0);
    app.add_systems(Pass, split.in_set(PassSystems::Responses));
    app.spawn(cart(389.0, 240.0, 1.0));
    app.run_ticks(2);
    let new = app.entities_with::<Name>()[0];
    assert_eq!(app.position(new), vec2(10.0, 100.0));
}
