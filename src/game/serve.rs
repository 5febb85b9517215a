//! Putting a ball into play.

use bevy::prelude::*;

use super::{Goal, Launch, Phase, PongSystems, Rally, Random, Rules, bounce::heading};
use crate::physics::{
    Arena, Collider, Ghost, Position, Side, SpawnOrder, Velocity, overlaps, ticks,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_out_of_play).add_systems(FixedUpdate, serve.in_set(PongSystems::Serve));
}

/// A ball that is waiting to be served. Insert it to take a ball out of play.
///
/// The ball stands still at the centre and collides with nothing, while everything else plays on.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Ghost)]
pub struct Serving {
    /// Ticks still to wait.
    pub ticks_left: u32,
    /// The receiver, or `None` to draw lots.
    pub towards: Option<Side>,
}

impl Serving {
    /// A serve to one side, after the rules' pause.
    pub fn towards(side: Side, rules: &Rules) -> Self {
        Self { towards: Some(side), ..Self::to_anyone(rules) }
    }

    /// A serve towards any goal, after the rules' pause.
    pub fn to_anyone(rules: &Rules) -> Self {
        Self { ticks_left: ticks(rules.serve_delay), towards: None }
    }
}

fn take_out_of_play(
    event: On<Insert, Serving>,
    mut balls: Query<(&mut Position, &mut Velocity, &mut Rally)>,
) {
    if let Ok((mut position, mut velocity, mut rally)) = balls.get_mut(event.entity) {
        (*position, *velocity, *rally) = default();
    }
}

fn serve(
    mut commands: Commands,
    (rules, arena, phase): (Res<Rules>, Res<Arena>, Res<Phase>),
    mut random: ResMut<Random>,
    mut waiting: Query<(
        Entity,
        &SpawnOrder,
        &mut Serving,
        &mut Position,
        &mut Velocity,
        &Collider,
    )>,
    solids: Query<(&Position, &Collider), (Without<Ghost>, Without<Serving>)>,
    goals: Query<&Goal>,
) {
    if *phase != Phase::Playing {
        return;
    }
    let mut due = Vec::new();
    for (ball, &order, mut serving, ..) in &mut waiting {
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
        let Some(spot) = free_spot(collider, &taken, *arena) else {
            continue;
        };
        taken.push(collider.at(spot));
        let receiver = serving.towards.or_else(|| random.pick(&receivers)).unwrap_or(Side::Left);
        let launch = draw(&rules.launch, &mut random);
        position.0 = spot;
        velocity.0 = receiver.outward() * launch.x + receiver.along() * launch.y;
        commands.entity(ball).remove::<(Serving, Ghost)>();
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

/// The place nearest the centre where a ball would overlap nothing, to within a few pixels.
fn free_spot(ball: Collider, taken: &[Rect], arena: Arena) -> Option<Vec2> {
    const STEP: f32 = 4.0;
    let is_free = |spot: &Vec2| !taken.iter().any(|&other| overlaps(ball.at(*spot), other));
    if is_free(&Vec2::ZERO) {
        return Some(Vec2::ZERO);
    }
    let most = ((arena.half() - ball.half()) / STEP).as_ivec2();
    let mut spots: Vec<IVec2> =
        (-most.x..=most.x).flat_map(|x| (-most.y..=most.y).map(move |y| ivec2(x, y))).collect();
    // Of two that are equally near, the one on the net favours neither player.
    spots.sort_by_key(|spot| (spot.length_squared(), spot.x.abs()));
    spots.into_iter().map(|spot| spot.as_vec2() * STEP).find(is_free)
}
