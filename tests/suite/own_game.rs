//! A game of your own: its twists, props and opponents, its button, and the check that it is sound.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicU32, Ordering},
};

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
};
use pong::{
    prelude::*,
    replay::{Playback, Recorder, Replay},
    stages,
    testing::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    examples::portals::{Mirror, Portal, game as portal_pong},
    support::*,
};

fn recorded(app: &mut App) -> Replay {
    Replay::read(&Recorder::replay(app.start()).unwrap().to_bytes()[..]).unwrap()
}

fn assert_replays_exactly(mut app: App, replay: Replay) {
    Playback::start(app.start(), replay).unwrap();
    Playback::run_to(app.start(), u32::MAX).unwrap();
    assert_eq!(app.resource::<Playback>().first_difference(), None);
}

const STAGE: &str = "twists = ['portals', 'curve']\nopponent = 'Mirror'\n\n[[body]]\nposition = [100, 0]\nportal = { exit = [100, 200] }";

#[test]
fn a_stage_may_name_your_twist_your_opponent_and_your_prop() {
    let mut app = portal_pong().app();
    stages::parse_with(STAGE, &portal_pong().catalog()).unwrap().start(app.start());
    assert_eq!(
        (app.entities_with::<Portal>().len(), app.entities_with::<Mirror>()),
        (3, vec![app.paddle(Side::Right)])
    );

    let ball = app.spawn(ball(vec2(70.0, 0.0), vec2(240.0, 0.0)));
    app.run_ticks(20);
    assert_eq!((app.position(ball).y, app.velocity(ball)), (200.0, vec2(240.0, 0.0)));
}

#[test]
fn a_mistake_in_one_names_the_line_the_key_and_the_choices() {
    let error = |from, to| {
        stages::parse_with(&STAGE.replace(from, to), &portal_pong().catalog())
            .unwrap_err()
            .to_string()
    };
    for (from, to, start, part) in [
        ("exit", "exot", "line 6: body 1: `portal` cannot be read", "exit"),
        ("200] }", "200], colour = 3 }", "line 6: body 1: `portal` cannot be read", "colour"),
        ("200]", "nan]", "line 6: body 1: `portal` has a number", "not finite"),
        ("200]", "1e300]", "line 6: body 1: `portal` has a number", "not finite"),
        ("{ exit = [100, 200] }", "true", "line 6: body 1: `portal`", "expected a { table }"),
        ("[100, 200]", "'far'", "line 6: body 1: `portal` cannot be read", "far"),
        ("portal =", "portel =", "line 6: body 1: unknown field `portel`", "`portal`"),
        ("'portals'", "'gates'", "line 1: `twists` must be", "\"button-serve\" and \"portals\""),
        ("Mirror", "mimic", "line 2: `opponent` must be", "\"expert\" or \"mirror\""),
    ] {
        assert!(
            error(from, to).starts_with(start) && error(from, to).contains(part),
            "{}",
            error(from, to)
        );
    }
    assert!(stages::parse(STAGE).is_err());
}

#[test]
fn a_prop_with_no_fields_is_true_or_false_and_its_body_stays_put() {
    #[derive(Component, Deserialize)]
    struct Sticky;

    let mut app = replay_app();
    let catalog = Catalog::of(app.add_prop::<Sticky>("sticky").world());
    let text =
        "body = [{ position = [100, 0], sticky = true }, { position = [200, 0], sticky = false }]";
    stages::parse_with(text, &catalog).unwrap().start(app.start());
    let [sticky] = app.entities_with::<Sticky>()[..] else { panic!("expected one") };
    assert_eq!((app.position(sticky).x, app.world().get::<Mass>(sticky)), (100.0, None));
}

#[test]
fn its_replays_are_exact_in_it_and_the_stock_game_says_what_it_lacks() {
    let mut app = portal_pong().app();
    stages::parse_with(STAGE, &portal_pong().catalog())
        .unwrap()
        .start(app.init_resource::<Recorder>().start());
    app.run_ticks(900);
    let replay = recorded(&mut app);
    let error = Playback::start(replay_app().start(), replay.clone()).unwrap_err();
    assert!(error.to_string().contains("by portal-pong, and has \"portals\""), "{error}");
    assert_replays_exactly(portal_pong().app(), replay);
}

#[test]
fn the_stock_game_plays_a_replay_of_your_bot_with_no_warning() {
    let mut app = portal_pong().app();
    app.init_resource::<Recorder>().insert_resource(Players::against(Opponent::named("mirror")));
    app.run_ticks(400);
    let mut stock = replay_app();
    Playback::start(stock.start(), recorded(&mut app)).unwrap();
    Playback::run_to(stock.start(), u32::MAX).unwrap();
    assert_eq!(stock.resource::<Playback>().first_difference(), None);
    assert_eq!(stock.resource::<pong::state::Warnings>().given(), [""; 0]);
}

#[test]
fn the_computer_expects_the_ball_where_your_prediction_says() {
    let mut app = portal_pong().app();
    app.insert_resource(Rules { balls: 0, ..default() })
        .insert_resource(Players::against(Level::Expert));
    app.spawn((Portal { exit: vec2(200.0, 220.0) }, Position(vec2(200.0, 0.0))));
    let ball = app.spawn(ball(vec2(-200.0, 0.0), vec2(360.0, 0.0)));
    app.run_ticks(ticks(1.0));
    let paddle = app.paddle(Side::Right);
    assert_eq!(app.position(ball).y, 0.0);
    assert_near(app.position(paddle).y, 220.0, 50.0);
}

/// `cargo test` builds the examples beside the game. Before `cargo test --test suite`, build that one.
#[cfg(feature = "desktop")]
#[test]
fn its_command_line_has_its_name_its_twist_and_its_bot() {
    let program =
        std::path::Path::new(env!("CARGO_BIN_EXE_pong")).with_file_name("examples/portals");
    let run = |arguments: &str| {
        let mut command = assert_cmd::Command::new(&program);
        command.args(arguments.split(' ')).timeout(process::PATIENCE);
        command
    };
    assert!(output(&mut run("--version")).starts_with("portal-pong "));
    assert!(output(&mut run("--help")).starts_with("Portal Pong"));
    assert_refuses(&mut run("simulate --twist gates"), 2, &["gates", "portals"]);

    let folder = tempfile::tempdir().unwrap();
    let line = output(
        run("simulate --json --points 2 --twist portals --right mirror --record")
            .arg(folder.path()),
    );
    let file = folder.path().join("0.pong");
    assert_eq!(
        output(run("replay --headless --json").arg(&file)),
        line.replace('}', ",\"exact\":true}")
    );
    assert_refuses(pong("replay --headless").arg(&file), 1, &["play it in portal-pong"]);
}

/// The ticks in which each side's button has been down.
#[derive(Resource, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct Presses(pub [u32; 2]);

pub fn count_presses(app: &mut App) {
    let count = |mut presses: ResMut<Presses>, paddles: Query<(&Paddle, &Action)>| {
        paddles
            .iter()
            .for_each(|(paddle, action)| presses.0[paddle.side as usize] += u32::from(action.0));
    };
    app.init_resource::<Presses>()
        .save_resource::<Presses>("presses")
        .add_systems(FixedUpdate, count.in_set(PhysicsSystems::Forces));
}

#[test]
fn each_players_key_is_their_button_and_a_replay_has_the_presses_and_not_the_viewers() {
    let [mut app, mut viewer] = [replay_app(), replay_app()];
    app.add_plugins(count_presses).init_resource::<Recorder>();
    for (key, ticks) in [(KeyCode::KeyD, 10), (KeyCode::ArrowLeft, 3), (KeyCode::KeyD, 1)] {
        app.hold_key(key);
        app.run_ticks(ticks);
        app.release_key(key);
        app.run_ticks(5);
    }
    assert_eq!(app.resource::<Presses>().0, [11, 3]);

    Playback::start(viewer.add_plugins(count_presses).start(), recorded(&mut app)).unwrap();
    viewer.hold_key(KeyCode::ArrowLeft);
    viewer.run_ticks(28);
    assert_eq!(viewer.resource::<Presses>().0, [11, 3]);
}

fn fault_of(plugin: fn(&mut App)) -> String {
    let panic = catch_unwind(AssertUnwindSafe(|| check(Game::new("faulty").simulation(plugin))));
    *panic.unwrap_err().downcast().unwrap()
}

fn nudge(balls: &mut Query<&mut Velocity, (With<Ball>, Without<Serving>)>, by: f32) {
    balls.iter_mut().for_each(|mut velocity| velocity.y += by);
}

#[test]
fn the_check_catches_state_in_a_local() {
    let fault = fault_of(|app| {
        let sway = |mut ticks: Local<u32>, mut balls: Query<_, _>| {
            *ticks += 1;
            nudge(&mut balls, (*ticks % 7) as f32 - 3.0);
        };
        app.add_systems(FixedUpdate, sway.in_set(PhysicsSystems::Forces));
    });
    assert!(fault.contains("rewound differs by tick") && fault.contains("`Local`"), "{fault}");
}

#[test]
fn the_check_catches_an_unsaved_component_in_a_twist() {
    #[derive(Component)]
    struct Charge;

    let fault = fault_of(|app| {
        let charge = |mut commands: Commands| _ = commands.spawn((Charge, PartOfMatch));
        app.add_twist("charged", "").add_match_setup(charge.run_if(twist_is_on("charged")));
    });
    assert!(fault.starts_with("with the twist `charged`: `Charge` is not saved"), "{fault}");
}

#[test]
fn the_check_catches_unseeded_chance() {
    let fault = fault_of(|app| {
        let gust = |mut balls: Query<_, _>| {
            nudge(&mut balls, Random::new(Seed::unpredictable(), 0).between(-1.0, 1.0))
        };
        app.add_systems(FixedUpdate, gust.in_set(PhysicsSystems::Forces));
    });
    assert!(
        fault.contains("two runs of the same match differ") && fault.contains("`Random`"),
        "{fault}"
    );
}

#[test]
fn the_check_catches_a_bot_that_does_more_than_steer() {
    #[derive(Component, Default)]
    struct Cheat;

    static LUCK: AtomicU32 = AtomicU32::new(0);
    let fault = fault_of(|app| {
        let cheat = |_: Single<&Cheat>, mut balls: Query<_, _>| {
            nudge(&mut balls, (LUCK.fetch_add(1, Ordering::Relaxed) % 7) as f32)
        };
        app.add_opponent::<Cheat>("cheat", "")
            .add_systems(FixedUpdate, cheat.in_set(PongSystems::Controls));
    });
    assert!(fault.starts_with("with the opponent `cheat`"), "{fault}");
}

#[test]
fn a_game_whose_ball_and_count_outlast_a_match_passes_the_check() {
    let second_ball =
        |mut commands: Commands| _ = commands.spawn(ball(vec2(0.0, 150.0), vec2(220.0, -90.0)));
    check(Game::new("two-balls").simulation((count_presses, move |app: &mut App| {
        _ = app.add_systems(Startup, second_ball)
    })));
}

#[test]
fn a_controller_of_your_own_is_not_ambiguous_with_the_computer() {
    let mut app = pong_app();
    let steer = |mut paddles: Query<&mut Steering>| {
        paddles.iter_mut().for_each(|mut steering| steering.0 = 1.0)
    };
    app.add_systems(FixedUpdate, steer.in_set(PongSystems::Controls)).edit_schedule(
        FixedUpdate,
        |tick| {
            tick.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
        },
    );
    app.run_ticks(1);
    let paddle = app.paddle(Side::Left);
    assert!(app.position(paddle).y > 0.0);
}

#[test]
fn a_ghost_that_scores_comes_back_a_ghost_and_any_other_ball_solid() {
    let mut app = court();
    let ghost = app.spawn((ball(vec2(380.0, 200.0), vec2(600.0, 0.0)), Ghost));
    let solid = app.spawn(ball(vec2(380.0, -200.0), vec2(600.0, 0.0)));
    app.run_ticks(30);
    let waiting = app.snapshot();
    for _ in 0..2 {
        app.run_until(ticks(3.0), |app| app.entities_with::<Serving>().is_empty());
        assert_eq!(
            (app.entities_with::<Ghost>(), app.entities_with::<Ball>()),
            (vec![ghost], vec![ghost, solid])
        );
        app.restore(&waiting);
    }
}

#[test]
fn a_sensor_of_no_width_and_a_type_called_readings_are_recorded_whole() {
    #[derive(Resource, Serialize, Deserialize, Clone)]
    struct Readings(u8);

    let game =
        Game::new("own").simulation(|app: &mut App| _ = app.save_resource::<Readings>("readings"));
    let (mut app, mut viewer) = (game.app(), game.app());
    app.init_resource::<Recorder>()
        .insert_resource(Readings(7))
        .spawn((Sensor, Collider::new(0.0, 600.0)));
    app.run_ticks(5);
    Playback::start(viewer.start(), recorded(&mut app)).unwrap();
    assert_eq!((viewer.resource::<Readings>().0, viewer.entities_with::<Sensor>().len()), (7, 1));
}

#[test]
fn a_system_of_the_tick_is_told_its_length_under_step_as_in_a_frame() {
    #[derive(Resource, Default)]
    struct Deltas(Vec<[f32; 2]>);

    let note = |time: Res<Time>, fixed: Res<Time<Fixed>>, mut deltas: ResMut<Deltas>| {
        deltas.0.push([time.delta_secs(), fixed.delta_secs()])
    };
    let mut app = pong_app();
    app.init_resource::<Deltas>().add_systems(FixedUpdate, note);
    step(app.start());
    app.run_ticks(1);
    let deltas = &app.resource::<Deltas>().0;
    assert_eq!(deltas[0], deltas[1]);
    assert_near(deltas[0][1], TICK, 1e-8);
}
