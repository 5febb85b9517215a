//! A game of your own in the window: its rows in the menus, its records, its button and its clock.

use bevy::input::{ButtonState, mouse::MouseButtonInput, touch::TouchPhase};
use pong::app::storage::{Records, Settings};

use super::*;
use crate::{
    examples::portals::{Mirror, Portal, game as portal_pong},
    own_game::{Presses, count_presses},
};

fn launch_game(game: Game, opening: Opening, settings_file: Option<PathBuf>) -> App {
    let screens = ScreensPlugin {
        opening,
        settings_file,
        records_file: None,
        replays_folder: None,
        seed: Seed(1),
    };
    launch_as(game, screens)
}

#[test]
fn its_twist_and_its_bot_are_chosen_in_the_menus_kept_in_the_settings_and_have_records() {
    let folder = tempfile::tempdir().unwrap();
    let file = || Some(folder.path().join("settings.toml"));
    let mut app = launch_game(portal_pong(), Opening::Title, file());
    assert!(app.shows("Portal Pong"));
    for row in ["One player", "Opponent", "Opponent", "Opponent", "Portals"] {
        app.choose(row);
    }
    assert!(app.shows("Mirror") && app.shows("Gates that move the ball"));

    let mut app = launch_game(portal_pong(), Opening::Title, file());
    app.choose("One player");
    app.choose("Play");
    assert_eq!((app.entities_with::<Portal>().len(), app.entities_with::<Mirror>().len()), (2, 1));
    assert!(app.shows("Mirror") && app.shows("D or ← hits harder"));
    finish(&mut app, Side::Left, 1);
    assert_eq!(app.resource::<Records>().plain.levels[&Opponent::named("mirror")].wins, 1);
    assert!(!two_players().shows("hits harder"));
}

#[test]
fn the_rules_that_it_inserts_are_played_from_the_menus() {
    let quick = |app: &mut App| _ = app.insert_resource(Rules { paddle_speed: 900.0, ..default() });
    let mut app = launch_game(Game::new("quick").simulation(quick), Opening::Title, None);
    app.choose("One player");
    app.choose("Play");
    let paddle = app.paddle(Side::Left);
    assert_eq!(app.get::<Paddle>(paddle).speed, 900.0);
}

#[test]
fn a_rebound_key_a_pad_a_click_and_a_tap_each_press_the_button() {
    let plan = MatchPlan { players: Players::against(Level::Easy), ..default() };
    let mut app = launch_game(
        Game::default().simulation(count_presses),
        Opening::Match(Box::new(plan)),
        None,
    );
    app.insert_resource(Settings { left_action: KeyCode::KeyQ, ..default() }).frames(2);
    let mut last = 0;
    let mut was_pressed = |app: &mut App| {
        app.frames(3);
        std::mem::replace(&mut last, app.resource::<Presses>().0[0]) < last
    };

    for (key, is_bound) in [(KeyCode::KeyD, false), (KeyCode::KeyQ, true)] {
        app.tap(&[key]);
        assert_eq!(was_pressed(&mut app), is_bound, "{key:?}");
    }
    let (pad, window) = (app.new_pad(), app.window());
    app.press(pad, &[GamepadButton::South]);
    assert!(was_pressed(&mut app));
    for state in [ButtonState::Pressed, ButtonState::Released] {
        app.world_mut().write_message(MouseButtonInput {
            button: MouseButton::Left,
            state,
            window,
        });
    }
    assert!(was_pressed(&mut app));
    app.world_mut().write_message(TouchInput {
        phase: TouchPhase::Started,
        position: Vec2::ONE,
        window,
        force: None,
        id: 1,
    });
    assert!(was_pressed(&mut app));
    assert!(!was_pressed(&mut app), "a finger that stays down only steers");
}

#[test]
fn an_apps_own_pause_and_slow_motion_are_obeyed() {
    let mut app = bare_desktop();
    let ticks_in_60_frames = |app: &mut App, change: fn(&mut Time<Virtual>)| {
        change(&mut app.start().resource_mut());
        app.frames(2);
        let before = app.resource::<TickCount>().0;
        app.frames(60);
        (app.resource::<TickCount>().0 - before) as f32
    };
    assert_near(ticks_in_60_frames(&mut app, |time| time.set_relative_speed(0.25)), 30.0, 1.0);
    assert_eq!(ticks_in_60_frames(&mut app, Time::pause), 0.0);
    assert_near(ticks_in_60_frames(&mut app, Time::unpause), 30.0, 1.0);
}

#[test]
fn a_ball_that_a_response_teleports_is_never_drawn_on_the_way() {
    let plan = MatchPlan { rules: Rules { balls: 0, ..default() }, ..default() };
    let mut app = launch_game(portal_pong(), Opening::Match(Box::new(plan)), None);
    app.set_refresh_rate(500.0);
    app.spawn(Portal { exit: vec2(0.0, 250.0) });
    let ball = app.spawn(crate::support::ball(vec2(-30.0, 0.0), vec2(300.0, 0.0)));
    let heights = (0..50).map(|_| {
        app.frames(1);
        app.get::<Transform>(ball).translation.y
    });
    let mut heights: Vec<_> = heights.collect();
    heights.dedup();
    assert_eq!(heights, [0.0, 250.0]);
}
