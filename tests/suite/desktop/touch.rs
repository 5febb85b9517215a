//! Fingers, on a window of 1280 by 720, where a pixel of the arena takes 1.2.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};
use pong::{prelude::*, testing::*};

use super::{Desktop, playing, pointer::resize};

pub fn touch(app: &mut App, id: u64, phase: TouchPhase, position: Vec2) {
    let input = TouchInput { phase, position, window: app.window(), force: None, id };
    app.world_mut().write_message(input);
    app.world_mut().write_message(WindowEvent::TouchInput(input));
    app.frames(1);
}

fn against(players: Players) -> App {
    playing(MatchPlan { players, rules: Rules { balls: 0, ..default() }, ..default() })
}

#[test]
fn a_person_alone_steers_from_anywhere_and_a_tap_is_enough() {
    let mut app = against(Players::against(Level::Easy));
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        touch(&mut app, 1, phase, vec2(1100.0, 240.0));
    }
    app.frames(30);
    assert_near(app.height(Side::Left), 100.0, 0.5);
    assert!(app.shows("Slide a finger") && !app.shows("Esc"));
}

#[test]
fn of_two_people_each_has_the_fingers_that_came_down_on_their_half() {
    let mut app = against(default());
    touch(&mut app, 1, TouchPhase::Started, vec2(630.0, 360.0));
    touch(&mut app, 2, TouchPhase::Started, vec2(650.0, 360.0));
    touch(&mut app, 1, TouchPhase::Moved, vec2(900.0, 480.0));
    touch(&mut app, 2, TouchPhase::Moved, vec2(300.0, 180.0));
    app.frames(30);
    assert_near(vec2(app.height(Side::Left), app.height(Side::Right)), vec2(-100.0, 150.0), 0.7);
}

#[test]
fn a_thumb_below_an_upright_court_moves_the_paddle_from_where_it_is() {
    let mut app = against(Players::against(Level::Easy));
    // A pixel of the arena takes half of one.
    resize(&mut app, uvec2(400, 800));
    touch(&mut app, 1, TouchPhase::Started, vec2(100.0, 700.0));
    app.frames(30);
    assert_near(app.height(Side::Left), 0.0, 0.5);
    touch(&mut app, 1, TouchPhase::Moved, vec2(100.0, 640.0));
    app.frames(30);
    assert_near(app.height(Side::Left), 120.0, 0.7);
}

#[test]
fn the_pause_button_does_not_steer_and_turning_the_phone_pauses() {
    let mut app = against(Players::against(Level::Easy));
    let tap = |app: &mut App, spot| {
        touch(app, 1, TouchPhase::Started, spot);
        touch(app, 1, TouchPhase::Ended, spot);
        app.frames(3);
    };
    tap(&mut app, vec2(100.0, 360.0));
    tap(&mut app, vec2(640.0, 30.0));
    assert!(app.is_paused() && app.height(Side::Left) == 0.0);

    app.tap(&[KeyCode::Escape]);
    assert!(!app.shows("Paused"));
    resize(&mut app, uvec2(720, 1280));
    app.frames(3);
    assert!(app.shows("Paused"));
}
