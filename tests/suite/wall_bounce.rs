//! Bodies rebound from the arena's edges.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

#[test]
fn alone_it_reflects_a_body_that_is_at_a_wall() {
    let mut app = closed_arena(800.0, 600.0);
    let body = app.spawn((block(vec2(0.0, 290.0), vec2(50.0, 200.0)), Mass(1.0)));
    app.run_system(find_contacts);
    app.run_system(wall_bounce);
    assert_eq!(app.velocity(body), vec2(50.0, -200.0));
    let [impact] = app.take_impacts()[..] else { panic!("expected one impact") };
    assert_eq!((impact.point, impact.normal), (vec2(0.0, 300.0), Vec2::NEG_Y));
    assert_eq!(app.get::<Wall>(impact.other), &Wall(Side::Top));
}

#[test]
fn the_rest_of_the_tick_is_travelled_on_the_way_back() {
    let mut app = closed_arena(800.0, 600.0);
    let body = app.spawn(cart(387.0, 1200.0, 1.0));
    app.run_ticks(1);
    assert_eq!(app.position(body), vec2(383.0, 0.0));
}

#[test]
fn a_wall_returns_minus_e_times_the_speed() {
    let mut app = physics_app();
    app.spawn((Wall(Side::Left), Restitution(0.5)));
    let body = app.spawn((cart(-380.0, -400.0, 7.0), Restitution(0.5)));
    app.run_ticks(10);
    assert_eq!(app.velocity(body), vec2(100.0, 0.0));
}

#[test]
fn an_edge_with_no_wall_is_open() {
    let mut app = physics_app();
    app.spawn(Wall(Side::Left));
    let body = app.spawn(cart(380.0, 120.0, 1.0));
    app.run_ticks(120);
    assert_eq!(app.position(body).x, 500.0);
}

#[test]
fn an_arena_corner_reflects_both_axes() {
    let mut app = closed_arena(800.0, 600.0);
    let body = app.spawn((block(vec2(385.0, 285.0), vec2(1200.0, 1200.0)), Mass(1.0)));
    app.run_ticks(1);
    assert_eq!(app.velocity(body), vec2(-1200.0, -1200.0));
    assert_eq!(app.position(body), vec2(385.0, 285.0));
}

#[test]
fn a_very_fast_body_bounces_many_times_in_one_tick() {
    let mut app = closed_arena(120.0, 120.0);
    // 830 px along a track of 100: 50 out, seven crossings, and 80 back.
    let body = app.spawn(cart(0.0, 99_600.0, 1.0));
    app.run_ticks(1);
    assert_eq!(app.take_impacts().len(), 8);
    assert_near(app.position(body), vec2(30.0, 0.0), 1e-3);
}

#[test]
fn a_body_that_cannot_be_pushed_turns_round_however_dead_it_is() {
    let mut app = closed_arena(800.0, 600.0);
    let body = app.spawn((block(vec2(0.0, -280.0), vec2(0.0, -120.0)), Restitution(0.0)));
    app.run_ticks(20);
    assert_eq!(app.velocity(body), vec2(0.0, 120.0));
}

#[test]
fn a_body_put_through_a_wall_comes_back_and_does_not_stick() {
    let mut app = closed_arena(800.0, 600.0);
    let body = app.spawn(cart(420.0, 120.0, 1.0));
    app.run_ticks(120);
    assert_eq!(app.position(body).x, 300.0);
}
