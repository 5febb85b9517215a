//! Bodies that meet with a restitution of 0 stick together.
//!
//! They stay separate entities, with their own boxes and masses. What they share is a velocity. Each
//! tick works the groups out again from which of them still touch, so any edit is followed.

use super::{bodies::Bodies, solid::Slot};
use crate::physics::Axis;

/// Joins the two bodies of an impact, if they are the kind that stick.
#[inline]
pub(super) fn stick(bodies: &mut Bodies, pair: [Slot; 2]) {
    let sticks = |slot: Slot| bodies.solids[slot].is_pushable() && bodies.solids[slot].joins;
    if bodies.restitution(pair) == 0.0 && pair.into_iter().all(sticks) {
        for slot in pair {
            Axis::BOTH.into_iter().for_each(|axis| bodies.free(slot, axis));
        }
        link(bodies, pair);
        move_as_one(bodies, bodies.leader(pair[0]));
    }
}

/// Joins again the close pairs that were in one group as the last tick ended, and still touch. A force
/// on one member then moves them all.
pub(super) fn regroup(bodies: &mut Bodies, close: &[[Slot; 2]]) {
    if !bodies.has_groups {
        return;
    }
    let label = |slot| bodies.notes(slot).label;
    let were_joined = |&[a, b]: &[Slot; 2]| label(a).is_some() && label(a) == label(b);
    let mut links: Vec<_> = close.iter().copied().filter(were_joined).collect();
    links.sort_unstable();
    for &[a, b] in &links {
        let (one, other) = (&bodies.solids[a], &bodies.solids[b]);
        if one.stops(other) && one.depth(other, 0.0).cmpge(-2.0 * one.skin(other)).all() {
            link(bodies, [a, b]);
        }
    }
    let mut leaders: Vec<Slot> = links.iter().map(|&[a, _]| bodies.leader(a)).collect();
    // Most are repeats in a row, which need not be sorted.
    leaders.dedup();
    leaders.sort_unstable();
    leaders.dedup();
    leaders.into_iter().for_each(|leader| move_as_one(bodies, leader));
}

/// Takes a body out of its group. Whether the rest still hold together is found in the next tick.
pub(super) fn leave(bodies: &mut Bodies, slot: Slot) {
    let rest: Vec<Slot> = bodies.members(slot).skip(1).collect();
    let (Some(&leader), Some(&last)) = (rest.first(), rest.last()) else { return };
    let forces = bodies.shared(slot).forces;
    let mass = rest.iter().map(|&member| f64::from(bodies.solids[member].mass)).sum();
    rest.into_iter().for_each(|member| bodies.note(member).leader = leader as u32);
    bodies.note(last).next = leader as u32;
    let notes = bodies.note(leader);
    (notes.mass, notes.forces) = (mass, forces);
    let own = bodies.note(slot);
    (own.leader, own.next, own.mass, own.forces) = (slot as u32, slot as u32, 0.0, forces);
}

/// Makes two rings into one. The heavier group's leader leads them all.
fn link(bodies: &mut Bodies, pair: [Slot; 2]) {
    let [a, b] = pair.map(|slot| bodies.leader(slot));
    if a == b {
        return;
    }
    let [leader, other] = if bodies.mass(a) >= bodies.mass(b) { [a, b] } else { [b, a] };
    let (own, added) = (bodies.mass(leader), bodies.mass(other));
    let mut next = Some(other);
    while let Some(member) = next {
        next = bodies.member_after(member, other);
        bodies.note(member).leader = leader as u32;
    }

    let joining = bodies.notes[other];
    let (notes, share) = (bodies.note(leader), (added / (own + added)) as f32);
    notes.mass = own + added;
    notes.forces.iter_mut().zip(joining.forces).for_each(|(own, other)| own.join(other, share));
    bodies.notes[other].next = std::mem::replace(&mut notes.next, joining.next);
}

/// Gives the members the velocity of their centre of mass.
fn move_as_one(bodies: &mut Bodies, leader: Slot) {
    let members = bodies.members(leader).map(|member| &bodies.solids[member]);
    let momentum: bevy::math::DVec2 =
        members.map(|member| member.velocity.as_dvec2() * f64::from(member.mass)).sum();
    bodies.set_velocity(leader, (momentum / bodies.mass(leader)).as_vec2());
}
