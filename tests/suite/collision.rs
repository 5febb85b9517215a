//! Two boxes meet.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

const IMMOVABLE: f32 = f32::INFINITY;

#[test]
fn impulses_match_the_table() {
    // m1, m2, v1, v2, e, v1', v2'
    let table = [
        [1.0, 1.0, 500.0, 0.0, 1.0, 0.0, 500.0],
        [2.0, 1.0, 300.0, -300.0, 1.0, -100.0, 500.0],
        [1.0, 1000.0, 100.0, 0.0, 1.0, -99.8002, 0.199_800_2],
        [0.1, 1_000_000.0, 100.0, 0.0, 1.0, -99.99998, 0.00002],
        [2.0, 3.0, 400.0, -100.0, 0.0, 100.0, 100.0],
        [1.0, 1.0, 400.0, 0.0, 0.5, 100.0, 300.0],
        [3.0, 5.0, 700.0, -200.0, 0.75, -284.375, 390.625],
        [1.0, 2.0, 300.0, 0.0, 1.5, -200.0, 250.0],
        [1.0, IMMOVABLE, 300.0, 0.0, 0.8, -240.0, 0.0],
        [1.0, IMMOVABLE, 200.0, -400.0, 1.0, -1000.0, -400.0],
        [1.0, 1.0, -100.0, 200.0, 1.0, -100.0, 200.0],
    ];
    for row @ [m1, m2, v1, v2, e, after1, after2] in table {
        let mut app = physics_app();
        let a = app.spawn((cart(-10.0, v1, m1), Restitution(e)));
        let b = app.spawn(cart(10.0, v2, m2));
        app.run_system(find_contacts);
        app.run_system(collision);
        for (body, expected) in [(a, after1), (b, after2)] {
            let actual = app.velocity(body).x;
            assert!((actual - expected).abs() <= expected.abs() * 1e-6, "{row:?} gave {actual}");
        }
    }
}

#[test]
fn a_pair_uses_the_product_of_its_restitutions() {
    let mut app = physics_app();
    let a = app.spawn((cart(-50.0, 400.0, 1.0), Restitution(0.5)));
    app.spawn((block(Vec2::ZERO, Vec2::ZERO), Restitution(1.5)));
    app.run_ticks(20);
    assert_eq!(app.velocity(a), vec2(-300.0, 0.0));
}

#[test]
fn an_impact_says_what_happened_and_leaves_the_other_axis_alone() {
    let mut app = physics_app();
    let a = app.spawn((block(vec2(-21.0, 0.0), vec2(240.0, 0.0)), Mass(1.0)));
    let b = app.spawn((block(vec2(0.0, 9.5), vec2(0.0, 120.0)), Mass(1.0)));
    app.run_ticks(1);
    let expected = Impact {
        entity: a,
        other: b,
        point: vec2(-10.0, 5.0),
        normal: Vec2::NEG_X,
        before: [vec2(240.0, 0.0), vec2(0.0, 120.0)],
        after: [Vec2::ZERO, vec2(240.0, 120.0)],
    };
    assert_eq!(app.take_impacts(), [expected]);
}

#[test]
fn a_body_deflected_early_in_a_tick_gets_in_before_a_later_contact() {
    let mut app = physics_app();
    // Left alone, `slow` would reach the block at 0.9 of the tick.
    let slow = app.spawn(cart(0.0, 120.0, 1.0));
    app.spawn(block(vec2(20.9, 19.0), Vec2::ZERO));
    let relay = app.spawn((block(vec2(0.0, 200.0), Vec2::ZERO), Mass(1.0)));
    app.spawn((block(vec2(0.0, 250.0), vec2(0.0, -60_000.0)), Mass(1.0)));
    app.run_ticks(1);
    assert_eq!(app.velocity(slow), vec2(120.0, -60_000.0));
    assert_near(app.position(relay), vec2(0.0, 20.0), 1e-3);
}

#[test]
fn bodies_that_cannot_be_pushed_pass_through_each_other() {
    let mut app = physics_app();
    let a = app.spawn(block(vec2(-50.0, 0.0), vec2(120.0, 0.0)));
    app.spawn(block(Vec2::ZERO, Vec2::ZERO));
    app.run_ticks(100);
    assert_eq!(app.position(a), vec2(50.0, 0.0));
    assert_eq!(app.take_impacts(), []);
}

#[test]
fn bodies_collide_only_if_they_share_a_layer() {
    for (layers, speed) in [(0b110, -120.0), (0b100, 120.0)] {
        let mut app = physics_app();
        let a = app.spawn((cart(-50.0, 120.0, 1.0), Layers(0b011)));
        app.spawn((block(Vec2::ZERO, Vec2::ZERO), Layers(layers)));
        app.run_ticks(100);
        assert_eq!(app.velocity(a).x, speed);
    }
}

#[test]
fn a_ghost_is_not_hit() {
    let mut app = physics_app();
    let a = app.spawn(cart(-50.0, 120.0, 1.0));
    app.spawn((cart(0.0, 0.0, 1.0), Ghost));
    app.run_ticks(100);
    assert_eq!(app.position(a), vec2(50.0, 0.0));
}

#[test]
fn a_body_that_a_response_despawns_is_not_hit_again_in_that_tick() {
    fn smash(mut commands: Commands, mut impacts: MessageReader<Impact>) {
        for impact in impacts.read() {
            commands.entity(impact.other).despawn();
        }
    }
    let mut app = physics_app();
    app.add_systems(Pass, smash.in_set(PassSystems::Responses));
    let first = app.spawn(cart(-25.0, 6000.0, 1.0));
    let second = app.spawn((block(vec2(0.0, 50.0), vec2(0.0, -6000.0)), Mass(1.0)));
    app.spawn(block(Vec2::ZERO, Vec2::ZERO));
    app.run_ticks(1);
    assert_eq!((app.velocity(first).x, app.velocity(second).y), (-6000.0, -6000.0));
}

#[test]
fn a_sprite_takes_the_size_of_its_collider() {
    let mut app = court();
    let paddle = app.paddle(Side::Left);
    assert_eq!(app.get::<Sprite>(paddle).custom_size, Some(vec2(15.0, 100.0)));
    app.insert(paddle, Collider::new(15.0, 40.0));
    app.run_ticks(1);
    assert_eq!(app.get::<Sprite>(paddle).custom_size, Some(vec2(15.0, 40.0)));
}

#[test]
fn a_shared_restitution_replaces_the_product_between_bodies_and_not_at_walls() {
    let mut app = physics_app();
    app.insert_resource(pong::physics::SharedRestitution(0.5));
    app.spawn(Wall(Side::Right));
    let block = (Collider::new(20.0, 20.0), Mass(1.0));
    let striker = app.spawn((
        block,
        Restitution(0.0),
        Position(vec2(300.0, 0.0)),
        Velocity(vec2(200.0, 0.0)),
    ));
    let struck = app.spawn((block, Restitution(0.2), Position(vec2(330.0, 0.0))));
    app.run_ticks(12);
    assert_eq!([app.velocity(striker).x, app.velocity(struck).x], [50.0, 150.0]);
    app.run_ticks(48);
    assert_near(app.velocity(struck).x, -30.0, 1e-4);
}
