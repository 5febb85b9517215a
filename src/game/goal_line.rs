//! Which balls are past which goals.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Ball, Goal, Scored};
use crate::{
    physics::{Arena, Collider, Position},
    state::SpawnOrder,
};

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
