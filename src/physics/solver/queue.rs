//! The contacts that lie ahead in this tick, earliest first.

use std::collections::BinaryHeap;

use bevy::{math::DVec2, prelude::*};

use super::{BroadPhase, Contact, Kind, Path, crowd::Crowd, jam::Budget};
use crate::{
    physics::{Position, Velocity},
    state::TICKS_PER_SECOND,
};

/// The time within a tick at which it ends. Contacts are timed in `f64` seconds from its start.
const TICK_END: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// What [`find_contacts`](super::find_contacts) hands to the rest of a tick.
#[derive(Resource, Reflect, Clone, Debug, Default)]
#[reflect(opaque, Resource, Debug)]
pub struct Contacts {
    /// The contact that this pass deals with.
    pub(super) current: Option<Contact>,
    pub(super) queue: Queue,
    /// Bodies that may have changed course in this pass.
    pub(super) disturbed: Vec<Entity>,
    /// When the tick ends, which is earlier than usual only if its budget ran out. Between ticks
    /// there is none.
    end: Option<f64>,
    pub(super) swept: BroadPhase,
    pub(super) crowd: Crowd,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    ahead: BinaryHeap<Contact>,
    /// The time that the passes have reached.
    pub now: f64,
    /// The time up to which bodies have been swept.
    pub horizon: f64,
    pub budget: Budget,
}

impl Queue {
    /// Takes the result of one sweep, and keeps it if it falls before the horizon.
    pub fn offer(&mut self, found: Option<Contact>) {
        self.budget.spend(1);
        if let Some(contact) = found.filter(|contact| contact.time < self.horizon) {
            self.budget.spend(Budget::CONTACT);
            self.ahead.push(contact);
        }
    }
}

impl Contacts {
    pub(super) fn begin_tick(&mut self, crowd: Crowd, jammed: bool) {
        (self.crowd, self.queue.budget) = (crowd, Budget::new(crowd, jammed));
        (self.queue.now, self.queue.horizon, self.end) = (0.0, 0.0, Some(TICK_END));
    }

    pub(super) fn abandon_tick(&mut self) {
        (self.current, self.end) = (None, None);
        self.queue.ahead.clear();
        self.disturbed.clear();
    }

    /// Makes the earliest contact that still holds the current one, and says whether there was one.
    pub(super) fn take_next(&mut self, still_holds: impl Fn(&Contact) -> bool) -> bool {
        if self.queue.budget.is_exhausted() {
            // Up to now everything is as it should be, so the tick can end here.
            (self.end, self.queue.horizon, self.queue.budget.inexact) =
                (Some(self.queue.now), self.queue.now, true);
            self.queue.ahead.clear();
        }
        self.current = std::iter::from_fn(|| self.queue.ahead.pop()).find(still_holds);
        self.queue.now = self.current.map_or(self.queue.horizon, |contact| contact.time);
        self.current.is_some()
    }

    /// Moves the horizon on by a slice, unless it is already at the end of the tick.
    pub(super) fn look_further(&mut self) -> bool {
        let end = self.end.unwrap_or(TICK_END);
        self.queue.horizon = (self.queue.now + TICK_END / f64::from(self.crowd.slices)).min(end);
        self.queue.now < end
    }

    pub(crate) fn current(&self) -> Option<&Contact> {
        self.current.as_ref()
    }

    /// This pass's contact, if it is of this kind.
    pub(crate) fn of_kind(&self, kind: Kind) -> Option<&Contact> {
        self.current().filter(|contact| contact.kind == kind)
    }

    /// Calls `travel` with the exact position, the velocity and the seconds to go, for the bodies of
    /// the current contact or, if there is none, for every body. That ends the tick.
    pub(crate) fn for_each_leg(
        &mut self,
        bodies: &mut Query<(&mut Position, &mut Path, &Velocity)>,
        travel: impl Fn(&mut DVec2, DVec2, f64),
    ) {
        let go = |mut position: Mut<Position>, path: &mut Path, until: f64| {
            let (velocity, seconds) = (path.velocity(), path.leg(position.0, until));
            travel(&mut path.origin, velocity, seconds);
            position.set_if_neq(Position(path.origin.as_vec2()));
        };
        if let Some(contact) = &self.current {
            let mut pair = bodies.iter_many_mut(contact.pair);
            while let Some((position, mut path, _)) = pair.fetch_next() {
                go(position, &mut path, contact.time);
            }
        } else if let Some(end) = self.end.take() {
            bodies.iter_mut().for_each(|(position, mut path, _)| go(position, &mut path, end));
        } else {
            // Nothing has been swept, as when a test runs `movement` alone.
            for (position, mut path, velocity) in bodies {
                path.start(position.0, velocity.0, default(), default());
                go(position, &mut path, TICK_END);
            }
        }
    }
}
