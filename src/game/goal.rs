//! Goals, and the message that a point has been scored.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{physics::Side, state::SpawnOrder};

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
