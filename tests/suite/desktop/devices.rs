//! Keyboard layouts, the mouse and the speaker.

use bevy::window::{CursorOptions, WindowMode};
use pong::desktop::Voice;

use super::*;
use crate::support::ball;

/// Presses a key that types this.
fn type_with(app: &mut App, key_code: KeyCode, typed: &str) {
    let key = app.key_down(key_code, Key::Character(typed.into()));
    app.world_mut().write_message(key);
    app.frames(2);
}

#[test]
fn on_a_french_keyboard_the_key_is_found_by_position_and_named_by_its_letter() {
    let mut app = two_players();
    assert!(app.shows("W / S"));
    type_with(&mut app, KeyCode::KeyW, "z");
    assert!(app.shows("Z / S") && app.height(Side::Left) > 0.0);
}

#[test]
fn a_key_is_named_without_shift_and_a_sharp_s_stays_one_letter() {
    let mut app = two_players();
    let keys = (KeyCode::Digit1, KeyCode::Minus);
    app.insert_resource(pong::app::storage::Settings {
        left_up: keys.0,
        left_down: keys.1,
        ..default()
    });
    type_with(&mut app, keys.1, "ß");
    app.hold_key(KeyCode::ShiftLeft);
    type_with(&mut app, keys.0, "!");
    assert!(app.shows("1 / ß"));
}

#[test]
fn the_keypads_enter_chooses_and_alt_enter_only_fills_the_screen() {
    let mut app = desktop(Opening::Title, None);
    let window = app.window();
    app.hold_key(KeyCode::AltLeft);
    app.tap(&[KeyCode::Enter]);
    app.release_key(KeyCode::AltLeft);
    assert_ne!(app.get::<Window>(window).mode, WindowMode::Windowed);
    assert_eq!(app.focused(), "One player");
    app.tap(&[KeyCode::NumpadEnter]);
    assert_eq!(app.focused(), "Play");
}

/// Moves the pointer through these heights, as shares of the window from its top.
pub fn sweep_pointer(app: &mut App, heights: &[f32]) {
    let window = app.window();
    let size = app.get::<Window>(window).size();
    for height in heights {
        let position = vec2(100.0, height * size.y);
        app.world_mut().write_message(CursorMoved { window, position, delta: None });
    }
}

#[test]
fn a_pointer_that_leaves_takes_the_paddle_to_the_wall_and_is_hidden_only_while_it_steers() {
    let mut app = playing(MatchPlan { players: Players::against(Level::Easy), ..default() });
    let window = app.window();
    sweep_pointer(&mut app, &[0.5, 0.35]);
    app.world_mut().write_message(CursorLeft { window });
    app.frames(45);
    assert_near(app.height(Side::Left), 250.0, 0.01);
    assert!(!app.get::<CursorOptions>(window).visible);
    app.tap(&[KeyCode::Escape]);
    assert!(app.get::<CursorOptions>(window).visible);
}

#[test]
fn after_a_pause_only_a_deliberate_move_gives_the_mouse_the_paddle() {
    let mut app = playing(MatchPlan { players: Players::against(Level::Easy), ..default() });
    sweep_pointer(&mut app, &[0.9, 0.5]);
    app.tap(&[KeyCode::Escape]);
    sweep_pointer(&mut app, &[0.3]);
    app.tap(&[KeyCode::Enter]);
    for (heights, moves) in [([0.301, 0.302], false), ([0.25, 0.2], true)] {
        sweep_pointer(&mut app, &heights);
        app.frames(5);
        assert_eq!(app.height(Side::Left) != 0.0, moves);
    }
}

#[test]
fn the_mouse_takes_a_paddle_at_its_usual_speed_until_a_key_takes_it_back() {
    let mut app = playing(MatchPlan { players: Players::against(Level::Easy), ..default() });
    sweep_pointer(&mut app, &[0.5, 0.25]);
    app.frames(6);
    assert!((app.height(Side::Left) - 40.0).abs() < 4.0);
    app.frames(30);
    assert!((app.height(Side::Left) - 150.0).abs() < 0.5);

    app.tap(&[KeyCode::KeyS]);
    app.frames(10);
    assert!((app.height(Side::Left) - (150.0 - 400.0 / 60.0)).abs() < 0.5);
}

#[test]
fn after_1_000_hits_the_entity_count_is_back_where_it_was() {
    let mut app = bare_desktop();
    app.insert_resource(Rules { balls: 0, ..default() }).frames(3);
    let hit_a_lot = |app: &mut App, hits| {
        let ball = app.spawn(ball(Vec2::ZERO, vec2(0.0, 100_000.0)));
        let (mut heard, mut most_voices) = (0, 0);
        app.run_until(1000, |app| {
            heard += app.take_impacts().len();
            most_voices = most_voices.max(app.entities_with::<Voice>().len());
            heard >= hits
        });
        app.despawn(ball);
        app.run_ticks(120);
        (most_voices, app.world().iter_entities().count())
    };
    let (_, before) = hit_a_lot(&mut app, 1);
    assert_eq!(hit_a_lot(&mut app, 1000), (3, before));
    assert_eq!(app.entities_with::<Voice>(), []);
}

#[test]
fn the_match_behind_the_title_is_silent() {
    let mut app = desktop(Opening::Title, None);
    app.run_until(ticks(10.0), |app| !app.take_impacts().is_empty());
    assert_eq!(app.entities_with::<Voice>(), []);
}
