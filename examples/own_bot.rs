//! A controller of your own, on the left, against the built-in one. A controller is any system
//! that writes a paddle's `Steering`, so it plays under the same limits as everyone else.
//!
//! This one beats `Level::Normal`. Try `Level::Expert`, and teach it to aim: a ball that meets
//! the paddle off centre leaves at an angle.

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PongPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    // A side that is not listed is given no controller.
    app.insert_resource(Players(vec![(Side::Right, Player::Computer(Level::Normal))]))
        .add_match_setup(take_the_left_paddle)
        .add_systems(FixedUpdate, steer.in_set(PongSystems::Controls));
}

#[derive(Component)]
struct Bot;

/// Each match has new paddles.
fn take_the_left_paddle(mut commands: Commands, paddles: Query<(Entity, &Paddle)>) {
    for (entity, paddle) in &paddles {
        if paddle.side == Side::Left {
            commands.entity(entity).insert((Bot, Name::new("your bot")));
        }
    }
}

fn steer(
    arena: Res<Arena>,
    balls: Query<(&Position, &Velocity), With<Ball>>,
    mut bots: Query<(&Paddle, &Position, &mut Steering), With<Bot>>,
) {
    for (paddle, position, mut steering) in &mut bots {
        let coming =
            balls.iter().filter(|(ball, velocity)| velocity.x < 0.0 && ball.x > position.x);
        let arrivals = coming.map(|(ball, velocity)| {
            let seconds = (position.x - ball.x) / velocity.x;
            (seconds, ball.y + velocity.y * seconds)
        });
        let first = arrivals.min_by(|a, b| a.0.total_cmp(&b.0));

        // It allows for one bounce, and waits in the middle when nothing is coming.
        let wall = arena.half().y;
        let target = first.map_or(0.0, |(_, y)| 2.0 * y.clamp(-wall, wall) - y);
        *steering = Steering::to_cover(target - position.y, paddle);
    }
}
