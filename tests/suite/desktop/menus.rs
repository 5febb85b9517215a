//! Getting around.

use GamepadButton::{DPadDown, DPadRight, East, South, Start};
use KeyCode::{ArrowLeft, ArrowRight, Enter, Escape};
use pong::storage::Settings;

use super::*;
use crate::support::ball;

fn computers(app: &mut App) -> Vec<Level> {
    app.entities_with::<Computer>()
        .into_iter()
        .map(|paddle| app.get::<Computer>(paddle).level())
        .collect()
}

#[test]
fn enter_enter_plays_the_computer() {
    let mut app = desktop(Opening::Title, None);
    assert_eq!(computers(&mut app).len(), 2);
    app.tap(&[Enter, Enter]);
    assert_eq!(computers(&mut app), [Level::Normal]);
    assert!(!app.is_paused() && app.shows("W / S  or  ↑ / ↓"));
}

#[test]
fn match_options_take_effect_and_are_remembered_at_the_next_launch() {
    let folder = tempfile::tempdir().unwrap();
    let launch = || desktop(Opening::Title, Some(folder.path().join("pong/settings.toml")));
    let mut app = launch();
    app.choose("Two players");
    app.go_to("Rules");
    app.tap(&[ArrowLeft]);
    app.choose("Bumpers");

    let mut app = launch();
    app.tap(&[Enter, Enter]);
    assert_eq!(*app.world().resource::<Rules>(), Rules::arcade());
    assert_eq!(
        (computers(&mut app).len(), app.entities_with::<pong::twists::Bumper>().len()),
        (0, 4)
    );
}

#[test]
fn a_gamepad_works_the_menus() {
    let mut app = desktop(Opening::Title, None);
    let pad = app.new_pad();
    app.press(pad, &[South, DPadDown, DPadRight, East, South, South]);
    assert_eq!(computers(&mut app), [Level::Hard]);
    app.press(pad, &[Start]);
    assert!(app.is_paused() && app.focused() == "Resume");
    app.press(pad, &[South]);
    assert!(!app.is_paused());
}

#[test]
fn match_point_is_announced_and_the_result_offers_a_rematch() {
    let mut app = two_players();
    for (notice, frames) in [("MATCH POINT", 5), ("Left wins", 70)] {
        assert!(!app.shows(notice));
        app.spawn((ball(vec2(400.0, 200.0), vec2(777.0, 0.0)), Rally { returns: 9, ..default() }));
        app.frames(frames);
        assert!(app.shows(notice));
    }
    assert!(app.shows("Longest rally 9") && app.shows("Top speed 777"));
    app.tap(&[Enter]);
    assert!(!app.is_paused() && app.score() == Score::default());
}

#[test]
fn a_key_that_is_in_use_is_traded_and_a_reserved_one_is_refused() {
    let mut app = two_players();
    app.tap(&[Escape]);
    for row in ["Settings", "Keys", "Left player up"] {
        app.choose(row);
    }
    app.tap(&[KeyCode::F4]);
    assert!(app.shows("kept for the inspector"));
    app.tap(&[KeyCode::ArrowUp]);
    assert!(app.shows("“Right player up” is now W") && app.focused() == "Left player up");

    app.tap(&[Escape, Escape, Escape, KeyCode::ArrowUp]);
    assert!(app.height(Side::Left) > 0.0 && app.height(Side::Right) == 0.0);
}

#[test]
fn speed_handicap_and_full_screen_take_effect() {
    let mut app = desktop(Opening::Title, None);
    app.choose("Settings");
    app.go_to("Game speed");
    app.tap(&[ArrowLeft; 7]);
    app.go_to("Right paddle size");
    app.tap(&[ArrowRight, KeyCode::F11, Escape, Enter, Enter]);

    let (paddle, window) = (app.paddle(Side::Right), app.window());
    assert_eq!(app.get::<Collider>(paddle).size.y, 125.0);
    assert_eq!(app.world().resource::<Time<Virtual>>().relative_speed(), 0.5);
    assert_ne!(app.get::<Window>(window).mode, bevy::window::WindowMode::Windowed);
}

#[test]
fn muted_nothing_plays() {
    for muted in [false, true] {
        let mut app = desktop(Opening::Title, None);
        app.insert_resource(Settings { muted, ..default() }).tap(&[KeyCode::ArrowDown]);
        assert_eq!(app.entities_with::<pong::desktop::Voice>().is_empty(), muted);
    }
}

#[test]
fn going_round_every_screen_leaves_nothing_behind() {
    let mut app = desktop(Opening::Title, None);
    app.insert_resource(Settings { reduced_motion: true, muted: true, ..default() });
    let [first, second] = [(); 2].map(|()| {
        app.choose("Collision lab");
        app.tap(&[Enter, Escape]);
        app.choose("One player");
        app.tap(&[Enter, Escape]);
        app.choose("Title screen");
        app.world().iter_entities().count()
    });
    assert_eq!(first, second);
    assert_eq!(app.entities_with::<Collider>().len(), 3);
}

#[test]
fn quit_quits() {
    let mut app = desktop(Opening::Title, None);
    app.go_to("Quit");
    app.hold_key(Enter);
    app.frames(1);
    assert_eq!(app.should_exit(), Some(AppExit::Success));
}
