//! Gamepads, and things that only say that they are.

use GamepadButton::{DPadDown, DPadUp, South, Start};

use super::*;

#[test]
fn a_stick_steers_in_proportion_past_its_dead_zone() {
    let mut app = two_players();
    let (pad, paddle) = (app.new_pad(), app.paddle(Side::Left));
    // A push of 0.734 is 0.6 of the way from the dead zone of 0.335, and the nearest byte to that is 76.
    for (push, speed) in [(0.1, 0.0), (1.0, 400.0), (-0.734, -400.0 * 76.0 / 127.0), (0.0, 0.0)] {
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
    app.press(first, &[GamepadButton::North]);
    app.press(second, &[GamepadButton::North]);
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
fn a_worn_stick_does_not_creep_and_does_not_get_in_the_way_of_the_keys() {
    for rest in [0.2, -0.33] {
        let mut app = two_players();
        let (pad, paddle) = (app.new_pad(), app.paddle(Side::Left));
        app.lean(pad, 1.0);
        app.lean(pad, rest);
        assert_eq!(app.velocity(paddle).y, 0.0);
        app.hold_key(KeyCode::KeyS);
        app.frames(1);
        assert_eq!(app.velocity(paddle).y, -400.0);
    }
}

#[test]
fn a_stick_that_rests_beyond_the_dead_zone_is_ignored_once_a_key_has_steered() {
    let mut app = two_players();
    let (pad, paddle) = (app.new_pad(), app.paddle(Side::Left));
    app.lean(pad, 1.0);
    app.lean(pad, 0.4);
    app.tap(&[KeyCode::KeyS]);
    for wobble in [0.28, 0.42] {
        app.lean(pad, wobble);
        assert_eq!(app.velocity(paddle).y, 0.0);
    }
}

#[test]
fn a_keyboard_that_shows_up_as_a_joystick_takes_no_seat() {
    let mut app = two_players();
    let [impostor, pad] = [app.new_pad(), app.new_pad()];
    app.set_stick(impostor, -1.0);
    app.set_button(impostor, GamepadButton::LeftTrigger2, 1.0);
    app.press(pad, &[DPadUp]);
    assert!(app.height(Side::Left) > 0.0 && app.height(Side::Right) == 0.0);
}

#[test]
fn an_unused_pad_that_powers_off_does_not_pause() {
    let mut app = two_players();
    let pad = app.new_pad();
    app.plug(pad, false);
    assert!(!app.is_paused());
}

#[test]
fn a_pad_that_is_used_in_another_program_does_nothing_here() {
    let mut app = desktop(Opening::Title, None);
    let pad = app.new_pad();
    app.set_focus(false);
    app.press(pad, &[DPadDown, South, Start]);
    app.lean(pad, -1.0);
    app.set_focus(true);
    assert_eq!(app.focused(), "One player");
}

#[test]
fn flicks_and_double_taps_between_two_frames_all_count_in_order() {
    let mut app = desktop(Opening::Title, None);
    let pad = app.new_pad();
    for push in [-1.0, 0.0] {
        app.set_stick(pad, push);
    }
    for button in [DPadDown, DPadDown, South, South, South] {
        app.set_button(pad, button, 1.0);
        app.set_button(pad, button, 0.0);
    }
    app.frames(18);
    assert!(app.resource::<Stage>().title == "Warm-up" && app.shows("Esc pauses"));
}
