//! Under a steady force, bodies move as the textbook says, and energy goes only where it is reported.

use bevy::{math::DVec2, prelude::*};
use pong::{physics::Settled, prelude::*, testing::*};

use crate::support::{heaps::*, *};

const G: f32 = 9.81;

/// An arena of 4 m each way, so that the floor is at -2.
fn room() -> App {
    let mut app = closed_arena(4.0, 4.0);
    app.insert_resource(Gravity(vec2(0.0, -G)));
    app
}

fn cube(y: f32, mass: f32) -> impl Bundle {
    (Collider::new(0.2, 0.2), Position(vec2(0.0, y)), Mass(mass))
}

fn run(app: &mut App, seconds: f32) {
    let mut left = 0..ticks(seconds);
    step_while(app.start(), |_| left.next().is_some());
}

#[test]
fn a_thrown_body_ends_every_tick_on_its_parabola() {
    let (gravity, thrown) = (vec2(2.0, -G), vec2(-3.0, 4.0));
    let mut app = physics_app();
    app.insert_resource(Gravity(gravity));
    let solid = app.spawn((cube(0.0, 1.0), Velocity(thrown)));
    let sensor = app.spawn((cube(0.0, 1.0), Velocity(thrown), Sensor));
    let point = app.spawn((Mass(1.0), Velocity(thrown)));
    for tick in 1..=120 {
        app.run_ticks(1);
        let time = tick as f32 / 120.0;
        for body in [solid, sensor, point] {
            assert_near(app.position(body), thrown * time + gravity * time * time / 2.0, 2e-5);
            assert_near(app.velocity(body), thrown + gravity * time, 2e-5);
        }
    }
}

#[test]
fn rounding_does_not_build_up_in_a_long_fall() {
    let mut app = physics_app();
    app.insert_resource(Gravity(vec2(0.0, -G)));
    let body = app.spawn(cube(0.0, 1.0));
    run(&mut app, 600.0);
    assert_near(app.velocity(body).y / 600.0, -G, 3e-6);
    assert_near(app.position(body).y / (600.0 * 600.0 / 2.0), -G, 3e-6);
}

#[test]
fn a_light_box_that_is_squeezed_between_heavy_ones_hides_no_energy() {
    for heavy in [1e4, 1e5, 1e6] {
        let mut app = room();
        let bodies = [(-1.9, heavy), (-1.7, 1.0), (-1.5, heavy), (0.5, heavy)];
        let entities = bodies.map(|(y, mass)| app.spawn(cube(y, mass)));
        for _ in 0..ticks(3.0) {
            run(&mut app, TICK);
            app.take_impacts();
            // In metres of height for one heavy box. Before the drop, they add up to 2.8.
            let height =
                |body| app.position(body).y + 1.9 + app.velocity(body).y.powi(2) / (2.0 * G);
            assert_near(
                [0, 2, 3].map(|place| entities[place]).map(height).iter().sum::<f32>()
                    + app.velocity(entities[1]).y.powi(2) / (2.0 * G * heavy),
                2.8,
                0.003,
            );
        }
    }
}

#[test]
fn a_drop_lands_within_a_tenth_of_a_millisecond_and_at_the_speed_of_that_moment() {
    for centimetres in (5..=300).step_by(5) {
        let (mut app, height) = (room(), centimetres as f32 / 100.0);
        let body = app.spawn((cube(height - 1.9, 1.0), Velocity(vec2(0.5, 0.0))));
        let mut impacts = Vec::new();
        app.run_until(120, |app| {
            impacts = app.take_impacts();
            !impacts.is_empty()
        });
        // It drifts sideways at a constant speed, which makes a clock.
        assert_near(impacts[0].point.x / 0.5, (2.0 * height / G).sqrt(), 1e-4);
        let speed = (2.0 * G * height).sqrt();
        assert_near(impacts[0].before[0], vec2(0.5, -speed), G * 1e-4);
        assert_near(impacts[0].after[0], vec2(0.5, speed), G * 1e-4);
        assert!(app.velocity(body).y > 0.0);
    }
}

#[test]
fn a_sideways_impact_reports_how_fast_the_body_was_falling_by_then() {
    let mut app = room();
    app.spawn((cube(0.0, 1.0), Velocity(vec2(7.0, 0.0))));
    app.run_ticks(40);
    let [impact] = app.take_impacts()[..] else { panic!("expected one impact") };
    assert_near(impact.after[0], vec2(-7.0, -G * 1.9 / 7.0), 1e-5);
}

#[test]
fn a_box_dropped_on_a_stack_of_two_always_lands_at_the_same_speed() {
    let mut app = room();
    let [_, middle, dropped] = [-1.9, -1.7, 0.0].map(|y| app.spawn(cube(y, 1.0)));
    let mut landings = Vec::new();
    for _ in 0..600 {
        run(&mut app, 1.0);
        let on_top = |impact: &Impact| [impact.entity, impact.other] == [middle, dropped];
        let impacts = app.take_impacts().into_iter().filter(on_top);
        landings.extend(impacts.map(|impact| -impact.before[1].y).filter(|&speed| speed > 1.0));
    }
    assert!(landings.len() > 500);
    landings.into_iter().for_each(|speed| assert_near(speed, (2.0 * G * 1.5).sqrt(), 0.002));
}

#[test]
fn a_ball_keeps_its_height_on_a_block_that_is_too_heavy_for_it_to_lift() {
    for mass in [1e4, 1e6, 1e8] {
        let mut app = room();
        app.spawn(cube(-1.9, mass));
        let ball = app.spawn(cube(0.0, 1.0));
        run(&mut app, 120.0);
        let top = app.position(ball).y + app.velocity(ball).y.powi(2) / (2.0 * G);
        // The block takes its share at random: 4 / mass of the ball's energy with each of 100 blows.
        assert!((-1.7 * 3.0 * 400.0 / mass - 0.001..0.001).contains(&top), "{top} m, on {mass} kg");
    }
}

/// The least and the most that a heap's energy ever is, as shares of what it was at first.
fn energy_range(heap: &Heap, seconds: f32) -> (f64, f64, u64) {
    let mut app = heap.app();
    // A system's first kick cannot be told from a launch.
    run(&mut app, 2.0 * TICK);
    let first = heap.energy(&mut app);
    let (mut least, mut most) = (1.0_f64, 1.0_f64);
    for _ in 0..(seconds * 4.0) as u32 {
        run(&mut app, 0.25);
        app.take_impacts();
        let share = heap.energy(&mut app) / first;
        (least, most) = (least.min(share), most.max(share));
    }
    assert_sound(&mut app);
    (least, most, inexact_ticks(&app))
}

fn heaps_keep_their_energy(seeds: std::ops::Range<u64>, seconds: f32) {
    let mut checked_both_ways = 0;
    for seed in seeds.clone() {
        let heap = Heap::new(seed);
        let (least, most, inexact) = energy_range(&heap, seconds);
        println!("seed {seed}, {heap}: from {least:.5} to {most:.5}, with {inexact} inexact ticks");
        assert!(most < 1.005);
        if heap.is_elastic() && inexact == 0 {
            assert!(least > 0.995);
            checked_both_ways += 1;
        }
    }
    assert!(2 * checked_both_ways >= seeds.count());
}

#[test]
fn heaps_of_every_shape_keep_their_energy_for_half_a_minute() {
    heaps_keep_their_energy(0..30, 30.0);
}

#[test]
#[ignore = "long; run in release"]
fn heaps_of_every_shape_keep_their_energy_for_ten_minutes() {
    heaps_keep_their_energy(0..180, 600.0);
}

#[test]
#[ignore = "long; run in release"]
fn heaps_of_every_shape_keep_their_energy_for_an_hour() {
    heaps_keep_their_energy(1000..1060, 3600.0);
}

#[test]
fn settling_is_reported_once_with_the_energy_that_it_takes() {
    let mut app = room();
    app.spawn((cube(-1.9, 2.0), Restitution(0.5), Velocity(vec2(0.0, -0.1))));
    app.run_ticks(1);
    let mut settled = app.start().resource_mut::<Messages<Settled>>();
    let [settled] = settled.drain().collect::<Vec<_>>()[..] else { panic!("expected one") };
    assert_near(settled.energy_lost as f32, 2.0 * 0.1 * 0.1 / 2.0, 1e-6);
    assert_near(settled.contact.before[0], vec2(0.0, -0.1), 1e-5);
    assert_eq!((settled.contact.after[0], app.take_impacts()), (Vec2::ZERO, vec![]));
}

/// A body of 1 kg at the origin, on which a system of the test's own pulls.
fn pulled_by(gravity: Vec2, start: (Vec2, Vec2), pull: fn(Vec2) -> Vec2) -> (App, Entity) {
    let force = move |mut bodies: Query<(&Position, &mut Velocity)>| {
        bodies.iter_mut().for_each(|(at, mut velocity)| velocity.0 += pull(at.0) * TICK);
    };
    let mut app = physics_app();
    app.insert_resource(Gravity(gravity));
    app.add_systems(FixedUpdate, force.in_set(PhysicsSystems::Forces));
    let body = app.spawn(cube(0.0, 1.0));
    app.insert(body, (Position(start.0), Velocity(start.1)));
    (app, body)
}

/// The least and the most of some measure of a body's position, in the last seconds of ten minutes.
fn swing((mut app, body): (App, Entity), measure: fn(Vec2) -> f32) -> Vec2 {
    run(&mut app, 600.0);
    (0..600).fold(vec2(f32::MAX, f32::MIN), |range, _| {
        run(&mut app, TICK);
        let now = measure(app.position(body));
        vec2(range.x.min(now), range.y.max(now))
    })
}

#[test]
fn a_spring_an_orbit_and_a_trampoline_of_your_own_neither_gain_nor_lose() {
    const ONE_HERTZ: f32 = std::f32::consts::TAU * std::f32::consts::TAU;
    let (down, height) = (vec2(0.0, -G), |at: Vec2| at.y);

    let spring = pulled_by(Vec2::ZERO, (Vec2::Y, Vec2::ZERO), |at| -ONE_HERTZ * at);
    assert_near(swing(spring, height), vec2(-1.0, 1.0), 0.002);

    let hanging = pulled_by(down, (Vec2::Y, Vec2::ZERO), |at| -ONE_HERTZ * at);
    assert_near(swing(hanging, height), vec2(-1.0 - 2.0 * G / ONE_HERTZ, 1.0), 0.002);

    let orbit =
        pulled_by(Vec2::ZERO, (Vec2::X, 2.0 * Vec2::Y), |at| -4.0 * at / at.length().powi(3));
    assert_near(swing(orbit, Vec2::length), Vec2::ONE, 0.01);

    let trampoline = pulled_by(down, (Vec2::Y, Vec2::ZERO), |at| -ONE_HERTZ * at.min(Vec2::ZERO));
    assert_near(swing(trampoline, height).y, 1.0, 0.01);
}

#[test]
fn a_force_that_cancels_gravity_holds_a_body_still() {
    let (mut app, body) = pulled_by(vec2(0.0, -G), default(), |_| vec2(0.0, G));
    app.run_ticks(120);
    assert_eq!((app.position(body), app.velocity(body)), default());
}

#[test]
fn a_response_under_gravity_starts_a_new_parabola_from_that_moment() {
    let mut app = room();
    let body = app.spawn((cube(0.0, 1.0), Velocity(vec2(7.0, 0.0))));
    app.start().entity_mut(body).observe(|hit: On<Impact>, mut bodies: Query<&mut Velocity>| {
        bodies.get_mut(hit.entity).unwrap().0 = Vec2::ZERO;
    });
    app.run_ticks(60);
    assert_near(app.velocity(body), vec2(0.0, -G * (0.5 - 1.9 / 7.0)), 1e-5);
}

#[test]
fn bodies_that_a_force_on_one_pushes_along_keep_their_momentum_when_they_are_hit() {
    let mut app = physics_app();
    let row = [(0.0, 0.0, 1.0), (20.0, 0.0, 3.0), (40.0, 0.0, 2.0), (200.0, -333.0, 5.0)];
    let bodies = row.map(|(x, speed, mass)| app.spawn(cart(x, speed, mass)));
    let push =
        move |mut all: Query<&mut Velocity>| all.get_mut(bodies[0]).unwrap().x += 600.0 * TICK;
    app.add_systems(FixedUpdate, push.in_set(PhysicsSystems::Forces)).run_ticks(30);
    assert_eq!(app.take_impacts(), []);
    app.run_ticks(90);
    assert!(!app.take_impacts().is_empty());
    assert!(totals(&mut app).momentum.abs_diff_eq(DVec2::X * (600.0 - 5.0 * 333.0), 0.05));
}
