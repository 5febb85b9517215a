//! What the physics remembers of a body from one tick to the next.

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use crate::state::SpawnOrder;

/// The physics' own notes on a body. Every body is given one.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component)]
#[component(clone_behavior = Ignore)]
pub struct Path {
    /// With the digits that `Position` has no room for, so that a slow body far from the origin
    /// still moves.
    pub(super) position: DVec2,
    /// Bodies that are joined all name the same one of them here.
    pub(super) group: Option<SpawnOrder>,
    /// What forces added to its velocity in the last tick.
    pub(super) kick: Vec2,
    /// Its velocity before this tick's forces.
    #[serde(skip)]
    pub(super) unforced: Option<Vec2>,
}

impl Path {
    /// The body's position in full precision. A position that you set yourself is taken as it is.
    pub fn exact(&self, position: Vec2) -> DVec2 {
        if self.has_left(position) { position.as_dvec2() } else { self.position }
    }

    /// Whether the body has stuck to another, and moves as one with it.
    pub fn is_joined(&self) -> bool {
        self.group.is_some()
    }

    /// Whether something other than the physics has put the body elsewhere.
    pub(super) fn has_left(&self, position: Vec2) -> bool {
        self.position.as_vec2() != position
    }

    /// Whatever changes the velocity between this and the first sweep is a force.
    pub(crate) fn await_forces(&mut self, velocity: Vec2) {
        self.unforced = Some(velocity);
    }
}
