//! A bot that tries its moves before it makes them. Whenever the ball turns its way, it takes a
//! `Snapshot`, plays several returns out in a world of its own, and keeps one that wins the point.
//!
//! A snapshot holds the computer's luck too, so this is cheating, and it beats `Level::Expert`.
//! Try fewer `OFFSETS`, and see how few it needs.

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PongPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    let mut sandbox = App::new();
    run_startup(sandbox.add_plugins((MinimalPlugins, PongPlugin, bot)));

    app.add_plugins(bot)
        .add_match_setup(name_the_bot)
        .insert_resource(Sandbox(std::mem::take(sandbox.world_mut())))
        // Between two ticks, which is where a snapshot is taken.
        .add_systems(FixedUpdate, choose_a_target.before(TickSystems).run_if(ball_has_turned));
}

/// The part that both worlds have, so that a move goes the same way in each.
fn bot(app: &mut App) {
    app.insert_resource(Players(vec![(Side::Right, Player::Computer(Level::Expert))]))
        .init_resource::<Target>()
        .save_resource::<Target>("target")
        .add_systems(FixedUpdate, steer.in_set(PongSystems::Controls));
}

/// Where on the paddle to take the ball, in pixels from its middle.
const OFFSETS: [f32; 11] = [0.0, 45.0, -45.0, 36.0, -36.0, 27.0, -27.0, 18.0, -18.0, 9.0, -9.0];
/// No line is followed for longer than this.
const MAX_SECONDS: f32 = 8.0;

#[derive(Resource)]
struct Sandbox(World);

#[derive(Resource, Clone, Default, serde::Serialize, serde::Deserialize)]
struct Target {
    /// Where the left paddle is going.
    height: f32,
    /// Whether the ball was coming when this was chosen.
    is_for_a_ball: bool,
}

fn name_the_bot(mut commands: Commands, paddles: Query<Entity, (With<Paddle>, Without<Computer>)>) {
    paddles.iter().for_each(|paddle| _ = commands.entity(paddle).insert(Name::new("search bot")));
}

fn steer(
    target: Res<Target>,
    mut paddles: Query<(&Paddle, &Position, &mut Steering), Without<Computer>>,
) {
    for (paddle, position, mut steering) in &mut paddles {
        *steering = Steering::to_cover(target.height - position.y, paddle);
    }
}

fn ball_has_turned(balls: Query<&Velocity, With<Ball>>, target: Res<Target>) -> bool {
    balls.iter().any(|velocity| velocity.x < 0.0) != target.is_for_a_ball
}

fn choose_a_target(world: &mut World) -> Result {
    let now = Snapshot::take(world);
    let sandbox = &mut world.resource_mut::<Sandbox>().into_inner().0;

    // First see where the ball will arrive. If it is not coming, wait in the middle.
    now.restore(sandbox)?;
    let is_coming = ball(sandbox).is_some_and(|(_, velocity, _)| velocity.x < 0.0);
    let mut best = (Outcome::Lost, 0.0);
    if is_coming {
        play_while(sandbox, |position, velocity, _| position.x > -350.0 && velocity.x < 0.0);
        let arrival = ball(sandbox).map_or(0.0, |(position, ..)| position.y);

        for target in OFFSETS.map(|offset| arrival - offset) {
            now.restore(sandbox)?;
            let outcome = try_target(sandbox, target);
            if outcome > best.0 {
                best = (outcome, target);
            }
            if outcome == Outcome::Won {
                break;
            }
        }
    }
    world.insert_resource(Target { height: best.1, is_for_a_ball: is_coming });
    Ok(())
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Outcome {
    Lost,
    RallyGoesOn,
    Won,
}

/// Plays on until the point ends, or the bot has returned the ball and had it back.
fn try_target(sandbox: &mut World, target: f32) -> Outcome {
    let before = *sandbox.resource::<Score>();
    let returns = ball(sandbox).map_or(0, |(.., rally)| rally.returns);
    sandbox.resource_mut::<Target>().height = target;
    play_while(sandbox, |_, _, rally| rally.returns < returns + 2);

    match *sandbox.resource::<Score>() {
        after if after[Side::Left] > before[Side::Left] => Outcome::Won,
        after if after == before => Outcome::RallyGoesOn,
        _ => Outcome::Lost,
    }
}

/// Runs ticks, with no frames around them, while the ball is in play and passes a test.
fn play_while(sandbox: &mut World, test: impl Fn(Vec2, Vec2, Rally) -> bool) {
    let mut balls = sandbox.query_filtered::<(&Position, &Velocity, &Rally), Without<Serving>>();
    let mut time_left = 0..ticks(MAX_SECONDS);
    step_while(sandbox, |world| {
        time_left.next().is_some()
            && balls.iter(world).any(|(at, velocity, &rally)| test(at.0, velocity.0, rally))
    });
}

fn ball(world: &mut World) -> Option<(Vec2, Vec2, Rally)> {
    let mut balls = world.query::<(&Position, &Velocity, &Rally)>();
    balls.iter(world).next().map(|(position, velocity, &rally)| (position.0, velocity.0, rally))
}
