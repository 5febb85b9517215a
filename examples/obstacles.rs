//! Obstacles need no code, only components. A `Collider` with no `Mass` cannot be pushed, a
//! `Velocity` sends it from wall to wall, and a `Restitution` makes it dead or bouncy.
//!
//! Try giving the fixed blocks a `Mass(3.0)`, so that the ball knocks them about.

use bevy::{color::palettes::tailwind::*, prelude::*};
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PongPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Players::against(Level::Normal)).add_systems(Startup, spawn_obstacles);
}

fn spawn_obstacles(mut commands: Commands) {
    for spot in [vec2(-220.0, -170.0), vec2(220.0, 170.0)] {
        commands.spawn((block("fixed", SLATE_500), Collider::new(40.0, 40.0), Position(spot)));
    }
    for side in [-1.0, 1.0] {
        commands.spawn((
            block("moving", SLATE_300),
            Collider::new(16.0, 80.0),
            Position(vec2(side * 90.0, 0.0)),
            Velocity(vec2(0.0, side * 130.0)),
        ));
    }
    // These two are wide and flat, so they mostly change how steeply the ball flies.
    let shelf = Collider::new(90.0, 16.0);
    commands.spawn((
        block("dead", AMBER_800),
        shelf,
        Position(vec2(0.0, -190.0)),
        Restitution(0.4),
    ));
    commands.spawn((
        block("bouncy", LIME_400),
        shelf,
        Position(vec2(0.0, 130.0)),
        Restitution(1.5),
    ));
}

/// The sprite needs no size: it takes the collider's.
fn block(name: &'static str, color: Srgba) -> impl Bundle {
    (Name::new(name), Sprite { color: color.into(), ..default() })
}
