use bevy::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .init_resource::<Score>()
        .add_systems(Startup, (spawn_court, spawn_bodies, spawn_score))
        .add_systems(FixedUpdate, (input, movement, collision, wall_bounce, scoring).chain())
        .add_systems(Update, (place_sprites, show_score))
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

fn movement(time: Res<Time>, mut bodies: Query<(&mut Position, &Velocity)>) {
    for (mut position, velocity) in &mut bodies {
        position.0 += velocity.0 * time.delta_secs();
    }
}

const PADDLE_SPEED: f32 = 400.0;

fn input(keys: Res<ButtonInput<KeyCode>>, mut paddles: Query<(&Paddle, &mut Velocity)>) {
    for (paddle, mut velocity) in &mut paddles {
        let direction = f32::from(keys.pressed(paddle.up)) - f32::from(keys.pressed(paddle.down));
        velocity.0.y = direction * PADDLE_SPEED;
    }
}

/// Stops paddles too: `input` replaces their velocity before they next move.
fn wall_bounce(mut bodies: Query<(&mut Position, &mut Velocity, &Collider)>) {
    for (mut position, mut velocity, collider) in &mut bodies {
        let limit = (COURT.y - collider.0.y) / 2.0;
        if position.0.y.abs() > limit {
            let away = -position.0.y.signum();
            position.0.y = position.0.y.clamp(-limit, limit);
            velocity.0.y = away * velocity.0.y.abs();
        }
    }
}

#[derive(Resource, Default)]
struct Score {
    left: u32,
    right: u32,
}

fn scoring(mut score: ResMut<Score>, mut balls: Query<(&mut Position, &mut Velocity), With<Ball>>) {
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

fn spawn_score(mut commands: Commands) {
    let above = Transform::from_xyz(0.0, COURT.y / 2.0 + 24.0, 0.0);
    commands.spawn((Text2d::default(), TextFont::from_font_size(48.0), above));
}

fn show_score(score: Res<Score>, mut text: Single<&mut Text2d>) {
    text.0 = format!("{} : {}", score.left, score.right);
}

fn overlaps(a: Rect, b: Rect) -> bool {
    a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y
}

const SPEED_UP: f32 = 1.05;

fn collision(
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
