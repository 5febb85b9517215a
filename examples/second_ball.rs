//! One `spawn` adds a second ball. It is drawn, bounces, scores and makes sound, and no system
//! had to be told about it.
//!
//! Try giving it `Mass(10.0)` and `Collider::new(40.0, 40.0)`, and see the balls meet.

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PongPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Ball, Position(vec2(0.0, 150.0)), Velocity(vec2(220.0, -90.0))));
    });
}
