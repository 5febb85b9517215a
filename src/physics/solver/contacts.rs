//! What `find_contacts` hands to the rest of a tick.

use bevy::{math::DVec2, prelude::*};

use super::{
    bodies::Bodies,
    gain::Headroom,
    pool::Pool,
    queries::MovingItem,
    queue::TimeOfImpact,
    slot_map::SlotMap,
    solid::{Slot, TICK_END},
    timeline::Timeline,
};
use crate::physics::{Gravity, Side, SpeedLimit};

/// The contact that a pass deals with, and the solver's working for the rest of the tick.
#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque, Resource)]
pub struct Contacts {
    pub(super) current: Option<Contact>,
    /// How many seconds of this tick have been swept: all of them, or between ticks none.
    pub(super) swept_until: f64,
    pub(super) is_exact: bool,
    /// As they were when it began.
    pub(super) gravity: Gravity,
    pub(super) limit: SpeedLimit,
    pub(super) slot_map: SlotMap,
    pub(super) bodies: Bodies,
    pub(super) timeline: Timeline,
    pub(super) pool: Pool,
    pub(super) headroom: Headroom,
}

/// Two things that touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub kind: Kind,
    pub pair: [Entity; 2],
    /// The side of the first that touches.
    pub side: Side,
    /// Of each, with all that is joined to it. It is 0 for what cannot be pushed.
    pub inverse_masses: [f64; 2],
    /// The most that the speed limit leaves room for.
    pub max_restitution: f64,
    pub(super) toi: TimeOfImpact,
    pub(super) closing: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Bodies,
    /// The second is a wall.
    Wall,
    /// The second comes into the first, which is a sensor.
    Entry,
}

impl Contacts {
    /// A restore may also have changed the order of the entities.
    pub(super) fn abandon_tick(&mut self) {
        self.slot_map.forget();
        (self.current, self.swept_until) = (None, 0.0);
    }

    pub(crate) fn current(&self) -> Option<&Contact> {
        self.current.as_ref()
    }

    /// The seconds from the start of the tick to this pass's contact.
    pub(crate) fn time(&self) -> f64 {
        self.bodies.now
    }

    /// This pass's contact, if it is of this kind.
    pub(crate) fn of_kind(&self, kind: Kind) -> Option<&Contact> {
        self.current().filter(|contact| contact.kind == kind)
    }

    /// Where a body is in this tick's sweep.
    #[inline(always)]
    fn slot(&self, entity: Entity) -> Option<Slot> {
        self.slot_map.slot(entity).filter(|_| self.swept_until > 0.0)
    }

    /// A body's straight run up to the current contact or, with none, to the end of the tick. It is
    /// `None` if the body stays where it is.
    #[inline(always)]
    pub(crate) fn segment(&self, body: &MovingItem) -> Option<Segment> {
        let Some(slot) = self.slot(body.entity) else {
            // The sweep has not seen it, so it sets out from where the sweep ends. One that a response has
            // spawned therefore waits for the next tick.
            let (position, dt) = (body.path.exact(body.position.0), TICK_END - self.swept_until);
            return (dt > 0.0).then(|| Segment {
                position,
                velocity: body.velocity.as_dvec2(),
                dt,
            });
        };
        let solid = &self.bodies.solids[slot];
        let until = if self.current.is_some() { self.bodies.now } else { TICK_END };
        // A body that has been put somewhere else meanwhile has arrived already.
        let goes =
            (self.current.is_some() || solid.has_moved()) && !body.path.has_left(body.position.0);
        goes.then(|| Segment {
            position: solid.origin,
            velocity: solid.velocity.as_dvec2(),
            dt: until - solid.since,
        })
    }

    /// Gives a body that is at the end of the tick its last velocity, and its notes for the next tick.
    #[inline(always)]
    pub(crate) fn finish(&mut self, body: &mut MovingItem) {
        let Some(slot) = self.slot(body.entity) else { return };
        let (Self { bodies, slot_map, .. }, MovingItem { position, velocity, path, .. }) =
            (self, body);
        let solid = &bodies.solids[slot];
        path.unforced = None;
        if !solid.has_news && !solid.has_notes {
            return;
        }
        let is_on_course = !solid.has_moved() || !path.has_left(position.0);
        if is_on_course && solid.has_news {
            velocity.0 = solid.velocity;
        }
        if solid.has_notes {
            path.group =
                bodies.member_after(slot, slot).map(|_| slot_map.order(bodies.leader(slot)));
            let rest_of_kick = bodies.leave_forces(slot, path);
            if is_on_course && rest_of_kick != Vec2::ZERO {
                velocity.0 = path.add(velocity.0, rest_of_kick);
            }
        }
    }

    pub(crate) fn end_tick(&mut self) {
        self.swept_until = 0.0;
    }
}

/// A stretch of a body's path with no turn in it.
pub(crate) struct Segment {
    /// Where it starts.
    pub position: DVec2,
    pub velocity: DVec2,
    /// How long it lasts, in seconds.
    pub dt: f64,
}
