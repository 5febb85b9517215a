//! Two paddles a side, and taking seats.

use GamepadButton::{DPadDown, DPadUp, South};
use KeyCode::{ArrowLeft, ArrowRight, ArrowUp, Escape, KeyS, KeyW};
use bevy::input::touch::TouchPhase;

use super::{devices::sweep_pointer, pointer::*, touch::touch, *};

/// Which way each paddle is steered, from the lower left to the upper right.
fn steering(app: &mut App) -> Vec<f32> {
    app.frames(3);
    let mut paddles = app.world_mut().query::<(&Paddle, &SpawnOrder, &Steering)>();
    let mut all: Vec<_> = paddles.iter(app.world()).collect();
    all.sort_by_key(|&(paddle, order, _)| (paddle.side, order));
    all.into_iter().map(|(.., steering)| steering.0).collect()
}

fn seating(left: &[Option<Opponent>], right: &[Option<Opponent>]) -> App {
    playing(MatchPlan::default().seat(Players::teams(left, right)))
}

#[test]
fn two_play_together_against_the_machine_and_keep_their_seats_for_a_rematch() {
    let mut app = desktop(Opening::Title, None);
    ["Doubles", "Play"].iter().for_each(|row| app.choose(row));
    app.tap(&[ArrowUp, ArrowUp]);
    assert!(app.shows("Take your seats") && app.focused() == "Left, upper");
    app.tap(&[KeyS]);
    assert!(app.shows("Upper: W / S\nLower: ↑ / ↓") && app.shows("Normal & Normal"));
    for _ in 0..2 {
        app.hold_key(KeyW);
        assert_eq!(steering(&mut app)[..2], [0.0, 1.0]);
        app.release_key(KeyW);
        finish(&mut app, Side::Left, 0);
        assert!(app.shows("You win"));
        app.frames(40);
        app.choose("Rematch");
    }
}

#[test]
fn four_take_seats_with_a_pad_the_mouse_keys_and_another_pad_and_each_steers_only_their_own() {
    let mut app = seating(&[None; 2], &[None; 2]);
    let [first, second] = [app.new_pad(), app.new_pad()];
    app.press(second, &[South, DPadDown, South]);
    drag(&mut app, &[vec2(700.0, 50.0)]);
    app.tap(&[KeyW]);
    app.press(first, &[South]);
    assert_eq!(steering(&mut app), [0.0; 4]);

    app.set_button(second, DPadUp, 1.0);
    app.hold_key(ArrowUp);
    assert_eq!(steering(&mut app), [1.0, 0.0, 0.0, 0.0]);
    app.set_button(first, DPadDown, 1.0);
    app.hold_key(KeyW);
    assert_eq!(steering(&mut app), [1.0, 0.0, 1.0, -1.0]);
    sweep_pointer(&mut app, &[0.2, 0.8]);
    assert_eq!(steering(&mut app), [1.0, -1.0, 1.0, -1.0]);

    app.plug(first, false);
    assert!(app.shows("Right player's gamepad was unplugged"));
}

#[test]
fn two_fingers_on_one_side_each_have_the_paddle_of_their_half() {
    let mut app = seating(&[None; 2], &[Some(Level::Easy.into())]);
    for x in [100.0, 700.0] {
        tap_at(&mut app, vec2(x, 50.0));
    }
    app.frames(3);
    touch(&mut app, 7, TouchPhase::Started, vec2(100.0, 20.0));
    assert_eq!(steering(&mut app)[..2], [0.0, 1.0]);
    touch(&mut app, 8, TouchPhase::Started, vec2(100.0, 580.0));
    assert_eq!(steering(&mut app)[..2], [-1.0, 1.0]);
}

#[test]
fn a_person_alone_needs_no_seat_and_a_side_may_have_one_paddle() {
    let mut app = desktop(Opening::Title, None);
    app.choose("Doubles");
    app.go_to("Left player");
    app.tap(&[ArrowRight]);
    app.go_to("Right partner");
    app.tap(&[ArrowLeft; 3]);
    app.choose("Play");
    app.hold_key(ArrowUp);
    assert_eq!(steering(&mut app), [0.0, 1.0, 0.0]);
    assert!(app.shows("Easy & You"));
}

#[test]
fn back_from_the_seats_changes_no_setting_and_gives_up_the_seats_that_were_taken() {
    let mut app = seating(&[None, Some(Level::Expert.into())], &[None]);
    app.tap(&[KeyW, Escape]);
    assert!(
        app.focused() == "One player"
            && *app.resource::<pong::app::storage::Settings>() == default()
    );
    for _ in 0..2 {
        app.choose("Doubles");
        app.choose("Play");
        assert_eq!(app.focused(), "Left, lower");
        app.tap(&[KeyW]);
        click(&mut app, "Back");
        assert!(app.shows("Left partner"));
        app.frames(30);
        app.tap(&[Escape]);
    }
}
