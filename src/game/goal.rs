//! Goals, which balls are past them, and the message that a point has been scored.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::Ball;
use crate::{
    physics::{Arena, Collider, Position, Side},
    state::SpawnOrder,
};

/// Makes an edge of the arena a goal.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[require(SpawnOrder)]
pub struct Goal {
    /// The edge that a ball has to cross.
    pub edge: Side,
    /// Who gets the point.
    pub scorer: Side,
}

impl Goal {
    /// A goal that scores for the player across from it.
    pub const fn at(edge: Side) -> Self {
        Self { edge, scorer: edge.opposite() }
    }
}

/// A point has been scored. Read it as a message, or observe it on the ball.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// The ball, which by now is waiting to be served. In a stage it may be a crate.
    #[event_target]
    pub ball: Entity,
    /// The goal that it crossed.
    pub goal: Goal,
    /// Where it was at the end of that tick.
    pub position: Vec2,
}

/// The goals of the arena.
#[derive(SystemParam)]
pub struct Goals<'w, 's> {
    arena: Res<'w, Arena>,
    goals: Query<'w, 's, (&'static Goal, &'static SpawnOrder)>,
}

impl Goals<'_, '_> {
    /// A point for each ball that is wholly past a goal. The older ball comes first, and a ball in
    /// a corner has crossed the older goal.
    pub(super) fn crossed_by<'a>(
        &self,
        balls: impl Iterator<Item = (Entity, &'a SpawnOrder, &'a Position, &'a Collider)>,
    ) -> impl Iterator<Item = Scored> {
        let mut points = Vec::new();
        for (ball, &order, position, collider) in balls {
            let past = position.abs() - collider.half() - self.arena.half();
            if past.max_element() <= 0.0 {
                continue;
            }
            let crossed = self.goals.iter().filter(|(goal, _)| {
                past[goal.edge.axis() as usize] > 0.0 && position.dot(goal.edge.outward()) > 0.0
            });
            if let Some((&goal, _)) = crossed.min_by_key(|&(_, order)| order) {
                points.push((order, Scored { ball, goal, position: position.0 }));
            }
        }
        points.sort_by_key(|&(order, _)| order);
        points.into_iter().map(|(_, point)| point)
    }
}

/// A run condition: some ball's centre has left the arena.
pub(crate) fn any_ball_is_out(arena: Res<Arena>, balls: Query<&Position, With<Ball>>) -> bool {
    balls.iter().any(|position| position.max(-position.0).cmpgt(arena.half()).any())
}
