//! Paddles and goals on all four edges. It is only a different value of `Rules`: no system knows
//! how many paddles there are, or which way they face. A goal scores for the player opposite.
//!
//! You are on the left. Try seating a friend at the bottom, with
//! `Player::Human(vec![Keys { up: KeyCode::KeyM, down: KeyCode::KeyN }])`.

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PongPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Rules {
        arena: Vec2::splat(700.0),
        walls: vec![],
        goals: Side::ALL.map(Goal::at).into(),
        paddles: Side::ALL.into(),
        paddle_size: vec2(15.0, 130.0),
        balls: 2,
        lead: 1,
        ..default()
    })
    .insert_resource(Players(vec![
        (Side::Left, Player::Human(vec![Keys::W_S, Keys::ARROWS])),
        (Side::Right, Player::Computer(Level::Normal)),
        (Side::Top, Player::Computer(Level::Normal)),
        (Side::Bottom, Player::Computer(Level::Normal)),
    ]));
}
