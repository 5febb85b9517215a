//! What holds for any scene and any play.

use bevy::{math::DVec2, prelude::*};
use pong::{lab::Totals, prelude::*, testing::*};

use crate::support::{model::Body, *};

const ARENA: Vec2 = vec2(400.0, 300.0);

const CASES: u64 = 48;

/// Up to `count` boxes, from 1 px to a third of the arena, with those that would overlap left out.
fn scene(seed: u64, count: usize, top_speed: f32, restitutions: &[f32]) -> Vec<Body> {
    let mut random = Random::new(Seed(seed), 0);
    let mut bodies: Vec<Body> = Vec::new();
    for _ in 0..count {
        let mut pair = |low, high| vec2(random.between(low, high), random.between(low, high));
        let size = pair(1.0, 10.0).powf(2.0);
        let position = pair(-0.5, 0.5) * (ARENA - size);
        let velocity = pair(-1.0, 1.0).map(|part| part.powi(3)) * top_speed;
        let e = random.pick(restitutions).unwrap();
        let body = match random.between(-1.0, 2.3) {
            ..2.0 => Body::new(position, velocity, size, 10_f32.powf(random.between(-1.0, 1.5)), e),
            _ => Body::new(position, Vec2::ZERO, size, f32::INFINITY, e),
        };
        let clear_of = |other: &Body| {
            (2.0 * (body.position - other.position).abs() - body.size - other.size).max_element()
                > 1.0
        };
        if bodies.iter().all(clear_of) {
            bodies.push(body);
        }
    }
    bodies
}

fn spawn_all(bodies: &[Body]) -> (App, Vec<Entity>) {
    let mut app = closed_arena(ARENA.x, ARENA.y);
    let entities = bodies.iter().map(|body| body.spawn(&mut app)).collect();
    (app, entities)
}

#[test]
fn random_scenes_agree_with_the_independent_model() {
    let (mut compared, mut impacts, mut collapsed) = (0, 0, Vec::new());
    for seed in 0..300 {
        // The fast scenes have many impacts in each tick. Those over 16 bodies use the grid.
        let (speed, ticks) = if seed % 2 == 0 { (500.0, 60) } else { (15_000.0, 2) };
        let bodies = scene(
            seed,
            4 + seed as usize % 36,
            speed,
            &[0.0, 0.6, 0.8, 0.9, 1.0, 1.0, 1.0, 1.0, 1.0, 1.1],
        );
        let Some((expected, events)) =
            model::predict(&bodies, ARENA.as_dvec2(), f64::from(ticks) / 120.0)
        else {
            continue;
        };
        let (mut app, entities) = spawn_all(&bodies);
        app.insert_resource(SpeedLimit(f32::INFINITY)).run_ticks(ticks);
        let seen = app.take_impacts().len();
        assert!(seen <= events.len(), "seed {seed}");
        collapsed.extend((seen < events.len()).then_some(seed));
        for (entity, body) in entities.into_iter().zip(expected) {
            assert_near(app.position(entity), body.position.as_vec2(), 0.01);
            assert_near(app.velocity(entity), body.velocity.as_vec2(), speed * 1e-4);
        }
        compared += 1;
        impacts += events.len();
    }
    // The model counts the last, tiny impacts of a collapse, which the physics settles at once.
    assert!(collapsed.len() <= 1, "impacts are missing for the seeds {collapsed:?}");
    assert!(
        compared > 200 && impacts > 3000,
        "only {compared} scenes and {impacts} impacts were compared"
    );
}

/// Checks a property for each seed. If it fails, the last line printed names the seed.
fn for_each_seed(property: impl Fn(u64)) {
    for seed in 0..CASES {
        println!("seed {seed}");
        property(seed);
    }
}

#[test]
fn bodies_stay_inside_apart_and_finite() {
    for_each_seed(|seed| {
        let (mut app, _) =
            spawn_all(&scene(seed, 12 + seed as usize, 20_000.0, &[0.0, 0.3, 1.0, 1.0, 1.4]));
        for _ in 0..20 {
            app.run_ticks(1);
            assert_sound(&mut app);
        }
    });
}

#[test]
fn every_impact_between_movable_bodies_keeps_momentum() {
    for_each_seed(|seed| {
        let (mut app, _) = spawn_all(&scene(seed, 30, 2000.0, &[0.4, 1.0, 1.5]));
        app.run_ticks(30);
        let mut checked = 0;
        for impact in app.take_impacts() {
            let mass = |body| app.world().get::<Mass>(body).map(|mass| f64::from(mass.0));
            if let [Some(a), Some(b)] = [impact.entity, impact.other].map(mass) {
                let momenta = |[va, vb]: [Vec2; 2]| [a * va.as_dvec2(), b * vb.as_dvec2()];
                let (before, after) = (momenta(impact.before), momenta(impact.after));
                let scale: f64 = before.into_iter().chain(after).map(DVec2::length).sum();
                assert!((before[0] + before[1]).abs_diff_eq(after[0] + after[1], scale * 1e-6));
                checked += 1;
            }
        }
        assert!(checked > 0);
    });
}

#[test]
fn elastic_scenes_keep_their_energy() {
    for_each_seed(|seed| {
        let (mut app, _) = spawn_all(&scene(seed, 30, 2000.0, &[1.0]));
        let before = Totals::in_world(app.world_mut()).energy;
        app.run_ticks(120);
        assert!((Totals::in_world(app.world_mut()).energy - before).abs() <= before * 1e-5);
    });
}

/// Each body's position and velocity after a second, in a scene whose lengths are all multiplied by
/// a factor, with that divided out again. Then the number of impacts.
fn at_scale(bodies: &[Body], gravity: Vec2, factor: f32) -> (Vec<[Vec2; 2]>, usize) {
    let mut app = closed_arena(ARENA.x * factor, ARENA.y * factor);
    app.insert_resource(Gravity(gravity * factor)).insert_resource(SpeedLimit(2000.0 * factor));
    let spawn = |body: &Body| {
        let [position, velocity, size] =
            [body.position, body.velocity, body.size].map(|it| it * f64::from(factor));
        Body { position, velocity, size, ..*body }.spawn(&mut app)
    };
    let entities: Vec<_> = bodies.iter().map(spawn).collect();
    (0..120).for_each(|_| step(app.start()));
    let states =
        entities.into_iter().map(|it| [app.position(it) / factor, app.velocity(it) / factor]);
    (states.collect(), app.take_impacts().len())
}

#[test]
fn a_scene_scaled_by_a_power_of_two_gives_the_same_result_scaled_bit_for_bit() {
    for_each_seed(|seed| {
        let mut bodies = scene(seed, 10 + seed as usize, 600.0, &[0.0, 0.2, 0.5, 0.9, 1.0, 1.3]);
        bodies.push(Body { mass: 1.0, ..bodies[0] });
        let gravity = vec2(0.0, -800.0 * (seed % 2) as f32);
        let in_pixels = at_scale(&bodies, gravity, 1.0);
        assert!(in_pixels.1 > 0);
        for power in [-20, -7, 12] {
            assert_eq!(at_scale(&bodies, gravity, 2_f32.powi(power)), in_pixels, "at 2^{power}");
        }
    });
}

#[test]
fn a_scene_in_metres_and_the_same_in_pixels_agree() {
    for_each_seed(|seed| {
        // Few and lossy, because many impacts would multiply the rounding of the conversion.
        let bodies = scene(seed, 8, 300.0, &[0.0, 0.4, 0.6]);
        let [pixels, metres] =
            [1.0, 0.01].map(|factor| at_scale(&bodies, vec2(0.0, -981.0), factor));
        assert_eq!(pixels.1, metres.1);
        for (a, b) in pixels.0.into_iter().flatten().zip(metres.0.into_iter().flatten()) {
            assert_near(a, b, 0.05);
        }
    });
}

#[test]
fn a_body_that_has_no_impact_moves_by_the_mean_of_the_velocities_that_it_reports() {
    for_each_seed(|seed| {
        let (mut app, bodies) = spawn_all(&scene(seed, 30, 300.0, &[0.2, 0.5, 0.8]));
        app.insert_resource(Gravity(vec2(300.0, -1000.0)));
        (0..1200).for_each(|_| step(app.start()));
        let before: Vec<_> =
            bodies.iter().map(|&body| (app.position(body), app.velocity(body))).collect();
        app.take_impacts();
        app.run_ticks(1);
        let hit: Vec<_> = app.take_impacts().iter().flat_map(|it| [it.entity, it.other]).collect();
        for (body, (position, velocity)) in
            bodies.into_iter().zip(before).filter(|(it, _)| !hit.contains(it))
        {
            assert_near(
                app.position(body) - position,
                velocity.midpoint(app.velocity(body)) * TICK,
                1e-3,
            );
        }
    });
}

#[test]
fn no_steering_puts_a_ball_inside_anything() {
    for_each_seed(|seed| {
        // Many steep, slow balls, so that the paddles' ends and the walls get their share.
        let launch = Launch::Spread { speed: 500.0, max_angle: 75.0 };
        let mut app =
            game(Rules { balls: 12, points: None, serve_delay: 0.1, launch, ..default() });
        app.insert_resource(Seed(seed));
        let mut random = Random::new(Seed(seed), 9);
        for _ in 0..20 {
            for paddle in app.entities_with::<Paddle>() {
                app.insert(paddle, Steering(random.between(-2.0, 2.0)));
            }
            for _ in 0..random.between(1.0, 90.0) as u32 {
                app.run_ticks(1);
                assert_sound(&mut app);
            }
        }
        assert_eq!(app.world().resource::<InexactTicks>().0, 0);
    });
}
