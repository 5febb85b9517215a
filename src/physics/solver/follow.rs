//! Taking in what a pass has done to its two bodies, so that the rest of the tick follows from that.

use bevy::prelude::*;

use super::{
    Contacts, Kind, Role,
    bodies::Bodies,
    contacts::Contact,
    force::Source,
    join,
    queries::{ContactBodies, Walls},
};
use crate::physics::{Axis, Velocity};

impl Contacts {
    /// Takes in what `collision`, `wall_bounce` and the responses have done to a contact's bodies.
    pub(super) fn follow(&mut self, contact: &Contact, named: &mut ContactBodies, walls: &Walls) {
        let (bodies, toi) = (&mut self.bodies, &contact.toi);
        let bounced = bounced_on(bodies, contact, named);
        let mut both_remain = true;
        for (slot, entity) in toi.pair().into_iter().zip(contact.pair) {
            if slot < bodies.walls {
                if !walls.contains(entity) {
                    bodies.solids[slot].role = Role::Ghost;
                    bodies.solids[slot].turns += 1;
                }
                continue;
            }
            let Ok((position, mut velocity, mut path, is_ghost)) = named.get_mut(entity) else {
                join::leave(bodies, slot);
                (bodies.turn(slot).role, both_remain) = (Role::Ghost, false);
                continue;
            };
            if contact.kind != Kind::Entry && bodies.solids[slot].is_pushable() {
                // Even one so heavy that its velocity shows no change has been hit.
                bodies.turn(bodies.leader(slot));
            }
            bodies.set_true_velocity(slot, velocity.0, bounced);
            if path.has_left(position.0) {
                path.position = position.as_dvec2();
                join::leave(bodies, slot);
                bodies.turn(slot).origin = path.position;
            }
            let is_sound = (position.0 + velocity.0).is_finite();
            if is_ghost && bodies.solids[slot].is_solid() || !is_sound {
                join::leave(bodies, slot);
                bodies.note(slot).forces = default();
                let ghost = bodies.turn(slot);
                (ghost.role, ghost.velocity, both_remain) = (Role::Ghost, velocity.0, false);
            }
            velocity.set_if_neq(Velocity(bodies.solids[slot].velocity));
            bodies.solids[slot].has_news = false;
        }

        if both_remain && contact.kind != Kind::Entry {
            let pair = toi.low_and_high();
            self.headroom.take(bodies, pair, toi.side.axis(), contact.closing);
            join::stick(bodies, pair);
        }
    }
}

/// The axis of a contact under a system's steady force, if no response or limit had a say in its bounce.
#[inline]
fn bounced_on(bodies: &Bodies, contact: &Contact, named: &ContactBodies) -> Option<Axis> {
    let (pair, side) = (contact.toi.pair(), contact.side);
    let is_steady = |slot| bodies.force(slot, side.axis()).source == Source::Steady;
    if contact.kind == Kind::Entry || !pair.into_iter().any(is_steady) {
        return None;
    }
    let speed =
        |entity| named.get(entity).map_or(0.0, |(_, velocity, ..)| velocity.dot(side.outward()));
    let parting = f64::from(speed(contact.pair[1]) - speed(contact.pair[0]));
    let expected = f64::from(bodies.restitution(pair)) * contact.closing;
    ((parting - expected).abs() <= contact.closing / 1024.0).then_some(side.axis())
}
