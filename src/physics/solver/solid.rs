//! A body or a wall as the solver holds it during a tick: a box on a straight line.

use bevy::{math::DVec2, prelude::*};

use crate::{
    physics::{Axis, Side},
    state::TICKS_PER_SECOND,
};

/// The time within a tick at which it ends. Contacts are timed in `f64` seconds from its start.
pub(super) const TICK_END: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// A place in the tick's list, which has the walls and then the bodies, each in spawn order.
pub(super) type Slot = usize;

/// Only the bodies in a contact are moved within a tick. The line tells where the rest are by now.
#[derive(Clone, Copy, Debug, Default)]
// These are looked up at random, so each is kept to one cache line.
#[repr(align(64))]
pub(crate) struct Solid {
    /// Where it was at `since`.
    pub origin: DVec2,
    pub since: f64,
    pub velocity: Vec2,
    pub half: Vec2,
    pub mass: f32,
    pub restitution: f32,
    /// Changes of course in this tick. A contact found before the last one is out of date.
    pub turns: u32,
    pub role: Role,
    pub layers: u8,
    pub joins: bool,
    /// It has turned, and has not been swept since.
    pub awaits_sweep: bool,
    /// The solver has changed its velocity, and its component has not been told.
    pub has_news: bool,
    /// Its `Notes` have been written in.
    pub has_notes: bool,
}

const _: () = assert!(size_of::<Solid>() == 64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Ghost,
    Sensor,
    Wall(Side),
    Unpushable,
    Pushable,
}

/// The skin's share of the thinnest half size.
const SKIN: f64 = 1.0 / 2048.0;
/// The share of a coordinate that `f32` may have rounded away.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// The vector's own `abs` calls `libm`, where this is one instruction.
#[inline]
pub(super) fn abs(vector: DVec2) -> DVec2 {
    vector.map(f64::abs)
}

impl Solid {
    pub fn wall(side: Side, arena_half: Vec2, restitution: f32) -> Self {
        let origin = (side.outward() * arena_half).as_dvec2();
        Self { origin, restitution, role: Role::Wall(side), ..default() }
    }

    #[inline]
    pub fn at(&self, time: f64) -> DVec2 {
        self.origin + self.velocity.as_dvec2() * (time - self.since)
    }

    pub fn speed(&self, axis: Axis) -> f64 {
        self.velocity[axis as usize].into()
    }

    /// Whether it has gone anywhere in this tick, or is going.
    #[inline(always)]
    pub fn has_moved(&self) -> bool {
        self.turns > 0 || self.velocity != Vec2::ZERO
    }

    pub fn is_pushable(&self) -> bool {
        self.role == Role::Pushable
    }

    /// Whether it is a box that stops things.
    pub fn is_solid(&self) -> bool {
        matches!(self.role, Role::Unpushable | Role::Pushable)
    }

    /// Whether these two boxes collide.
    #[inline]
    pub fn stops(&self, other: &Self) -> bool {
        let pushes = |a: &Self, b: &Self| a.is_pushable() && b.is_solid();
        self.layers & other.layers != 0 && (pushes(self, other) || pushes(other, self))
    }

    /// Whether this is a sensor that reports the other.
    pub fn senses(&self, other: &Self) -> bool {
        self.role == Role::Sensor && other.is_solid() && self.layers & other.layers != 0
    }

    /// The sum of their half sizes, which turns a question about two boxes into one about a point
    /// and a box.
    #[inline]
    pub fn reach(&self, other: &Self) -> DVec2 {
        self.half.as_dvec2() + other.half.as_dvec2()
    }

    /// On each axis, how far its outer face is from the origin.
    #[inline]
    pub fn furthest(&self) -> DVec2 {
        abs(self.origin) + self.half.as_dvec2()
    }

    /// On each axis, the depth of overlap that is only rounding, and the gap that is still a touch.
    /// It lets a row of bricks act as one flat face. It scales with the scene.
    #[inline]
    pub fn skin(&self, other: &Self) -> DVec2 {
        let other = if matches!(other.role, Role::Wall(_)) { self } else { other };
        let furthest = abs(self.origin).max(abs(other.origin)) + self.reach(other);
        furthest * ROUNDING + self.least_skin(other)
    }

    /// The part of the skin of two boxes that does not depend on where they are.
    #[inline(always)]
    pub fn least_skin(&self, other: &Self) -> f64 {
        f64::from(self.half.min(other.half).min_element()) * SKIN
    }

    /// How far two boxes overlap on each axis at a time. A gap is negative.
    #[inline]
    pub fn depth(&self, other: &Self, time: f64) -> DVec2 {
        self.reach(other) - abs(self.at(time) - other.at(time))
    }

    /// Whether two boxes overlap by more than sliding could have made them.
    #[inline(always)]
    pub fn is_inside(&self, other: &Self, time: f64) -> bool {
        let depth = self.depth(other, time);
        depth.min_element() > 0.0 && depth.cmpgt(2.0 * self.skin(other)).all()
    }

    /// The side of this box that lies against another's face, if that is on this axis.
    #[inline]
    pub fn touches(&self, other: &Self, axis: Axis, time: f64) -> Option<Side> {
        let (depth, on, across) = (self.depth(other, time), axis as usize, 1 - axis as usize);
        if depth[across] <= depth[on] {
            return None;
        }
        let skin = self.skin(other);
        let touches =
            (-skin[on]..=2.0 * skin[on]).contains(&depth[on]) && depth[across] > skin[across];
        touches.then(|| axis.towards((other.at(time) - self.at(time))[on]))
    }

    /// The distance from this box to a wall on a side. It is negative for a box that is through.
    #[inline]
    pub fn gap_to(&self, wall: &Self, side: Side, time: f64) -> f64 {
        let outward = side.outward().as_dvec2();
        (abs(wall.origin) - self.half.as_dvec2()).dot(abs(outward)) - self.at(time).dot(outward)
    }

    /// The space that it takes up at a time. A wall's goes on for ever along its edge.
    pub fn space(&self, time: f64) -> Rect {
        let half =
            if let Role::Wall(side) = self.role { side.along() * f32::MAX } else { self.half };
        let centre = self.at(time).as_vec2();
        Rect { min: centre - half, max: centre + half }
    }

    /// All the space that it will cross between two times, and a skin more.
    #[inline]
    pub fn bounds(&self, from: f64, to: f64) -> Rect {
        let start = self.at(from).as_vec2();
        let (from, to) = (start, start + self.velocity * (to - from) as f32);
        let (min, max) = (from.min(to), from.max(to));
        let half = self.half + (max.max(-min) + self.half) * (4.0 * ROUNDING) as f32;
        let half = half + self.half.min_element() * (2.0 * SKIN) as f32;
        Rect { min: min - half, max: max + half }
    }
}
