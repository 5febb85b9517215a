//! Putting a ball into play.

use bevy::prelude::*;

use super::{
    Goal, Launch, Phase, PongSystems, Random, Rules, ServeFrom, Serving,
    bounce::heading,
    serve_spot::{ServeSpot, free_spot},
};
use crate::{
    physics::{Arena, Collider, Ghost, Position, Side, Velocity},
    state::SpawnOrder,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, serve.in_set(PongSystems::Serve));
}

fn serve(
    // With no ball waiting, this skips the system before the rest is fetched.
    mut waiting: Populated<(
        Entity,
        &SpawnOrder,
        &mut Serving,
        &mut Position,
        &mut Velocity,
        &Collider,
    )>,
    mut commands: Commands,
    (rules, arena, phase): (Res<Rules>, Res<Arena>, Res<Phase>),
    mut random: ResMut<Random>,
    solids: Query<(&Position, &Collider), (Without<Ghost>, Without<Serving>)>,
    goals: Query<&Goal>,
    spot: ServeSpot,
) {
    if *phase != Phase::Playing {
        return;
    }
    let mut due = Vec::new();
    for (ball, &order, mut serving, ..) in waiting.iter_mut() {
        match serving.ticks_left.checked_sub(1) {
            Some(left) => serving.ticks_left = left,
            None => due.push((order, ball)),
        }
    }
    if due.is_empty() {
        return;
    }
    due.sort();

    let mut taken: Vec<Rect> = solids.iter().map(|(at, collider)| collider.at(at.0)).collect();
    let mut receivers: Vec<Side> = goals.iter().map(|goal| goal.edge).collect();
    receivers.sort();
    let mut due = waiting.iter_many_mut(due.into_iter().map(|(_, ball)| ball));
    while let Some((ball, _, serving, mut position, mut velocity, &collider)) = due.fetch_next() {
        let receiver = match rules.serve_from {
            ServeFrom::Paddle(side) => side.opposite(),
            ServeFrom::Spot(_) => {
                serving.towards.or_else(|| random.pick(&receivers)).unwrap_or(Side::Left)
            }
        };
        let Some(spot) = free_spot(spot.of(collider), receiver.outward(), collider, &taken, *arena)
        else {
            break;
        };
        taken.push(collider.at(spot));
        let launch = draw(&rules.launch, &mut random);
        position.0 = spot;
        velocity.0 = receiver.outward() * launch.x + receiver.along() * launch.y;
        commands.entity(ball).remove::<Serving>();
    }
}

fn draw(launch: &Launch, random: &mut Random) -> Vec2 {
    match *launch {
        Launch::Spread { speed, max_angle } => {
            heading(random.between(-max_angle, max_angle)) * speed
        }
        Launch::OneOf(ref velocities) => random.pick(velocities).unwrap_or_default(),
    }
}
