//! What `find_contacts` hands to the rest of a tick.

use bevy::{math::DVec2, prelude::*};

use super::{
    Path,
    bodies::Bodies,
    gain::Headroom,
    pool::Pool,
    queue::Meeting,
    roster::Roster,
    solid::{Slot, TICK_END},
    timeline::Timeline,
};
use crate::physics::{Gravity, Position, Side, SpeedLimit, Velocity};

/// The contact that a pass deals with, and the solver's working for the rest of the tick.
#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque, Resource)]
pub struct Contacts {
    pub(super) current: Option<Contact>,
    /// Whether a tick has been swept and not yet finished.
    pub(super) is_swept: bool,
    pub(super) is_exact: bool,
    /// As they were when it began.
    pub(super) gravity: Gravity,
    pub(super) limit: SpeedLimit,
    pub(super) roster: Roster,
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
    pub most_restitution: f64,
    pub(super) meeting: Meeting,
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
        self.roster.forget();
        (self.current, self.is_swept) = (None, false);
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

    /// Calls `travel` with the exact position, the velocity and the seconds to go, for the bodies of
    /// the current contact or, if there is none, for every body. That ends the tick.
    pub(crate) fn for_each_leg(
        &mut self,
        movers: &mut Query<(Entity, &mut Position, &mut Velocity, &mut Path)>,
        travel: impl Fn(&mut DVec2, DVec2, f64),
    ) {
        let Self { bodies, roster, .. } = self;
        // A body that has been put somewhere else meanwhile has arrived already.
        let go = |bodies: &Bodies,
                  slot: Slot,
                  until: f64,
                  position: &mut Mut<Position>,
                  path: &mut Path| {
            let (solid, is_on_course) = (&bodies.solids[slot], !path.has_left(position.0));
            if is_on_course {
                path.position = solid.origin;
                travel(&mut path.position, solid.velocity.as_dvec2(), until - solid.since);
                position.set_if_neq(Position(path.position.as_vec2()));
            }
            is_on_course
        };

        if let Some(contact) = &self.current {
            for (slot, entity) in contact.meeting.pair().into_iter().zip(contact.pair) {
                if let Ok((_, mut position, _, mut path)) = movers.get_mut(entity) {
                    go(bodies, slot, bodies.now, &mut position, &mut path);
                }
            }
        } else if std::mem::take(&mut self.is_swept) {
            movers.iter_mut().fold(
                (),
                #[inline(always)]
                |(), (entity, mut position, mut velocity, mut path)| {
                    // One that a response has spawned waits for the next tick.
                    let Some(slot) = roster.slot(entity) else { return };
                    let solid = &bodies.solids[slot];
                    let has_moved = solid.turns > 0 || solid.velocity != Vec2::ZERO;
                    let is_on_course =
                        !has_moved || go(bodies, slot, TICK_END, &mut position, &mut path);
                    if is_on_course && solid.has_news {
                        velocity.0 = solid.velocity;
                    }
                    path.unforced = None;
                    if !solid.has_notes {
                        return;
                    }
                    path.group =
                        bodies.member_after(slot, slot).map(|_| roster.order(bodies.leader(slot)));
                    let rest_of_kick = bodies.leave_forces(slot, &mut path);
                    if is_on_course && rest_of_kick != Vec2::ZERO {
                        velocity.0 = path.add(velocity.0, rest_of_kick);
                    }
                },
            );
        } else {
            // Nothing has been swept, as when a test runs `movement` alone.
            for (_, mut position, velocity, mut path) in movers {
                path.position = path.exact(position.0);
                travel(&mut path.position, velocity.as_dvec2(), TICK_END);
                position.set_if_neq(Position(path.position.as_vec2()));
            }
        }
    }
}
