//! The contacts that lie ahead in this tick, earliest first.

use std::{cmp::Ordering, collections::BinaryHeap};

use bevy::prelude::*;

use super::{Arena, Path, Side, SpawnOrder, TICK_END, Wall, aabb::sweep, jam::Budget};

/// What [`find_contacts`](super::find_contacts) hands to the rest of a pass.
#[derive(Resource, Clone, Debug)]
pub struct Contacts {
    /// The contact that this pass deals with. There is none in the last pass, or between ticks.
    pub(super) current: Option<Contact>,
    pub(super) ahead: BinaryHeap<Contact>,
    /// Bodies that may have changed course in this pass.
    pub(super) disturbed: Vec<Entity>,
    /// When the tick ends: earlier than usual only if its budget ran out.
    pub(super) end: f64,
    pub(super) budget: Budget,
}

impl Default for Contacts {
    fn default() -> Self {
        Self {
            current: None,
            ahead: default(),
            disturbed: default(),
            end: TICK_END,
            budget: default(),
        }
    }
}

impl Contacts {
    /// The body and the other body or wall that meet in this pass.
    pub fn pair(&self) -> Option<[Entity; 2]> {
        self.current.map(|contact| contact.pair)
    }

    pub(super) fn begin_tick(&mut self, bodies: usize) {
        self.budget.renew(bodies);
        self.end = TICK_END;
    }

    /// Gives up on the rest of the tick. Up to `now`, everything is as it should be.
    pub(super) fn cut_short(&mut self, now: f64) {
        self.budget.inexact = true;
        self.end = now;
        self.ahead.clear();
    }

    /// Takes the result of one sweep, and keeps it if it falls within this tick.
    pub(super) fn queue(&mut self, found: Option<Contact>) {
        self.budget.spend(1);
        if let Some(contact) = found.filter(|contact| contact.time < TICK_END) {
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
