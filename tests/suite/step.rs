//! A tick by itself, and the clock that it keeps.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use pong::{prelude::*, testing::*};

use crate::support::*;

#[test]
fn steps_and_frames_play_the_same_match() {
    let players = Players::computers(Level::Hard, Level::Easy);
    let plan = MatchPlan { players, twists: Twists(TWISTS.into()), seed: Seed(9), ..default() };
    let sent: MatchPlan = serde_json::from_str(&serde_json::to_string(&plan).unwrap()).unwrap();
    let [mut framed, mut stepped] = [plan, sent].map(|plan| {
        let mut app = pong_app();
        plan.start(app.add_plugins(TwistsPlugin).start());
        app
    });
    framed.run_ticks(5000);
    step_while(stepped.start(), |world| world.resource::<TickCount>().0 < 5000);
    assert_eq!(stepped.snapshot(), framed.snapshot());
    assert_ne!(stepped.score(), Score::default());
}

#[test]
fn a_step_reads_no_device_and_leaves_its_messages_for_the_frame() {
    let mut app = court();
    let paddle = app.paddle(Side::Left);
    app.hold_key(KeyCode::KeyW);
    (0..10).for_each(|_| step(app.start()));
    assert_eq!((app.position(paddle).y, app.resource::<Messages<KeyboardInput>>().len()), (0.0, 1));
}

#[test]
fn steps_keep_only_the_last_two_ticks_messages() {
    let mut app = closed_arena(120.0, 120.0);
    // One crossing, and so one impact, in each tick.
    app.spawn(cart(0.0, 12_000.0, 1.0));
    (0..50).for_each(|_| step(app.start()));
    assert_eq!(app.resource::<Messages<Impact>>().len(), 2);
    assert_eq!(app.take_impacts().len(), 50);
}

#[test]
fn a_force_that_asks_time_is_told_a_tick_in_a_step_too() {
    fn fall(time: Res<Time>, mut bodies: Query<&mut Velocity>) {
        bodies.iter_mut().for_each(|mut velocity| velocity.y -= 120.0 * time.delta_secs());
    }
    let mut app = physics_app();
    app.add_systems(FixedUpdate, fall.in_set(PhysicsSystems::Forces));
    let body = app.spawn(Velocity::default());
    step(app.start());
    assert_near(app.velocity(body).y, -1.0, 1e-6);
}

#[test]
fn one_run_condition_stops_the_whole_game() {
    #[derive(Resource)]
    struct InAMenu;

    let mut app = pong_app();
    app.add_plugins(TwistsPlugin)
        .insert_resource(Twists(TWISTS.into()))
        .insert_resource(Players::computers(Level::Hard, Level::Hard))
        .configure_sets(FixedUpdate, TickSystems.run_if(not(resource_exists::<InAMenu>)));
    app.run_until(ticks(120.0), |app| !app.entities_with::<pong::twists::Effect>().is_empty());

    let before = app.insert_resource(InAMenu).snapshot();
    app.run_ticks(ticks(11.0));
    assert_eq!(app.snapshot().differences(&before), [""; 0]);
}

#[test]
#[should_panic(expected = "Time<Fixed> is set to 60.0 Hz")]
fn another_fixed_rate_is_an_error_that_names_the_cause() {
    pong_app().insert_resource(Time::<Fixed>::from_hz(60.0)).run_ticks(1);
}

#[test]
fn the_same_fixed_rate_written_another_way_is_fine() {
    let mut app = pong_app();
    app.insert_resource(Time::<Fixed>::from_seconds(TICK.into())).run_ticks(3);
    assert_eq!(app.resource::<TickCount>().0, 3);
}
