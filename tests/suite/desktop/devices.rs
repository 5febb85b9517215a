//! Focus, keyboard layouts, gamepads, the mouse and the speaker.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    },
    window::WindowFocused,
    winit::{UpdateMode, WinitSettings},
};
use pong::desktop::Voice;

use super::*;
use crate::support::ball;

fn set_focus(app: &mut App, focused: bool) {
    let window = app.window();
    app.world_mut().write_message(WindowFocused { window, focused });
    if !focused {
        app.world_mut().write_message(KeyboardFocusLost);
    }
    app.frames(3);
}

#[test]
fn losing_focus_pauses_and_leaves_no_key_held() {
    let mut app = two_players();
    set_focus(&mut app, true);
    app.hold_key(KeyCode::KeyW);
    app.frames(5);
    set_focus(&mut app, false);
    assert!(app.is_paused() && app.shows("lost focus"));

    let height = app.height(Side::Left);
    set_focus(&mut app, true);
    app.tap(&[KeyCode::Escape]);
    app.frames(10);
    assert!(!app.is_paused() && height > 0.0);
    assert_eq!(app.height(Side::Left), height);
}

#[test]
fn not_yet_having_focus_does_not_pause() {
    let mut app = two_players();
    set_focus(&mut app, false);
    assert!(!app.is_paused());
}

#[test]
fn a_paused_game_rests_and_a_running_one_does_not() {
    let mut app = two_players();
    for rests in [true, false] {
        app.tap(&[KeyCode::Escape]);
        app.frames(60);
        assert_eq!(
            app.world().resource::<WinitSettings>().focused_mode != UpdateMode::Continuous,
            rests
        );
    }
}

#[test]
fn on_a_french_keyboard_the_key_is_found_by_position_and_named_by_its_letter() {
    let mut app = two_players();
    assert!(app.shows("W / S"));
    let window = app.window();
    let (key_code, logical_key) = (KeyCode::KeyW, Key::Character("z".into()));
    app.world_mut().write_message(KeyboardInput {
        key_code,
        logical_key,
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window,
    });
    app.frames(2);
    assert!(app.shows("Z / S") && app.height(Side::Left) > 0.0);
}

#[test]
fn a_stick_steers_in_proportion_past_its_dead_zone() {
    let mut app = two_players();
    let (pad, paddle) = (app.new_pad(), app.paddle(Side::Left));
    // A push of 0.66 is 0.6 of the way from the dead zone, and the nearest byte to that is 76.
    for (push, speed) in [(0.1, 0.0), (1.0, 400.0), (-0.66, -400.0 * 76.0 / 127.0), (0.0, 0.0)] {
        app.lean(pad, push);
        assert_near(app.velocity(paddle).y, speed, 1e-3);
    }
    assert_eq!(app.height(Side::Right), 0.0);
}

#[test]
fn the_device_used_last_wins_and_one_that_is_still_held_takes_over_from_it() {
    let mut app = two_players();
    let (pad, paddle) = (app.new_pad(), app.paddle(Side::Left));
    let steering = |app: &mut App| {
        app.frames(1);
        app.get::<Steering>(paddle).0
    };
    app.lean(pad, 1.0);
    app.hold_key(KeyCode::KeyS);
    assert_eq!(steering(&mut app), -1.0);
    app.release_key(KeyCode::KeyS);
    assert_eq!(steering(&mut app), 1.0);

    app.lean(pad, 0.0);
    app.hold_key(KeyCode::KeyS);
    assert_eq!(steering(&mut app), -1.0);
    app.lean(pad, 1.0);
    assert_eq!(steering(&mut app), 1.0);
    app.lean(pad, 0.0);
    assert_eq!(steering(&mut app), -1.0);
}

#[test]
fn unplugging_a_pad_pauses_and_every_pad_keeps_its_seat() {
    let mut app = two_players();
    let [first, second] = [app.new_pad(), app.new_pad()];
    app.plug(first, false);
    assert!(app.is_paused() && app.shows("Left player's gamepad"));

    app.press(second, &[GamepadButton::Start, GamepadButton::DPadUp]);
    assert!(app.height(Side::Left) == 0.0 && app.height(Side::Right) > 0.0);

    let right = app.height(Side::Right);
    app.plug(first, true);
    app.press(first, &[GamepadButton::DPadDown]);
    assert!(app.height(Side::Left) < 0.0 && app.height(Side::Right) == right);
}

#[test]
fn the_mouse_takes_a_paddle_at_its_usual_speed_until_a_key_takes_it_back() {
    let mut app = playing(MatchPlan { players: Players::against(Level::Easy), ..default() });
    let window = app.window();
    let size = app.get::<Window>(window).size();
    for y in [size.y / 2.0, size.y / 4.0] {
        app.world_mut().write_message(CursorMoved {
            window,
            position: vec2(100.0, y),
            delta: None,
        });
    }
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
