//! Bodies that stay in touch: under gravity, under a force of your own, or after a collapse.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::{row_model::*, *};

const DOWN: Vec2 = vec2(0.0, -1000.0);

fn under_gravity() -> App {
    let mut app = closed_arena(800.0, 600.0);
    app.insert_resource(Gravity(DOWN));
    app
}

fn under_a_force_of_its_own() -> App {
    fn pull(mut bodies: Query<&mut Velocity, With<Mass>>) {
        bodies.iter_mut().for_each(|mut velocity| velocity.0 += DOWN * TICK);
    }
    let mut app = closed_arena(800.0, 600.0);
    app.add_systems(FixedUpdate, pull.in_set(PhysicsSystems::Forces));
    app
}

fn crate_at(x: f32, y: f32, restitution: f32) -> impl Bundle {
    (block(vec2(x, y), Vec2::ZERO), Mass(1.0), Restitution(restitution))
}

/// Asserts that for a second nothing moves, says that it moves, or makes an impact.
#[track_caller]
fn assert_at_rest(app: &mut App) {
    let bodies = app.entities_with::<Collider>();
    let places: Vec<_> = bodies.iter().map(|&body| (app.position(body), Vec2::ZERO)).collect();
    app.take_impacts();
    for _ in 0..120 {
        app.run_ticks(1);
        let now: Vec<_> = bodies.iter().map(|&it| (app.position(it), app.velocity(it))).collect();
        assert_eq!(now, places);
    }
    assert_eq!((app.take_impacts(), inexact_ticks(app)), (vec![], 0));
}

#[test]
fn a_dropped_lossy_box_comes_to_rest_after_as_many_bounces_as_its_restitution_says() {
    for make in [under_gravity, under_a_force_of_its_own] {
        for (e, height) in
            [0.0, 0.3, 0.5, 0.7, 0.9, 0.97].into_iter().zip([125.0, 80.0, 333.0].repeat(2))
        {
            let mut app = make();
            let body = app.spawn(crate_at(0.0, height - 290.0, e));
            // The flights add up to this.
            let first_speed = (2.0 * 1000.0 * height).sqrt();
            app.run_ticks(ticks(first_speed / 1000.0 * (1.0 + e) / (1.0 - e) + 0.1));

            // It stops bouncing at the speed that gravity gives in two ticks.
            let expected = ((2000.0 * TICK / first_speed).ln() / e.ln()).max(1.0);
            let impacts = app.take_impacts().len() as f32;
            assert!((impacts - expected).abs() <= 1.0 + expected / 10.0, "{impacts} at e = {e}");
            assert_eq!(app.position(body).y, -290.0);
            assert_at_rest(&mut app);
        }
    }
}

#[test]
fn an_elastic_box_keeps_bouncing_to_the_same_height() {
    let mut app = under_gravity();
    let body = app.spawn(crate_at(0.0, -100.0, 1.0));
    step_while(app.start(), |world| world.resource::<TickCount>().0 < 30_000);
    let heights = (0..200).map(|_| {
        app.run_ticks(1);
        app.position(body).y
    });
    assert_near(heights.fold(f32::MIN, f32::max), -100.0, 0.1);
}

#[test]
fn a_stack_stands_still_whatever_its_masses_and_restitution() {
    for (make, e) in
        [under_gravity, under_a_force_of_its_own].repeat(2).into_iter().zip([0.0, 0.5, 1.0, 1.0])
    {
        let mut app = make();
        for level in 0..25 {
            let mass = Mass([1.0, 1e8, 37.0, 1e4][level % 4]);
            app.spawn((
                block(vec2(level as f32 * 3.0, level as f32 * 20.0 - 290.0), Vec2::ZERO),
                mass,
                Restitution(e),
            ));
        }
        assert_at_rest(&mut app);
    }
}

#[test]
fn a_pile_falls_from_rest_when_its_floor_goes() {
    let mut app = physics_app();
    app.insert_resource(Gravity(DOWN));
    let floor = app.spawn((Collider::new(200.0, 20.0), Position(vec2(0.0, -20.0))));
    let pile: Vec<_> =
        (0..6).map(|level| app.spawn(crate_at(0.0, 25.0 * level as f32, 0.5))).collect();
    app.run_ticks(ticks(10.0));
    app.despawn(floor);
    app.run_ticks(60);
    for (level, body) in pile.into_iter().enumerate() {
        assert_near(app.position(body).y, 20.0 * level as f32 - 1000.0 * 0.5 * 0.5 / 2.0, 0.05);
    }
}

#[test]
fn a_box_rides_a_lift_and_slides_along_a_tiled_floor_at_the_speed_that_it_reports() {
    let mut app = under_gravity();
    app.spawn(block(vec2(-300.0, 0.0), vec2(0.0, 60.0)));
    let rider = app.spawn(crate_at(-300.0, 20.0, 0.5));
    app.insert(rider, Velocity(vec2(0.0, 60.0)));
    for tile in 0..30 {
        app.spawn((Collider::new(10.1, 20.0), Position(vec2(10.1 * tile as f32, 0.0))));
    }
    let slider = app.spawn(crate_at(0.0, 20.0, 0.5));
    app.insert(slider, Velocity(vec2(240.0, 0.0)));
    app.run_ticks(120);
    assert_eq!([rider, slider].map(|it| app.velocity(it)), [vec2(0.0, 60.0), vec2(240.0, 0.0)]);
    assert_near(app.position(rider), vec2(-300.0, 80.0), 0.01);
    assert_near(app.position(slider), vec2(240.0, 20.0), 0.01);
    assert_eq!(app.take_impacts(), []);
}

#[test]
fn bodies_that_fall_together_still_bounce_off_each_other_however_gently() {
    let mut app = physics_app();
    app.insert_resource(Gravity(DOWN));
    let [upper, lower] = [20.1, 0.0].map(|y| app.spawn(crate_at(0.0, y, 1.0)));
    app.insert(upper, Velocity(vec2(0.0, -2.0)));
    app.run_ticks(12);
    assert_near(app.velocity(upper).y - app.velocity(lower).y, 2.0, 1e-3);
}

#[test]
fn a_launch_in_the_forces_is_not_taken_for_a_steady_press() {
    let launch = |now: Res<TickCount>, mut bodies: Query<&mut Velocity>| {
        bodies.iter_mut().filter(|_| now.0 == 1).for_each(|mut velocity| velocity.x = 600.0);
    };
    let mut app = closed_arena(800.0, 600.0);
    app.add_systems(FixedUpdate, launch.in_set(PhysicsSystems::Forces));
    let body = app.spawn(crate_at(388.0, 0.0, 0.5));
    app.run_ticks(2);
    assert_eq!((app.velocity(body).x, app.take_impacts().len()), (-300.0, 1));
}

#[test]
fn gravity_leaves_a_waiting_ball_and_a_paddle_alone() {
    let mut app = pong_app();
    app.insert_resource(Gravity(DOWN)).run_ticks(60);
    for body in app.entities_with::<Collider>() {
        assert_eq!(app.position(body).y, 0.0);
    }
}

#[test]
fn a_heavy_ram_drives_a_lossy_row_into_the_wall_and_all_comes_to_rest() {
    let mut app = closed_arena(800.0, 600.0);
    app.spawn((cart(-350.0, 300.0, 1000.0), Restitution(0.3)));
    for place in 0..30 {
        app.spawn((cart(22.0 * place as f32 - 300.0, 0.0, 1.0), Restitution(0.3)));
    }
    app.run_ticks(ticks(1.0));
    assert!(app.take_impacts().len() < 2000);
    assert_eq!(totals(&mut app).energy, 0.0);
    assert_at_rest(&mut app);
}

#[test]
fn a_sticky_group_that_spans_the_arena_makes_a_few_impacts() {
    let mut app = closed_arena(100.0, 600.0);
    let plank = (Collider::new(60.0, 20.0), Mass(1.0), Restitution(0.0));
    app.spawn((plank, Position(vec2(-20.0, 0.0))));
    app.spawn((plank, Position(vec2(20.0, 50.0)), Velocity(vec2(0.0, -100.0))));
    app.spawn((block(vec2(0.0, 150.0), vec2(2.0, -200.0)), Mass(1.0), Restitution(0.0)));
    app.run_ticks(ticks(10.0));
    assert!(app.take_impacts().len() <= 5);
    assert_at_rest(&mut app);
}

#[test]
fn lossy_rows_agree_with_resolving_every_impact_of_their_collapses() {
    let mut collapses = 0;
    for seed in 0..60 {
        let mut random = Random::new(Seed(seed), 0);
        let own = random.between(0.15, 0.6);
        let mut carts: Vec<_> = (0..7)
            .map(|place| Cart {
                x: (60.0 * place as f32 + random.between(0.0, 30.0)).into(),
                speed: random.between(-100.0, 400.0).into(),
                mass: 10_f32.powf(random.between(0.0, 1.5)).into(),
            })
            .collect();
        let mut app = closed_arena(800.0, 600.0);
        carts.iter_mut().for_each(|it| it.x = (it.x - 20.0) as f32 as f64);
        let spawn = |it: &Cart| {
            app.spawn((cart(it.x as f32, it.speed as f32, it.mass as f32), Restitution(own)))
        };
        let bodies: Vec<_> = carts.iter().map(spawn).collect();
        app.run_ticks(120);

        let impacts = by_brute_force(&mut carts, f64::from(own * own), 1.0);
        collapses += usize::from(impacts > 2 * app.take_impacts().len() as u64);
        println!("seed {seed}");
        for (body, expected) in bodies.into_iter().zip(carts) {
            assert_near(app.position(body).x, expected.x as f32, 0.5);
            assert_near(app.velocity(body).x, expected.speed as f32, 1.0);
        }
    }
    assert!(collapses > 20, "only {collapses} of the rows collapsed");
}

#[test]
fn a_row_that_forces_press_together_goes_on_at_the_speeds_that_the_formula_gives() {
    #[derive(Component)]
    struct Kick(f32);

    for seed in 0..200 {
        let mut random = Random::new(Seed(seed), 0);
        let mut app = closed_arena(800.0, 600.0);
        let kick = |mut all: Query<(&mut Velocity, &Kick)>| {
            all.iter_mut().for_each(|(mut it, by)| it.x += by.0)
        };
        app.add_systems(FixedUpdate, kick.in_set(PhysicsSystems::Forces));
        let (mut carts, mut bodies) = (Vec::new(), Vec::new());
        for place in 0..8 {
            let (x, speed, mass) = (
                20.0 * place as f32 - 390.0,
                random.between(-9.0, 12.0),
                random.between(1.0, 50.0),
            );
            bodies.push(app.spawn((
                cart(x, 0.0, mass),
                Kick(speed),
                Restitution([0.5, 1.0][seed as usize % 2]),
            )));
            carts.push(Cart { x: x.into(), speed: speed.into(), mass: mass.into() });
        }
        app.run_ticks(1);
        println!("seed {seed}");
        for (body, expected) in bodies.into_iter().zip(pressed_together(&carts)) {
            assert_near(app.velocity(body).x, expected as f32, 1e-4);
        }
        assert_eq!(app.take_impacts(), []);
    }
}
