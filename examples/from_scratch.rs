//! Two-player Pong on Bevy alone: W and S against the arrow keys. `docs/tutorial.md` explains it.
//!
//! Try spawning a second ball. No system has to change.

use bevy::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    const SCORE_SIZE: f32 = 48.0;

    fn spawn_view(mut commands: Commands) {
        let behind = Transform::from_xyz(0.0, 0.0, -1.0);
        let above = Transform::from_xyz(0.0, COURT.y / 2.0 + SCORE_SIZE / 2.0, 0.0);
        commands.spawn(Camera2d);
        commands.spawn((Sprite::from_color(Color::BLACK, COURT), behind));
        commands.spawn((Text2d::default(), TextFont::from_font_size(SCORE_SIZE), above));
    }

    fn show_score(score: Res<Score>, mut text: Single<&mut Text2d>) {
        text.0 = format!("{} : {}", score.left, score.right);
    }

    let mut app = App::new();
    app.add_plugins((DefaultPlugins, plugin));
    app.add_systems(Startup, spawn_view).add_systems(Update, show_score).run()
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Score>()
        .add_systems(Startup, spawn_bodies)
        .add_systems(FixedUpdate, (input, movement, collision, wall_bounce, scoring).chain())
        .add_systems(Update, place_sprites);
}

// In pixels and seconds. The origin is the middle of the court, and y is up.
pub const COURT: Vec2 = vec2(800.0, 600.0);
pub const BALL_SIZE: Vec2 = vec2(15.0, 15.0);
pub const PADDLE_SIZE: Vec2 = vec2(15.0, 100.0);
pub const PADDLE_X: f32 = 372.5;
const PADDLE_SPEED: f32 = 400.0;
const SERVE: Vec2 = vec2(280.0, 120.0);
const SPEED_UP: f32 = 1.05;

/// The centre of a body.
#[derive(Component)]
pub struct Position(pub Vec2);

#[derive(Component)]
pub struct Velocity(pub Vec2);

/// The width and height of a body's box.
#[derive(Component)]
pub struct Collider(pub Vec2);

#[derive(Component)]
pub struct Ball;

#[derive(Component)]
pub struct Paddle {
    pub up: KeyCode,
    pub down: KeyCode,
}

#[derive(Resource, Default)]
pub struct Score {
    pub left: u32,
    pub right: u32,
}

pub fn body(position: Vec2, velocity: Vec2, size: Vec2) -> impl Bundle {
    (Position(position), Velocity(velocity), Collider(size), Sprite::sized(size))
}

fn spawn_bodies(mut commands: Commands) {
    let left = Paddle { up: KeyCode::KeyW, down: KeyCode::KeyS };
    let right = Paddle { up: KeyCode::ArrowUp, down: KeyCode::ArrowDown };
    commands.spawn((left, body(vec2(-PADDLE_X, 0.0), Vec2::ZERO, PADDLE_SIZE)));
    commands.spawn((right, body(vec2(PADDLE_X, 0.0), Vec2::ZERO, PADDLE_SIZE)));
    commands.spawn((Ball, body(Vec2::ZERO, SERVE, BALL_SIZE)));
}

pub fn input(keys: Res<ButtonInput<KeyCode>>, mut paddles: Query<(&Paddle, &mut Velocity)>) {
    for (paddle, mut velocity) in &mut paddles {
        let direction = f32::from(keys.pressed(paddle.up)) - f32::from(keys.pressed(paddle.down));
        velocity.0.y = direction * PADDLE_SPEED;
    }
}

pub fn movement(time: Res<Time>, mut bodies: Query<(&mut Position, &Velocity)>) {
    for (mut position, velocity) in &mut bodies {
        position.0 += velocity.0 * time.delta_secs();
    }
}

fn overlaps(a: Rect, b: Rect) -> bool {
    a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y
}

pub fn collision(
    mut balls: Query<(&Position, &Collider, &mut Velocity), With<Ball>>,
    paddles: Query<(&Position, &Collider), With<Paddle>>,
) {
    for (position, collider, mut velocity) in &mut balls {
        let ball = Rect::from_center_size(position.0, collider.0);
        for (position, collider) in &paddles {
            let paddle = Rect::from_center_size(position.0, collider.0);
            let away = -paddle.center().x.signum();
            // An overlap can last for several ticks, and only the first is a hit.
            let incoming = velocity.0.x * away < 0.0;
            if incoming && overlaps(ball, paddle) {
                // 0 at the paddle's middle and 1, or 45 degrees, at its end.
                let slope = (ball.center().y - paddle.center().y) / paddle.half_size().y;
                velocity.0 = vec2(away, slope).normalize() * velocity.0.length() * SPEED_UP;
            }
        }
    }
}

/// Stops paddles too: `input` replaces their velocity before they next move.
pub fn wall_bounce(mut bodies: Query<(&mut Position, &mut Velocity, &Collider)>) {
    for (mut position, mut velocity, collider) in &mut bodies {
        let limit = (COURT.y - collider.0.y) / 2.0;
        if position.0.y.abs() > limit {
            let away = -position.0.y.signum();
            position.0.y = position.0.y.clamp(-limit, limit);
            velocity.0.y = away * velocity.0.y.abs();
        }
    }
}

pub fn scoring(
    mut score: ResMut<Score>,
    mut balls: Query<(&mut Position, &mut Velocity), With<Ball>>,
) {
    for (mut position, mut velocity) in &mut balls {
        if position.0.x.abs() > COURT.x / 2.0 {
            let points = if position.0.x > 0.0 { &mut score.left } else { &mut score.right };
            *points += 1;
            position.0 = Vec2::ZERO;
            // Keeping the signs serves to whoever missed.
            velocity.0 = SERVE * velocity.0.signum();
        }
    }
}

fn place_sprites(mut bodies: Query<(&Position, &mut Transform)>) {
    for (position, mut transform) in &mut bodies {
        transform.translation = position.0.extend(0.0);
    }
}
