//! The arrangements that break simpler physics.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

#[test]
fn newtons_cradle_sends_out_as_many_as_went_in() {
    for moving in 1..=4 {
        let mut app = physics_app();
        let row: Vec<_> = (0..5)
            .map(|place| {
                let x = 20.0 * place as f32;
                app.spawn(if place < moving {
                    cart(x - 33.0, 300.0, 1.0)
                } else {
                    cart(x, 0.0, 1.0)
                })
            })
            .collect();
        app.run_ticks(30);
        for (place, body) in row.into_iter().enumerate() {
            assert_eq!(app.velocity(body).x, if place >= 5 - moving { 300.0 } else { 0.0 });
        }
    }
}

#[test]
fn an_exact_corner_reflects_the_slower_axis_and_x_on_a_tie() {
    for (velocity, after) in [
        (vec2(240.0, 120.0), vec2(240.0, -120.0)),
        (vec2(120.0, 240.0), vec2(-120.0, 240.0)),
        (vec2(120.0, 120.0), vec2(-120.0, 120.0)),
    ] {
        // The corners meet in mid-tick, and then just as a tick ends.
        for ticks_away in [10.5, 10.0] {
            let mut app = physics_app();
            app.spawn(block(Vec2::ZERO, Vec2::ZERO));
            let start = Vec2::splat(-20.0) - velocity / 120.0 * ticks_away;
            let body = app.spawn((block(start, velocity), Mass(1.0)));
            app.run_ticks(40);
            assert_eq!((app.velocity(body), app.take_impacts().len()), (after, 1));
        }
    }
}

#[test]
fn a_seam_between_bricks_acts_as_a_flat_face() {
    // Sliding along, landing on the seam, and landing just as a corner reaches the next brick.
    for (start, velocity, impacts) in [
        (vec2(-60.0, 20.0), vec2(240.0, 0.0), 0),
        (vec2(10.0, 30.0), vec2(0.0, -120.0), 1),
        (vec2(-5.0, 30.0), vec2(60.0, -120.0), 1),
        (vec2(-20.0, 30.0), vec2(240.0, -120.0), 1),
    ] {
        let mut app = physics_app();
        // The second stands proud by a rounding error, and is first in any tie.
        app.spawn(block(vec2(20.0, 0.0001), Vec2::ZERO));
        app.spawn(block(Vec2::ZERO, Vec2::ZERO));
        let body = app.spawn((block(start, velocity), Mass(1.0)));
        app.run_ticks(60);
        assert_eq!(
            (app.velocity(body), app.take_impacts().len()),
            (velocity.abs(), impacts),
            "from {start}"
        );
    }
}

#[test]
fn a_chain_of_lossy_bodies_ends_and_keeps_its_momentum() {
    let mut app = physics_app();
    app.spawn((cart(-25.0, 1000.0, 1.0), Restitution(0.2)));
    for place in 0..12 {
        app.spawn((cart(20.0 * place as f32, 0.0, 1.0), Restitution(0.2)));
    }
    app.run_ticks(120);
    assert_eq!(inexact_ticks(&app), 0);
    assert!((totals(&mut app).momentum.x - 1000.0).abs() < 0.01);
    assert_sound(&mut app);
}

#[test]
fn flubber_gains_speed_up_to_the_limit_and_no_further() {
    let mut app = closed_arena(200.0, 200.0);
    let body = app.spawn((cart(0.0, 500.0, 1.0), Restitution(2.0)));
    app.run_ticks(240);
    assert_eq!(app.velocity(body).length(), SpeedLimit::default().0);
}

#[test]
fn the_speed_limit_keeps_momentum_and_never_slows_an_elastic_impact() {
    for (e, speed, expected) in
        [(3.0, 9000.0, [-1000.0, 10_000.0]), (1.0, 90_000.0, [0.0, 90_000.0])]
    {
        let mut app = physics_app();
        let pair =
            [app.spawn((cart(-30.0, speed, 1.0), Restitution(e))), app.spawn(cart(0.0, 0.0, 1.0))];
        app.run_ticks(1);
        assert_eq!(pair.map(|body| app.velocity(body).x), expected);
    }
}

#[test]
fn a_moving_block_turns_round_before_it_crushes_anything() {
    for (carts, restitution, against_a_block) in
        [(1, 1.0, false), (1, 0.0, false), (3, 0.5, false), (1, 1.0, true), (2, 0.0, true)]
    {
        let mut app = closed_arena(800.0, 600.0);
        let press = app.spawn(block(vec2(100.0, 0.0), vec2(300.0, 0.0)));
        if against_a_block {
            app.spawn(block(vec2(380.0, 0.0), vec2(-50.0, 0.0)));
        }
        let row: Vec<_> = (0..carts)
            .map(|place| {
                app.spawn((cart(200.0 + 30.0 * place as f32, 0.0, 1.0), Restitution(restitution)))
            })
            .collect();
        app.run_until(ticks(2.0), |app| {
            assert_sound(app);
            assert!(row.iter().all(|&body| app.velocity(body).length() <= SpeedLimit::default().0));
            app.velocity(press).x == -300.0
        });
        assert_eq!(inexact_ticks(&app), 0);
    }
}

#[test]
fn a_moving_block_ploughs_on_through_bodies_that_have_room() {
    let mut app = physics_app();
    let plough = app.spawn(block(vec2(-25.0, 0.0), vec2(300.0, 0.0)));
    for place in 0..8 {
        app.spawn((cart(20.0 * place as f32, 0.0, 1.0), Restitution(0.2)));
    }
    app.run_ticks(60);
    assert_eq!(app.velocity(plough).x, 300.0);
}

#[test]
fn of_two_bodies_spawned_overlapping_the_lighter_or_newer_steps_out_with_no_energy_gained() {
    for (masses, expected) in [([1.0, 1.0], [0.0, 20.0]), ([1.0, 2.0], [-15.0, 5.0])] {
        let mut app = physics_app();
        let pair = [app.spawn(cart(0.0, 0.0, masses[0])), app.spawn(cart(5.0, 0.0, masses[1]))];
        app.run_ticks(2);
        assert_eq!(pair.map(|body| app.position(body).x), expected);
        assert_eq!((totals(&mut app).energy, app.take_impacts()), (0.0, vec![]));
    }
}

#[test]
fn a_ball_that_starts_inside_a_seam_gets_out_and_goes_on() {
    let mut app = closed_arena(800.0, 600.0);
    let ball = app.spawn(ball(Vec2::ZERO, vec2(200.0, 0.0)));
    for x in [-30.0, 30.0] {
        app.spawn((Collider::new(60.0, 30.0), Position(vec2(x, 0.0))));
    }
    app.run_ticks(60);
    assert_eq!((app.position(ball), app.take_impacts()), (vec2(100.0, 22.5), vec![]));
}

#[test]
fn a_heap_on_one_spot_spreads_out_and_stays_inside_the_walls() {
    let mut app = closed_arena(300.0, 300.0);
    // More than fit in the row and the column of that spot.
    (0..70).for_each(|_| _ = app.spawn(cart(0.0, 0.0, 1.0)));
    app.run_ticks(1);
    assert_sound(&mut app);
    assert_eq!(totals(&mut app).energy, 0.0);
}

#[test]
fn the_largest_heap_that_a_scene_may_have_parts_within_a_second() {
    for spot in [Vec2::ZERO, vec2(-390.0, 290.0), vec2(123.0, -280.0)] {
        let mut app = closed_arena(800.0, 600.0);
        (0..447).for_each(|_| _ = app.spawn((block(spot, Vec2::ZERO), Mass(1.0))));
        app.run_ticks(120);
        assert_sound(&mut app);
        assert_eq!((totals(&mut app).energy, inexact_ticks(&app)), (0.0, 0));
    }
}

#[test]
fn slow_carts_rebound_by_their_restitution_and_the_impact_says_so() {
    for (e, expected) in [(0.5, [0.225, 0.675]), (0.0, [0.45, 0.45])] {
        let mut app = physics_app();
        let cart = (Collider::new(0.3, 0.3), Mass(1.0));
        let a =
            app.spawn((cart, Position(vec2(-0.5, 0.0)), Velocity(vec2(0.9, 0.0)), Restitution(e)));
        let b = app.spawn((cart, Position(vec2(0.5, 0.0))));
        app.run_ticks(120);
        assert_near(vec2(app.velocity(a).x, app.velocity(b).x), expected.into(), 1e-7);
        let [impact] = app.take_impacts()[..] else { panic!("expected one impact") };
        assert_near(impact.separating_speed() / impact.closing_speed(), e, 1e-6);
    }
}

/// G. Galperin, "Playing pool with pi", 2003.
#[test]
fn a_heavy_block_driving_a_light_one_into_a_wall_counts_the_digits_of_pi() {
    for (mass, expected) in [(1.0, 3), (1e2, 31), (1e4, 314), (1e6, 3141), (1e8, 31415)] {
        for speed in [100.0, 937.0] {
            let mut app = physics_app();
            app.spawn(Wall(Side::Left));
            app.spawn(cart(-350.0, 0.0, 1.0));
            app.spawn(cart(-300.0, -speed, mass));
            app.run_ticks(1200);
            assert_eq!(
                (app.take_impacts().len(), inexact_ticks(&app)),
                (expected, 0),
                "mass {mass} at {speed}"
            );
        }
    }
}

#[test]
fn a_wedged_body_stops_on_that_axis_and_slides_on_the_other() {
    for pushable in [true, false] {
        let mut app = closed_arena(20.0, 600.0);
        let wedged = app.spawn(block(Vec2::ZERO, vec2(50.0, 120.0)));
        if pushable {
            app.insert(wedged, Mass(1.0));
        }
        app.run_ticks(4);
        assert_eq!(
            (app.position(wedged), app.velocity(wedged)),
            (vec2(0.0, 4.0), vec2(0.0, 120.0))
        );
        assert!(app.take_impacts().len() <= 40 && inexact_ticks(&app) == 0);
    }
}

#[test]
fn a_block_that_crushes_an_elastic_body_whichever_way_it_turns_stops() {
    let mut app = closed_arena(100.0, 40.0);
    let block = app.spawn(block(vec2(0.0, -10.0), vec2(0.0, -50.0)));
    app.spawn((Collider::new(20.0, 20.0), Position(vec2(0.0, 10.0)), Mass(1.0)));
    app.run_ticks(1);
    assert_eq!((app.velocity(block), inexact_ticks(&app)), (Vec2::ZERO, 0));
}

/// A pair that makes 314 impacts at the left wall, with something else at the right.
fn far_from(others: impl Fn(&mut App)) -> ([Vec2; 2], u64) {
    let mut app = closed_arena(800.0, 600.0);
    let pair = [app.spawn(cart(-380.0, 0.0, 1.0)), app.spawn(cart(-350.0, -400.0, 10_000.0))];
    others(&mut app);
    app.run_ticks(20);
    assert_sound(&mut app);
    (pair.map(|body| app.position(body)), inexact_ticks(&app))
}

#[test]
fn a_wedge_or_a_jam_changes_nothing_that_it_does_not_touch() {
    let (alone, _) = far_from(|_| {});
    let wedge =
        (Collider::new(20.0, 600.0), Position(vec2(390.0, 0.0)), Velocity(vec2(0.0, 100.0)));
    assert_eq!(far_from(|app| _ = app.spawn((wedge, Mass(1.0)))), (alone, 0));

    let (beside_a_jam, inexact) = far_from(|app| {
        // Flubber packed into a corner, too loosely to be wedged.
        app.insert_resource(SpeedLimit(100_000.0));
        app.spawn((Collider::new(20.0, 600.0), Position(vec2(349.98, 0.0))));
        for place in 0..2 {
            app.spawn((cart(369.985 + 20.01 * place as f32, 90_000.0, 1.0), Restitution(1.5)));
        }
    });
    assert_eq!((beside_a_jam, inexact > 0), (alone, true));
}

#[test]
fn a_packed_box_of_flubber_ends_every_tick_with_nothing_overlapping() {
    let mut app = closed_arena(201.0, 201.0);
    let mut random = Random::default();
    for place in 0..100 {
        let position = vec2((place % 10) as f32, (place / 10) as f32) * 20.05 - 90.2;
        let velocity = vec2(random.between(-300.0, 300.0), random.between(-300.0, 300.0));
        app.spawn((block(position, velocity), Mass(1.0), Restitution(1.5)));
    }
    for _ in 0..3 {
        app.run_ticks(1);
        assert_sound(&mut app);
    }
}

#[test]
fn a_crowd_at_100_000_px_a_second_is_still_exact() {
    let mut app = closed_arena(1000.0, 1000.0);
    let mut random = Random::default();
    for place in 0..400 {
        let position = vec2((place % 20) as f32, (place / 20) as f32) * 50.0 - 475.0;
        let velocity = Vec2::from_angle(random.between(0.0, 6.3)) * 100_000.0;
        app.spawn((block(position, velocity), Mass(1.0)));
    }
    app.run_ticks(3);
    assert_sound(&mut app);
    assert_eq!(inexact_ticks(&app), 0);
    assert!(app.take_impacts().len() > 10_000);
}

#[test]
fn ten_thousand_bodies_on_one_spot_exhaust_the_budget_and_not_the_machine() {
    let mut app = closed_arena(800.0, 600.0);
    for index in 0..10_000 {
        app.spawn(cart(0.0, index as f32, 1.0));
    }
    app.run_ticks(1);
    assert_eq!(inexact_ticks(&app), 1);
}
