//! The test kit itself.

use std::{
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind, set_hook, take_hook},
    sync::Once,
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use pong::{prelude::*, testing::*};

use crate::support::*;

#[test]
fn run_ticks_runs_that_many_at_any_speed_and_leaves_the_clock_as_it_was() {
    for (speed, paused) in [(0.5, false), (3.0, false), (0.0, false), (1.0, true)] {
        let mut app = pong_app();
        let mut time = app.start().resource_mut::<Time<Virtual>>();
        time.set_relative_speed(speed);
        if paused {
            time.pause();
        }
        app.run_ticks(10);
        assert_eq!(app.resource::<TickCount>().0, 10);
        let time = app.resource::<Time<Virtual>>();
        assert_eq!((time.relative_speed(), time.is_paused()), (speed, paused));
    }
}

#[test]
fn each_tick_has_a_whole_frame_around_it() {
    #[derive(Resource, Default)]
    struct Trace(String);
    let note = |letter: char| {
        move |mut trace: ResMut<Trace>, time: Res<Time>| {
            trace.0.extend((time.delta_secs() > 0.99 * TICK).then_some(letter));
        }
    };
    let mut app = pong_app();
    app.init_resource::<Trace>()
        .add_systems(PreUpdate, note('a'))
        .add_systems(FixedFirst, note('b'))
        .add_systems(FixedUpdate, note('c'))
        .add_systems(FixedPostUpdate, note('d'))
        .add_systems(Update, note('e'))
        .add_systems(Last, note('f'))
        .run_ticks(2);
    assert_eq!(app.resource::<Trace>().0, "abcdefabcdef");
}

fn bounce_by_plain_updates(app: &mut App) {
    app.insert_resource(Arena { size: Vec2::splat(120.0) })
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.world_mut().spawn_batch(Side::ALL.map(Wall));
    app.world_mut().spawn(cart(0.0, 12_000.0, 1.0));
    // The first has no tick, and each of the others has an impact.
    (0..21).for_each(|_| app.update());
}

#[test]
fn impacts_are_kept_through_plain_updates() {
    let mut app = physics_app();
    bounce_by_plain_updates(&mut app);
    assert_eq!(app.take_impacts().len(), 20);
}

#[test]
fn run_until_counts_its_ticks_and_the_rest_of_the_kit_does_as_it_says() {
    let mut app = physics_app();
    let body = app.spawn(cart(0.0, 120.0, 1.0));
    assert_eq!(app.run_until(7, |app| app.position(body).x >= 7.0), 7);
    app.remove::<Mass>(body);
    assert_eq!(
        (app.entities_with::<Mass>(), app.entities_with::<Collider>()),
        (vec![], vec![body])
    );
    app.despawn(body);
    assert_eq!(app.entities_with::<Collider>(), []);
}

#[test]
fn rules_that_are_read_as_the_match_goes_may_change_and_the_rest_with_a_new_match() {
    let mut app = pong_app();
    app.run_ticks(1);
    app.insert_resource(Rules::classic()).run_ticks(1);
    app.insert_resource(Rules { balls: 2, ..default() });
    start_match(app.start());
    assert_eq!(app.entities_with::<Ball>().len(), 2);

    // The game's own systems may prepare the next match at any time.
    app.add_systems(Update, |mut seed: ResMut<Seed>| seed.0 += 1).run_ticks(1);
    app.run_ticks(1);
    assert_eq!(app.resource::<Seed>().0, 2);
}

/// Asserts that a call panics with these words, and that the panic points into this file.
#[track_caller]
fn assert_panics<T>(words: &str, call: impl FnOnce(&mut App) -> T) {
    thread_local!(static LAST: RefCell<String> = RefCell::default());
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = take_hook();
        set_hook(Box::new(move |panic| {
            LAST.set(panic.to_string());
            usual(panic);
        }));
    });
    let mut app = court();
    app.start();
    assert!(catch_unwind(AssertUnwindSafe(|| call(&mut app))).is_err(), "it did not panic");
    let message = LAST.take();
    assert!(message.contains(file!()) && message.contains(words), "{message}");
}

#[test]
fn a_call_that_cannot_be_answered_points_at_the_test_and_says_what_happened() {
    let gone = |app: &mut App| {
        let paddle = app.paddle(Side::Left);
        app.despawn(paddle);
        paddle
    };
    let calls: [fn(&mut App, Entity); 4] = [
        |app, entity| _ = app.position(entity),
        |app, entity| app.insert(entity, Ghost),
        |app, entity| app.remove::<Ghost>(entity),
        |app, entity| app.despawn(entity),
    ];
    for call in calls {
        assert_panics("has been despawned", |app| {
            let entity = gone(app);
            call(app, entity);
        });
    }
    assert_panics("has no pong::physics::body::Mass", |app| {
        let paddle = app.paddle(Side::Left);
        app.get::<Mass>(paddle).0
    });
    assert_panics("there is no ball", |app| app.ball());
    assert_panics("no paddle on the side Top", |app| app.paddle(Side::Top));
    assert_panics("has no pong::game::score::Score", |_| physics_app().score());
    assert_panics("InputPlugin", |_| physics_app().hold_key(KeyCode::KeyW));
    assert_panics("after 5 ticks", |app| app.run_until(5, is_won));
    assert_panics("does not save", |app| physics_app().restore(&app.snapshot()));
    assert_panics("1 is not within 0.5 of 2", |_| assert_near(1.0, 2.0, 0.5));
    assert_panics("is not within", |_| assert_near(Vec2::NAN, Vec2::NAN, 0.5));
}

#[test]
fn a_match_that_is_described_too_late_is_a_panic_that_says_why() {
    assert_panics("`Rules` was changed after", |app| app.insert_resource(Rules::arcade()).ball());
    assert_panics("`Seed` was changed after", |app| app.insert_resource(Seed(5)).run_ticks(1));
    assert_panics("start_match", |app| {
        app.insert_resource(Players::against(Level::Easy)).run_until(1, |_| true)
    });
}

#[test]
fn impacts_that_were_dropped_before_the_kit_came_are_a_panic_and_not_a_short_list() {
    assert_panics("call `app.start()` before", |_| {
        let mut app = App::new();
        bounce_by_plain_updates(app.add_plugins((MinimalPlugins, PhysicsPlugin)));
        app.take_impacts()
    });
}
