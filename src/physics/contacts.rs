//! The contacts that lie ahead in this tick, earliest first.

use std::{cmp::Ordering, collections::BinaryHeap};

use bevy::prelude::*;

use super::{
    Arena, Path, Side, SpawnOrder, TICK_END, Wall, aabb::sweep, census::Census, jam::Budget,
};

/// What [`find_contacts`](super::find_contacts) hands to the rest of a pass.
#[derive(Resource, Clone, Debug)]
pub struct Contacts {
    /// The contact that this pass deals with. There is none in the last pass, or between ticks.
    pub(super) current: Option<Contact>,
    pub(super) ahead: BinaryHeap<Contact>,
    /// Bodies that may have changed course in this pass.
    pub(super) disturbed: Vec<Entity>,
    /// The time that the passes have reached.
    pub(super) now: f64,
    /// The time up to which bodies have been swept.
    pub(super) horizon: f64,
    /// When the tick ends: earlier than usual only if its budget ran out.
    pub(super) end: f64,
    pub(super) census: Census,
    pub(super) budget: Budget,
}

impl Default for Contacts {
    fn default() -> Self {
        Self {
            current: None,
            ahead: default(),
            disturbed: default(),
            now: 0.0,
            horizon: 0.0,
            end: TICK_END,
            census: default(),
            budget: default(),
        }
    }
}

impl Contacts {
    pub(super) fn begin_tick(&mut self, census: Census) {
        self.budget.renew(census);
        (self.census, self.now, self.horizon, self.end) = (census, 0.0, 0.0, TICK_END);
    }

    /// Makes the earliest contact that still holds the current one, and says whether there was one.
    pub(super) fn take_next(&mut self, still_holds: impl Fn(&Contact) -> bool) -> bool {
        if self.budget.is_exhausted() {
            // Up to now everything is as it should be, so the tick can end here.
            (self.end, self.budget.inexact) = (self.now, true);
            self.ahead.clear();
        }
        self.current = std::iter::from_fn(|| self.ahead.pop()).find(still_holds);
        self.now = self.current.map_or(self.horizon, |contact| contact.time);
        self.current.is_some()
    }

    /// Moves the horizon on by a slice, unless it is already at the end of the tick.
    pub(super) fn look_further(&mut self) -> bool {
        self.horizon = (self.now + TICK_END / f64::from(self.census.slices())).min(self.end);
        self.now < self.end
    }

    /// Takes the result of one sweep, and keeps it if it falls before the horizon.
    pub(super) fn queue(&mut self, found: Option<Contact>) {
        self.budget.spend(1);
        if let Some(contact) = found.filter(|contact| contact.time < self.horizon) {
            self.budget.spend(Budget::CONTACT);
            self.ahead.push(contact);
        }
    }

    pub(super) fn mid_tick(&self) -> bool {
        self.current.is_some()
    }

    /// This pass's contact, if it is of this kind.
    pub(super) fn of_kind(&self, kind: Kind) -> Option<&Contact> {
        self.current.as_ref().filter(|contact| contact.kind == kind)
    }
}

/// A moment at which a body will touch something, unless either changes course first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// Seconds into the tick.
    pub time: f64,
    /// A body, and the body or wall that it meets.
    pub pair: [Entity; 2],
    pub kind: Kind,
    /// The side of the first body that touches.
    pub side: Side,
    /// Each one's [`Path::turns`](super::Path) when this was found.
    pub turns: [u32; 2],
    pub order: [SpawnOrder; 2],
}

impl Contact {
    /// When two bodies will meet, if they keep to their paths from `now` on.
    pub fn between(a: (Entity, &Path), b: (Entity, &Path), now: f64) -> Option<Self> {
        if !(a.1.pushable || b.1.pushable) || a.1.layers.0 & b.1.layers.0 == 0 {
            return None;
        }
        let ((entity, a), (other, b)) = if a.1.order < b.1.order { (a, b) } else { (b, a) };
        let reach = a.half.as_dvec2() + b.half.as_dvec2();
        let (wait, side) = sweep(a.at(now) - b.at(now), a.velocity() - b.velocity(), reach)?;
        Some(Self {
            time: now + wait,
            pair: [entity, other],
            kind: Kind::Bodies,
            side,
            turns: [a.turns, b.turns],
            order: [a.order, b.order],
        })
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
        let furthest = (arena.half().as_dvec2() - path.half.as_dvec2()).dot(outward.abs());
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
pub(super) enum Kind {
    Bodies,
    Wall,
    /// The bodies stop on the contact's axis until the next tick, with no impact.
    Jam,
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
