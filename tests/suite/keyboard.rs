//! Keys steer.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

const STEP: f32 = 400.0 / 120.0;

fn heights(app: &mut App) -> Vec2 {
    let [left, right] = [Side::Left, Side::Right].map(|side| app.paddle(side));
    vec2(app.position(left).y, app.position(right).y)
}

#[test]
fn both_players_steer_at_once_and_stop_when_they_let_go() {
    let mut app = court();
    app.hold_key(KeyCode::KeyW);
    app.hold_key(KeyCode::ArrowDown);
    app.run_ticks(30);
    app.release_key(KeyCode::KeyW);
    app.run_ticks(30);
    assert_near(heights(&mut app), vec2(100.0, -200.0), 1e-3);
}

#[test]
fn opposite_keys_cancel() {
    let mut app = court();
    app.hold_key(KeyCode::KeyS);
    app.run_ticks(1);
    app.hold_key(KeyCode::KeyW);
    app.run_ticks(30);
    assert_near(heights(&mut app), vec2(-STEP, 0.0), 1e-3);
}

#[test]
fn a_key_tapped_in_a_frame_with_no_tick_or_two_counts_once() {
    for ticks_in_frame in [0, 1, 2] {
        let mut app = court();
        app.hold_key(KeyCode::KeyW);
        app.release_key(KeyCode::KeyW);
        app.insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(ticks_in_frame))
            .update();
        app.run_ticks(5);
        assert_near(heights(&mut app), vec2(STEP, 0.0), 1e-3);
    }
}

#[test]
fn a_lone_player_can_use_either_set_of_keys() {
    let mut app = pong_app();
    app.insert_resource(Players::against(Level::Easy));
    for key in [KeyCode::KeyW, KeyCode::ArrowUp] {
        app.hold_key(key);
        app.run_ticks(15);
        app.release_key(key);
    }
    assert_near(heights(&mut app), vec2(100.0, 0.0), 1e-3);
}
