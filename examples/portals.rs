//! A whole game of your own: a twist, a prop, an opponent and a use of the button. It has the menus,
//! the command line, replays and online play, with no code for any of them.
//!
//! Try `play --twist portals --right mirror`, or put `portal = { exit = [0, 200] }` on a stage's body.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

#[cfg(not(test))]
fn main() -> impl std::process::Termination {
    game().run()
}

pub fn game() -> Game {
    Game::new("portal-pong").simulation(portals).presentation(draw_portals)
}

#[test]
fn it_rewinds_replays_and_plays_online() {
    pong::testing::check(game());
}

fn portals(app: &mut App) {
    let is_on = twist_is_on("portals");
    app.save_component::<Portal>("portal")
        .add_twist("portals", "Gates that move the ball. Hold the button for a harder return")
        .add_match_setup(mirror_exits.run_if(|stage: Res<Stage>| stage.is_mirrored))
        .add_match_setup((place_portals, hint_action("hits harder")).run_if(is_on.clone()))
        .add_prop::<Portal>("portal")
        .add_opponent::<Mirror>("mirror", "Follows the ball, and always hits hard")
        .add_observer(teleport)
        .add_prediction(see_through_portals)
        .add_systems(Pass, hit_harder.run_if(is_on).in_set(PassSystems::Responses))
        .add_systems(FixedUpdate, follow_the_ball.in_set(PongSystems::Controls));
}

/// A ball that comes in goes on from the exit, at the same velocity.
#[derive(Component, Serialize, Deserialize, Clone, Copy)]
#[require(Sensor, Collider::new(16.0, 150.0))]
#[serde(deny_unknown_fields)]
pub struct Portal {
    pub exit: Vec2,
}

/// A rematch swaps the ends of a court.
fn mirror_exits(mut portals: Query<&mut Portal>) {
    portals.iter_mut().for_each(|mut portal| portal.exit.x *= -1.0);
}

/// Each half has one, so they favour neither player.
fn place_portals(mut commands: Commands, mut random: ResMut<Random>) {
    let spot = vec2(random.between(110.0, 170.0), random.between(150.0, 200.0));
    for gate in [spot, -spot] {
        commands.spawn((Portal { exit: gate * vec2(1.0, -1.0) }, Position(gate), PartOfMatch));
    }
}

fn teleport(
    entered: On<Entered>,
    portals: Query<&Portal>,
    mut balls: Query<&mut Position, With<Ball>>,
) {
    if let (Ok(portal), Ok(mut position)) =
        (portals.get(entered.sensor), balls.get_mut(entered.body))
    {
        position.0 = portal.exit;
    }
}

/// Tells the computer where a ball that is heading straight into a gate will come out.
fn see_through_portals(
    mut computers: Query<&mut Prediction>,
    balls: Query<(&Position, &Velocity, &Collider)>,
    portals: Query<(&SpawnOrder, &Portal, &Position, &Collider)>,
) {
    for mut prediction in &mut computers {
        let Some(approach) = &mut prediction.0 else { continue };
        let Ok((from, velocity, ball)) = balls.get(approach.ball) else { continue };
        for (_, portal, gate, size) in portals.iter().sort::<&SpawnOrder>() {
            let seconds = (gate.x - from.x) / velocity.x;
            let at_the_gate = from.0 + velocity.0 * seconds;
            if seconds > 0.0 && overlaps(ball.at(at_the_gate), size.at(gate.0)) {
                approach.arrival += portal.exit.y - at_the_gate.y;
            }
        }
    }
}

/// `Action` is the paddle's button. It is recorded and sent as steering is.
fn hit_harder(
    mut impacts: MessageReader<Impact>,
    buttons: Query<&Action>,
    mut balls: Query<&mut Velocity, With<Ball>>,
    limit: Res<SpeedLimit>,
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        if let (Ok(mut velocity), Ok(Action(true))) =
            (balls.get_mut(hit.entity), buttons.get(hit.other))
        {
            velocity.0 = (velocity.0 * 1.25).clamp_length_max(limit.0);
        }
    }
}

/// The game puts this on the paddle of whoever has been chosen as `mirror`.
#[derive(Component, Default)]
pub struct Mirror;

fn follow_the_ball(
    balls: Query<(&SpawnOrder, &Position), With<Ball>>,
    mut bots: Query<(&Paddle, &Position, &mut Steering, &mut Action), With<Mirror>>,
) {
    // The oldest ball is the same one in every copy of the game, which the first in a query is not.
    let Some((_, ball)) = balls.iter().min_by_key(|&(order, _)| order) else { return };
    for (paddle, position, mut steering, mut action) in &mut bots {
        *steering = Steering::to_cover(ball.y - position.y, paddle);
        *action = Action(true);
    }
}

/// Looks follow from the saved component, so a portal that a rewind brings back has them too.
fn draw_portals(app: &mut App) {
    app.add_systems(Update, dress_portals);
}

fn dress_portals(
    mut commands: Commands,
    portals: Query<(Entity, &Portal, &Position), Added<Portal>>,
) {
    const GATE: Color = Color::srgb(0.75, 0.45, 1.0);
    for (entity, portal, position) in &portals {
        let behind_the_ball = Transform::from_xyz(0.0, 0.0, -1.0);
        let way = portal.exit - position.0;
        let mark = |spot: Vec2, size: f32, alpha: f32| {
            let sprite = Sprite::from_color(GATE.with_alpha(alpha), Vec2::splat(size));
            (sprite, Transform::from_translation(spot.extend(-0.1)))
        };
        let mut gate = commands.entity(entity);
        gate.insert((Sprite::from_color(GATE, Vec2::ONE), behind_the_ball))
            .with_child(mark(way, 26.0, 0.3));
        // A dotted line leads to the exit.
        for dot in 1..16 {
            gate.with_child(mark(way * dot as f32 / 16.0, 3.0, 0.3));
        }
    }
}
