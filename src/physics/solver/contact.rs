//! Two things that will touch, and when.

use std::cmp::Ordering;

use bevy::prelude::*;

use super::{Path, sweep::sweep};
use crate::{
    physics::{Arena, Side, Wall},
    state::SpawnOrder,
};

/// A moment at which a body will touch something, unless either changes course first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// Seconds into the tick.
    pub time: f64,
    /// A body, and the body or wall that it meets.
    pub pair: [Entity; 2],
    pub kind: Kind,
    /// The side of the first body that touches.
    pub side: Side,
    /// Each one's `Path::turns` when this was found.
    pub turns: [u32; 2],
    pub order: [SpawnOrder; 2],
}

impl Contact {
    /// When two bodies will meet, if they keep to their paths from `now` on.
    pub fn between(a: (Entity, &Path), b: (Entity, &Path), now: f64) -> Option<Self> {
        if !a.1.shape.stops(b.1.shape) {
            return None;
        }
        let (a, b) = if a.1.order < b.1.order { (a, b) } else { (b, a) };
        let (offset, velocity, reach) = a.1.relative_to(b.1, now);
        let (wait, side) = sweep(offset, velocity, reach)?;
        Some(Self::of_pair(a, b, Kind::Bodies, side, now + wait))
    }

    pub fn of_pair(
        a: (Entity, &Path),
        b: (Entity, &Path),
        kind: Kind,
        side: Side,
        time: f64,
    ) -> Self {
        let (turns, order) = ([a.1.turns, b.1.turns], [a.1.order, b.1.order]);
        Self { time, pair: [a.0, b.0], kind, side, turns, order }
    }

    /// When a body will meet a wall. One that is already through it, and still going, meets it now.
    pub fn with_wall(
        (entity, path): (Entity, &Path),
        (wall, &Wall(side), &order): (Entity, &Wall, &SpawnOrder),
        arena: Arena,
        now: f64,
    ) -> Option<Self> {
        let outward = side.outward().as_dvec2();
        let speed = path.velocity().dot(outward);
        let furthest = (arena.half().as_dvec2() - path.shape.half.as_dvec2()).dot(outward.abs());
        let gap = furthest - path.at(now).dot(outward);
        (speed > 0.0).then(|| Self {
            time: now + gap.max(0.0) / speed,
            pair: [entity, wall],
            kind: Kind::Wall,
            side,
            turns: [path.turns, 0],
            order: [path.order, order],
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Bodies,
    Wall,
    /// The second comes into the first, which is a sensor.
    Entry,
    /// The bodies stop on the contact's axis until the next tick, with no impact.
    Jam,
    /// A block has turned round so as not to crush a body, and nothing is left to resolve.
    Crush,
}

/// A `BinaryHeap` gives its greatest first, so the earlier contact is the greater.
impl Ord for Contact {
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.total_cmp(&self.time).then_with(|| other.order.cmp(&self.order))
    }
}

impl PartialOrd for Contact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Contact {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Contact {}
