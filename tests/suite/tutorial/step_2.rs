use bevy::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, (spawn_court, spawn_bodies))
        .add_systems(Update, place_sprites)
        .run()
}

// In pixels. The origin is the middle of the court, and y is up.
const COURT: Vec2 = vec2(800.0, 600.0);

fn spawn_court(mut commands: Commands) {
    let behind = Transform::from_xyz(0.0, 0.0, -1.0);
    commands.spawn(Camera2d);
    commands.spawn((Sprite::from_color(Color::BLACK, COURT), behind));
}

/// The centre of a body.
#[derive(Component)]
struct Position(Vec2);

#[derive(Component)]
struct Velocity(Vec2);

/// The width and height of a body's box.
#[derive(Component)]
struct Collider(Vec2);

#[derive(Component)]
struct Ball;

#[derive(Component)]
struct Paddle {
    up: KeyCode,
    down: KeyCode,
}

const BALL_SIZE: Vec2 = vec2(15.0, 15.0);
const PADDLE_SIZE: Vec2 = vec2(15.0, 100.0);
const PADDLE_X: f32 = 372.5;
const SERVE: Vec2 = vec2(280.0, 120.0);

fn body(position: Vec2, velocity: Vec2, size: Vec2) -> impl Bundle {
    (Position(position), Velocity(velocity), Collider(size), Sprite::sized(size))
}

fn spawn_bodies(mut commands: Commands) {
    let left = Paddle { up: KeyCode::KeyW, down: KeyCode::KeyS };
    let right = Paddle { up: KeyCode::ArrowUp, down: KeyCode::ArrowDown };
    commands.spawn((left, body(vec2(-PADDLE_X, 0.0), Vec2::ZERO, PADDLE_SIZE)));
    commands.spawn((right, body(vec2(PADDLE_X, 0.0), Vec2::ZERO, PADDLE_SIZE)));
    commands.spawn((Ball, body(Vec2::ZERO, SERVE, BALL_SIZE)));
}

fn place_sprites(mut bodies: Query<(&Position, &mut Transform)>) {
    for (position, mut transform) in &mut bodies {
        transform.translation = position.0.extend(0.0);
    }
}
