//! What several test modules share.

#[cfg(feature = "online")]
pub mod cable;
pub mod heaps;
pub mod model;
pub mod process;
pub mod row_model;
#[cfg(all(feature = "desktop", target_os = "linux"))]
pub mod shot;
pub mod tally;

use bevy::prelude::*;
use pong::{physics::Path, prelude::*, testing::*};

pub const RULE_SETS: [RuleSet; 3] = [RuleSet::Modern, RuleSet::Classic, RuleSet::Arcade];
pub const TWISTS: [Twist; 4] = [Twist::Multiball, Twist::Bumpers, Twist::PowerUps, Twist::Curve];

/// A game under these rules.
pub fn game(rules: Rules) -> App {
    let mut app = pong_app();
    app.insert_resource(rules);
    app
}

/// A game of a stage.
pub fn staged(plan: MatchPlan) -> App {
    let mut app = pong_app();
    plan.prepare(app.add_plugins((TwistsPlugin, StagesPlugin)).world_mut());
    app
}

/// A replay that an earlier game wrote.
pub fn fixture(name: &str) -> std::path::PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "replays", &format!("{name}.pong")].iter().collect()
}

/// The default game with no ball, for tests that bring their own.
pub fn court() -> App {
    game(Rules { balls: 0, ..default() })
}

/// The physics in an arena with four walls.
pub fn closed_arena(width: f32, height: f32) -> App {
    let mut app = physics_app();
    app.insert_resource(Arena { size: vec2(width, height) });
    app.start().spawn_batch(Side::ALL.map(Wall));
    app
}

pub fn ball(position: Vec2, velocity: Vec2) -> impl Bundle {
    (Ball, Position(position), Velocity(velocity))
}

/// A box of 20 px that cannot be pushed.
pub fn block(position: Vec2, velocity: Vec2) -> impl Bundle {
    (Collider::new(20.0, 20.0), Position(position), Velocity(velocity))
}

/// A box of 20 px on the x axis.
pub fn cart(x: f32, speed: f32, mass: f32) -> impl Bundle {
    (block(vec2(x, 0.0), vec2(speed, 0.0)), Mass(mass))
}

pub fn joined(app: &mut App) -> Vec<Entity> {
    let bodies = app.entities_with::<Path>().into_iter();
    bodies.filter(|&body| app.get::<Path>(body).is_joined()).collect()
}

pub fn totals(app: &mut App) -> pong::lab::Totals {
    pong::lab::Totals::in_world(app.start())
}

pub fn inexact_ticks(app: &App) -> u64 {
    app.world().resource::<InexactTicks>().0
}

pub fn is_won(app: &mut App) -> bool {
    *app.resource::<Phase>() != Phase::Playing
}

/// Plays a match and returns the score. It must end within 20 minutes, and one more for each point
/// past the 21st, since winning by two has no last point.
#[track_caller]
pub fn play(app: &mut App, seed: u64) -> Score {
    start_match(app.insert_resource(Seed(seed)).start());
    step_while(app.start(), |world| {
        let points: u32 = Side::ALL.map(|side| world.resource::<Score>()[side]).iter().sum();
        let minutes = 20 + points.saturating_sub(21);
        *world.resource::<Phase>() == Phase::Playing
            && world.resource::<TickCount>().0 < u64::from(ticks(60.0) * minutes)
    });
    assert!(is_won(app), "the match with seed {seed} is too long");
    app.take_impacts();
    app.score()
}

pub fn left_wins(app: &mut App, matches: u64) -> u64 {
    let scores = (0..matches).map(|seed| play(app, seed));
    scores.filter(|score| score[Side::Left] > score[Side::Right]).count() as u64
}

/// Asserts that all is finite, that nothing is through a wall, and that nothing that can be pushed
/// is inside anything.
#[track_caller]
pub fn assert_sound(app: &mut App) {
    let world = app.world_mut();
    let arena = *world.resource::<Arena>();
    let walls: Vec<Side> = world
        .query_filtered::<&Wall, Without<pong::twists::Effect>>()
        .iter(world)
        .map(|wall| wall.0)
        .collect();
    let mut query =
        world.query_filtered::<(&Position, &Velocity, &Collider, Has<Mass>), Without<Ghost>>();
    let bodies: Vec<_> = query.iter(world).collect();
    for (index, &(position, velocity, collider, pushable)) in bodies.iter().enumerate() {
        assert!(position.is_finite() && velocity.is_finite(), "{position:?} at {velocity:?}");
        for side in &walls {
            let past = (position.0 + side.outward() * collider.half() - arena.edge(*side))
                .dot(side.outward());
            assert!(past <= 1e-3, "{position:?} is {past} px through the {side} wall");
        }
        for &(other_position, _, other, other_pushable) in &bodies[..index] {
            let depth = (collider.half() + other.half() - (position.0 - other_position.0).abs())
                .min_element();
            let allowed = depth <= collider.size.min(other.size).min_element() / 2048.0 + 1e-3
                || !(pushable || other_pushable);
            assert!(allowed, "{position:?} is {depth} px inside {other_position:?}");
        }
    }
}

/// The real binary, with no display to find.
pub fn pong(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pong"));
    command
        .args(arguments.split_whitespace())
        .current_dir(std::env::temp_dir())
        .env("PONG_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/home"))
        .timeout(process::PATIENCE);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

/// What a command prints when it succeeds, which it must do in silence on standard error.
#[track_caller]
pub fn output(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().success().stderr("").get_output().stdout.clone()).unwrap()
}

/// Asserts that a command fails with this exit code and a message that has all these parts.
#[track_caller]
pub fn assert_refuses(command: &mut assert_cmd::Command, code: i32, parts: &[&str]) {
    let message =
        String::from_utf8(command.assert().code(code).stdout("").get_output().stderr.clone())
            .unwrap();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
    assert!(!message.contains("panicked"), "{message}");
}
