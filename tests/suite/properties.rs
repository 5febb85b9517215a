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
    let (mut compared, mut impacts) = (0, 0);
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
        assert_eq!(app.take_impacts().len(), events.len(), "seed {seed}");
        for (entity, body) in entities.into_iter().zip(expected) {
            assert_near(app.position(entity), body.position.as_vec2(), 0.01);
            assert_near(app.velocity(entity), body.velocity.as_vec2(), speed * 1e-4);
        }
        compared += 1;
        impacts += events.len();
    }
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
