//! Where a ball waits, and putting it into play.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Goal, HeldServe, Launch, Paddle, Phase, PongSystems, Rally, Random, Rules, ServeFrom, Serving,
    bounce::heading,
};
use crate::{
    physics::{
        Arena, Collider, Ghost, PhysicsSystems, Position, Side, Velocity, movement, overlaps,
    },
    state::SpawnOrder,
};

pub(super) fn plugin(app: &mut App) {
    let carry = carry_waiting_balls.after(movement).in_set(PhysicsSystems::Passes);
    app.add_observer(take_out_of_play)
        .add_systems(FixedUpdate, (serve.in_set(PongSystems::Serve), carry));
}

/// This ball has been served.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Served(pub Entity);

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
    (goals, held): (Query<&Goal>, Query<&HeldServe>),
    spot: ServeSpot,
) {
    if *phase != Phase::Playing {
        return;
    }
    let mut due = Vec::new();
    for (ball, &order, mut serving, ..) in waiting.iter_mut() {
        match serving.ticks_left.checked_sub(1) {
            Some(left) => serving.ticks_left = left,
            None if held.contains(ball) => {}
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
    let mut due = waiting.iter_many_mut(due.into_iter().map(|(_, ball)| ball)).matched();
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
        commands.write_message(Served(ball));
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

/// The pixels between a waiting ball and the face of the paddle that carries it.
const GAP: f32 = 2.0;

/// Works out the rules' [`ServeFrom`].
#[derive(SystemParam)]
struct ServeSpot<'w, 's> {
    rules: Res<'w, Rules>,
    paddles: Query<
        'w,
        's,
        (&'static SpawnOrder, &'static Paddle, &'static Position, &'static Collider),
        Without<Serving>,
    >,
}

impl ServeSpot<'_, '_> {
    fn of(&self, ball: Collider) -> Vec2 {
        match self.rules.serve_from {
            ServeFrom::Spot(spot) => spot,
            ServeFrom::Paddle(side) => {
                let on_that_side =
                    self.paddles.iter().filter(|(_, paddle, ..)| paddle.side == side);
                on_that_side
                    .min_by_key(|&(order, ..)| order)
                    .map_or(Vec2::ZERO, |(.., at, paddle)| {
                        at.0 - side.outward() * (paddle.half() + ball.half() + GAP)
                    })
            }
        }
    }
}

fn take_out_of_play(
    event: On<Insert<Serving>>,
    spot: ServeSpot,
    mut balls: Query<(&mut Position, &mut Velocity, &mut Rally, &Collider), With<Serving>>,
) {
    if let Ok((mut position, mut velocity, mut rally, &collider)) = balls.get_mut(event.entity) {
        position.0 = spot.of(collider);
        (*velocity, *rally) = default();
    }
}

fn carry_waiting_balls(
    mut balls: Populated<(&mut Position, &Collider), With<Serving>>,
    spot: ServeSpot,
) {
    if let ServeFrom::Paddle(_) = spot.rules.serve_from {
        for (mut position, &collider) in balls.iter_mut() {
            position.set_if_neq(Position(spot.of(collider)));
        }
    }
}

/// The place nearest to `wanted` where a ball would overlap nothing, to within a few pixels. Of
/// places on either side of an obstacle, it is the one that is `ahead`.
pub(crate) fn free_spot(
    wanted: Vec2,
    ahead: Vec2,
    ball: Collider,
    taken: &[Rect],
    arena: Arena,
) -> Option<Vec2> {
    const STEP: f32 = 4.0;
    if !taken.iter().any(|&other| overlaps(ball.at(wanted), other)) {
        return Some(wanted);
    }
    let room = arena.half() - ball.half();
    let [low, high] = [-room, room].map(|corner| ((corner - wanted) / STEP).as_ivec2());
    let rows: Vec<i32> = (low.y..=high.y).collect();
    let at = |x, y| ball.at(wanted + ivec2(x, y).as_vec2() * STEP);
    let free_in_column = |x| {
        // Each box in the column blocks a run of rows. This counts up where one starts, and down after it.
        let mut changes = vec![0; rows.len() + 1];
        for other in taken
            .iter()
            .filter(|other| other.min.x < at(x, 0).max.x && at(x, 0).min.x < other.max.x)
        {
            let first = rows.partition_point(|&y| at(x, y).max.y <= other.min.y);
            changes[first] += 1;
            changes[first.max(rows.partition_point(|&y| at(x, y).min.y < other.max.y))] -= 1;
        }
        let mut boxes = 0;
        rows.iter().zip(changes).filter_map(move |(&y, change)| {
            boxes += change;
            (boxes == 0).then_some(ivec2(x, y))
        })
    };
    // Of two that are equally near the centre, the one on the net favours neither player.
    let rank =
        |steps: &IVec2| (steps.length_squared(), steps.x.abs(), -steps.dot(ahead.as_ivec2()));
    let nearest = (low.x..=high.x).flat_map(free_in_column).min_by_key(rank);
    nearest.map(|steps| wanted + steps.as_vec2() * STEP)
}
