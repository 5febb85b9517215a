//! Crowds that lose energy, which have to be exact however densely they are packed.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

/// Boxes of 8 px on a jittered grid, with masses from 1 up to a ratio.
fn gas(seed: u64, columns: u32, cover: f32, restitution: f32, mass_ratio: f32) -> App {
    let cell = 8.0 / cover.sqrt();
    let mut app = closed_arena(cell * columns as f32, cell * columns as f32);
    let mut random = Random::new(Seed(seed), 0);
    for index in 0..columns * columns {
        let mut pair = |most: f32| vec2(random.between(-most, most), random.between(-most, most));
        let centre =
            (uvec2(index % columns, index / columns).as_vec2() + 0.5 - columns as f32 / 2.0) * cell;
        let motion = (Position(centre + pair((cell - 8.0) * 0.48)), Velocity(pair(300.0)));
        let mass = Mass(mass_ratio.powf(random.between(0.0, 1.0)));
        app.spawn((Collider::new(8.0, 8.0), motion, mass, Restitution(restitution)));
    }
    app
}

/// Kinetic and potential.
fn energy(app: &mut App) -> f64 {
    let gravity = app.resource::<Gravity>().0;
    let mut bodies = app.start().query::<(&Mass, &Position)>();
    let potential =
        bodies.iter(app.world()).map(|(mass, at)| -f64::from(mass.0 * gravity.dot(at.0)));
    potential.sum::<f64>() + totals(app).energy
}

#[track_caller]
fn assert_exact_and_losing_energy(app: &mut App, seconds: f32, name: &str) {
    println!("{name}");
    let (first, mut last) = (totals(app).energy, energy(app));
    for _ in 0..ticks(seconds) / 30 {
        (0..30).for_each(|_| step(app.start()));
        app.take_impacts();
        assert_sound(app);
        let now = energy(app);
        assert!(now <= last + first * 1e-6, "the energy rose from {last} to {now}");
        last = now;
    }
    assert_eq!(inexact_ticks(app), 0);
}

fn gases_are_exact(seeds: u64, columns: u32) {
    for seed in 0..seeds {
        for cover in [0.3, 0.6, 0.9] {
            for (restitution, ratio) in
                [(0.0, 1.0), (0.5, 1.0), (0.95, 1.0), (0.0, 1e8), (0.3, 1e8), (0.9, 1e8)]
            {
                let name =
                    format!("seed {seed}, cover {cover}, restitution {restitution}, ratio {ratio}");
                assert_exact_and_losing_energy(
                    &mut gas(seed, columns, cover, restitution, ratio),
                    1.0,
                    &name,
                );
            }
        }
    }
}

#[test]
fn lossy_and_sticky_gases_of_100_are_exact_at_any_cover_and_mass_ratio() {
    gases_are_exact(2, 10);
}

#[test]
#[ignore = "long; run in release"]
fn lossy_and_sticky_gases_of_900_are_exact_at_any_cover_and_mass_ratio() {
    gases_are_exact(20, 30);
}

fn poured_boxes_settle(seeds: u64, columns: u32) {
    for seed in 0..seeds {
        let restitution = [0.5, 0.0, 0.2, 0.8][seed as usize % 4];
        let mut app = gas(seed, columns, 0.3, restitution, [1.0, 100.0][seed as usize / 4 % 2]);
        app.insert_resource(Gravity(vec2(0.0, -1000.0)));
        let before = totals(&mut app).energy;
        assert_exact_and_losing_energy(&mut app, 10.0, &format!("seed {seed}"));

        // With no friction a layer can still be sliding, and now and then a box drops off one.
        let bodies = app.entities_with::<Mass>();
        let falling = bodies.iter().filter(|&&body| app.velocity(body).y != 0.0).count();
        assert!(falling <= bodies.len() / 50, "{falling} are not at rest");
        assert!(totals(&mut app).energy < before / 50.0);
    }
}

#[test]
fn poured_into_a_bin_200_boxes_settle_exactly() {
    poured_boxes_settle(4, 14);
}

#[test]
#[ignore = "long; run in release"]
fn poured_into_a_bin_2_500_boxes_settle_exactly() {
    poured_boxes_settle(16, 50);
}

#[test]
fn a_heavy_lossy_block_driving_a_light_one_into_a_wall_is_exact_at_any_ratio() {
    for ratio in [1e2, 1e4, 1e6, 1e8] {
        for e in [0.1, 0.9, 0.99, 0.9999] {
            let mut app = closed_arena(800.0, 600.0);
            app.spawn(cart(-350.0, 0.0, 1.0));
            app.spawn((cart(-300.0, -300.0, ratio), Restitution(e)));
            assert_exact_and_losing_energy(&mut app, 1.0, &format!("ratio {ratio}, e {e}"));
        }
    }
}

#[test]
fn a_row_that_loses_almost_nothing_is_still_exact_under_a_heavy_ram() {
    let mut app = closed_arena(800.0, 600.0);
    for place in 0..10 {
        app.spawn((cart(21.0 * place as f32 - 389.0, 0.0, 1.0), Restitution(0.9999)));
    }
    app.spawn((cart(-170.0, -300.0, 1e8), Restitution(0.9999)));
    assert_exact_and_losing_energy(&mut app, 0.25, "");
}

#[test]
fn a_light_body_caught_between_the_corners_of_heavy_ones_settles() {
    assert_exact_and_losing_energy(&mut gas(7, 30, 0.6, 0.3, 1e8), 1.0, "");
}

#[test]
fn a_poured_pile_survives_a_rollback_and_goes_on_in_a_fresh_app() {
    let mut app = gas(0, 8, 0.3, 0.5, 10.0);
    app.insert_resource(Gravity(vec2(0.0, -1000.0)));
    for _ in 0..40 {
        let mut fresh = physics_app();
        fresh.restore(&app.snapshot());
        app.run_ticks(5);
        fresh.run_ticks(5);
        assert_eq!(fresh.snapshot().differences(&app.snapshot()), [""; 0]);
    }
}

#[test]
fn a_gas_of_flubber_never_has_more_energy_than_every_body_at_the_limit() {
    for elastic_ones in [false, true] {
        let mut app = gas(1, 5, 0.05, 1.2, 10.0);
        app.insert_resource(SpeedLimit(1000.0));
        let bodies = app.entities_with::<Mass>();
        for &body in bodies.iter().step_by(2).filter(|_| elastic_ones) {
            app.insert(body, Restitution(1.0));
        }
        let mass: f32 = bodies.iter().map(|&body| app.get::<Mass>(body).0).sum();
        let most = f64::from(mass) * 1000.0 * 1000.0 / 2.0;
        for _ in 0..40 {
            (0..60).for_each(|_| step(app.start()));
            assert!(totals(&mut app).energy <= most);
        }
        assert!(totals(&mut app).energy > 0.9 * most);
    }
}

#[test]
fn a_thin_gas_that_is_meddled_with_goes_on_as_it_would_in_a_fresh_app() {
    let (mut app, mut random) = (gas(3, 20, 0.1, 1.0, 10.0), Random::default());
    for turn in 0..60 {
        // The app's lists of neighbours are several ticks old, and the fresh one has none.
        let bodies = app.entities_with::<Mass>();
        let [body, other] = [0; 2].map(|_| random.pick(&bodies).unwrap());
        let (place, across) = (app.position(other), -app.position(body));
        match turn % 5 {
            0 => app.insert(body, Position(place + 3.0)),
            1 => app.insert(body, Position(across)),
            2 => app.insert(body, (Ghost, Velocity::default())),
            3 => app.insert(body, Restitution(0.0)),
            _ => app.despawn(body),
        }
        let mut fresh = physics_app();
        fresh.restore(&app.snapshot());
        app.run_ticks(3);
        fresh.run_ticks(3);
        assert_eq!(fresh.snapshot().differences(&app.snapshot()), [""; 0]);
    }
}

#[test]
fn an_elastic_pile_of_mixed_masses_is_exact_and_keeps_its_energy() {
    let mut app = gas(2, 10, 0.8, 1.0, 100.0);
    app.insert_resource(Gravity(vec2(0.0, -1000.0)));
    app.entities_with::<Mass>().into_iter().for_each(|body| app.insert(body, Velocity::default()));
    // Measured from the floor, which is half the arena below the origin.
    let weight: f32 =
        app.entities_with::<Mass>().iter().map(|&body| 1000.0 * app.get::<Mass>(body).0).sum();
    let (first, floor) = (energy(&mut app), f64::from(weight * app.resource::<Arena>().half().y));
    for _ in 0..8 {
        (0..30).for_each(|_| step(app.start()));
        app.take_impacts();
        assert!((energy(&mut app) - first).abs() < 0.001 * (first + floor));
    }
    assert_eq!(inexact_ticks(&app), 0);
}
