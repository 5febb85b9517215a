//! A wall of bricks stands between the players. A response reads each `Impact` and removes the
//! brick at once, so the rest of that very tick already finds it gone.
//!
//! Try giving `Brick` a number of hits that it can take.

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PongPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Players::against(Level::Normal))
        .add_match_setup(build_wall)
        .add_systems(Pass, break_bricks.in_set(PassSystems::Responses));
}

const ROWS: i32 = 10;
const SIZE: Vec2 = vec2(20.0, 60.0);
/// Too narrow for a ball.
const MORTAR: f32 = 3.0;

/// `PartOfMatch` clears away what is left before each new wall is built.
#[derive(Component)]
#[require(Collider { size: SIZE - MORTAR }, PartOfMatch)]
pub struct Brick;

fn build_wall(mut commands: Commands) {
    for row in 0..ROWS {
        for column in -1..=1 {
            let spot = vec2(column as f32, row as f32 - (ROWS - 1) as f32 / 2.0) * SIZE;
            let color = Color::hsl(200.0 + 19.0 * row as f32, 0.65, 0.62);
            // The serve leaves through a gap in the wall.
            if spot.y.abs() > SIZE.y {
                commands.spawn((Brick, Position(spot), Sprite { color, ..default() }));
            }
        }
    }
}

fn break_bricks(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    bricks: Query<(), With<Brick>>,
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        if bricks.contains(hit.entity) {
            commands.entity(hit.entity).despawn();
        }
    }
}
