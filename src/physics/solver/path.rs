//! The straight line that a body is travelling on.

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use super::strain::Strain;
use crate::state::SpawnOrder;

/// Where and when a body's present straight line began. Every body is given one.
///
/// Within a tick only the bodies in a contact are moved. Everything else stays where it was, and
/// its path tells where it is by now. Between ticks the path keeps the digits that `Position` has
/// no room for, so that a slow body far from the origin still moves. Only those are state.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(opaque, Component, Debug)]
#[serde(from = "DVec2", into = "DVec2")]
// Paths are looked up at random, so each is kept to one cache line.
#[repr(align(64))]
pub struct Path {
    pub(super) origin: DVec2,
    /// Seconds into the tick.
    since: f64,
    /// The velocity that contacts were found for.
    velocity: Vec2,
    /// Changes of course in this tick. A contact found before the last one is out of date.
    pub(super) turns: u32,
    pub(super) strain: Strain,
    // The rest is noted as the tick starts, so that sweeping a neighbour needs nothing but its path.
    pub(super) shape: Shape,
    pub(super) order: SpawnOrder,
}

const _: () = assert!(size_of::<Path>() == 64);

impl From<DVec2> for Path {
    fn from(origin: DVec2) -> Self {
        Self { origin, ..default() }
    }
}

impl From<Path> for DVec2 {
    fn from(path: Path) -> Self {
        path.origin
    }
}

/// What a body is to those that come near it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    pub half: Vec2,
    pub role: Role,
    pub layers: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// Also a body that a response has spawned, until the next tick.
    #[default]
    Ghost,
    Sensor,
    Unpushable,
    Pushable,
}

impl Shape {
    pub fn is_solid(self) -> bool {
        matches!(self.role, Role::Unpushable | Role::Pushable)
    }

    /// Whether these two collide.
    pub fn stops(self, other: Self) -> bool {
        let pushes = |a: Self, b: Self| a.role == Role::Pushable && b.is_solid();
        self.layers & other.layers != 0 && (pushes(self, other) || pushes(other, self))
    }

    /// Whether this is a sensor that reports the other.
    pub fn senses(self, other: Self) -> bool {
        self.role == Role::Sensor && other.is_solid() && self.layers & other.layers != 0
    }
}

impl Path {
    /// The body's position in full precision. A position that you set yourself is taken as it is.
    pub fn exact(&self, position: Vec2) -> DVec2 {
        if self.has_left(position) { position.as_dvec2() } else { self.origin }
    }

    /// Whether something other than the physics has put the body elsewhere.
    fn has_left(&self, position: Vec2) -> bool {
        self.origin.as_vec2() != position
    }

    /// Begins the tick's first line.
    pub(crate) fn start(
        &mut self,
        position: Vec2,
        velocity: Vec2,
        shape: Shape,
        order: SpawnOrder,
    ) {
        *self = Self { origin: self.exact(position), velocity, shape, order, ..default() };
    }

    /// Begins a new line if the body has left its old one, and says whether it had.
    pub(super) fn turn(
        &mut self,
        position: &mut Vec2,
        velocity: Vec2,
        role: Role,
        now: f64,
    ) -> bool {
        let velocity = self.strain.allow(velocity);
        if velocity == self.velocity && role == self.shape.role && !self.has_left(*position) {
            return false;
        }
        let seconds = self.leg(*position, now);
        self.origin += self.velocity() * seconds;
        *position = self.origin.as_vec2();
        (self.velocity, self.shape.role) = (velocity, role);
        self.turns += 1;
        true
    }

    /// Takes the line's start on to a time in the tick, and returns the seconds to travel for that.
    /// A body that has been put elsewhere meanwhile has arrived already.
    pub(super) fn leg(&mut self, position: Vec2, until: f64) -> f64 {
        if self.has_left(position) {
            (self.origin, self.since) = (position.as_dvec2(), until);
        }
        until - std::mem::replace(&mut self.since, until)
    }

    pub(super) fn velocity(&self) -> DVec2 {
        self.velocity.as_dvec2()
    }

    pub(crate) fn at(&self, time: f64) -> DVec2 {
        self.origin + self.velocity() * (time - self.since)
    }

    /// This body's offset and velocity as another sees them, and the sum of their half sizes.
    pub(super) fn relative_to(&self, other: &Self, time: f64) -> (DVec2, DVec2, DVec2) {
        let reach = self.shape.half.as_dvec2() + other.shape.half.as_dvec2();
        (self.at(time) - other.at(time), self.velocity() - other.velocity(), reach)
    }

    /// All the space that the body will cross between two times.
    pub(super) fn bounds(&self, from: f64, to: f64) -> Rect {
        /// More than `f32` rounds away in the largest arena.
        const MARGIN: f32 = 0.01;
        let (from, to) = (self.at(from).as_vec2(), self.at(to).as_vec2());
        let half = self.shape.half + MARGIN;
        Rect { min: from.min(to) - half, max: from.max(to) + half }
    }
}
