use bevy::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins(DefaultPlugins).add_systems(Startup, spawn_court).run()
}

// In pixels. The origin is the middle of the court, and y is up.
const COURT: Vec2 = vec2(800.0, 600.0);

fn spawn_court(mut commands: Commands) {
    let behind = Transform::from_xyz(0.0, 0.0, -1.0);
    commands.spawn(Camera2d);
    commands.spawn((Sprite::from_color(Color::BLACK, COURT), behind));
}
