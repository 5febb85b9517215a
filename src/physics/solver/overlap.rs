//! A body that has been put inside another goes to the nearest free place, at its own velocity.

use bevy::math::DVec2;

use super::{
    bodies::Bodies,
    solid::{Slot, Solid},
};
use crate::physics::Side;

/// A body on top of this many that are on top of each other is left out of the tick, apart from
/// the walls. Otherwise the cost would go with the square of their number.
const MAX_DEEP: usize = 512;

/// How many bodies in a row it may be lifted over.
const MAX_HOPS: usize = 64;

/// How many rows or columns away it may be put.
const MAX_ROWS: usize = 32;

#[derive(Default)]
pub(super) struct Overlaps {
    /// What the body that is being swept is inside.
    found: Vec<Slot>,
    movers: Vec<Slot>,
    any_left_out: bool,
}

/// Whether two bodies that collide begin the tick inside each other.
#[inline(always)]
pub(super) fn is_inside(bodies: &Bodies, [a, b]: [Slot; 2]) -> bool {
    let (a, b) = (&bodies.solids[a], &bodies.solids[b]);
    a.is_inside(b, 0.0) && a.stops(b)
}

impl Overlaps {
    /// Takes note of what a body is inside, and says whether it can be in this tick.
    #[inline]
    pub fn admit(&mut self, bodies: &mut Bodies, slot: Slot, near: &[Slot]) -> bool {
        for &other in near {
            if bodies.swept.are_close(slot, other) && is_inside(bodies, [slot, other]) {
                self.found.push(other);
            }
        }
        if self.found.is_empty() {
            return true;
        }
        let heaped = self.found.iter().filter(|&&other| bodies.notes[other].is_overlapped).count();
        if heaped >= MAX_DEEP {
            self.found.clear();
            self.any_left_out = true;
            bodies.solids[slot].layers = 0;
            return false;
        }
        bodies.note(slot).is_overlapped = true;
        for other in self.found.drain(..) {
            // The lighter gives way, or else the newer.
            let yields = (bodies.inverse_mass(other), other) > (bodies.inverse_mass(slot), slot);
            self.movers.push(if yields { other } else { slot });
        }
        true
    }

    /// Moves the bodies out. Says whether none had to be left out of the tick.
    #[inline]
    pub fn part(mut self, bodies: &mut Bodies, tick: u64) -> bool {
        self.movers.sort_unstable();
        self.movers.dedup();
        for slot in self.movers {
            if let Some(place) = free_place(bodies, slot, tick) {
                let body = bodies.turn(slot);
                body.origin = place;
                let bounds = body.bounds(0.0, 0.0);
                bodies.swept.cover(slot, bounds, Default::default());
            }
        }
        !self.any_left_out
    }
}

/// The nearest in a straight line or, if those are all full, one in a row or column further off.
fn free_place(bodies: &Bodies, slot: Slot, tick: u64) -> Option<DVec2> {
    let body = bodies.solids[slot];
    let nearest = |from: Solid, sides: &[Side]| {
        let places = sides.iter().filter_map(|&side| way_out(bodies, slot, from, side));
        places.min_by(|a, b| {
            a.distance_squared(body.origin).total_cmp(&b.distance_squared(body.origin))
        })
    };
    nearest(body, &Side::ALL).or_else(|| {
        // Each body of a heap tries a different one, and another in each tick until one has room.
        let attempt = (slot as u64).wrapping_add(tick) as usize % (4 * MAX_ROWS);
        let (first, side) = (attempt / 4 + 1, Side::ALL[attempt % 4]);
        let step = (side.outward() * body.half * 2.0).as_dvec2();
        let mut starts = [first, first.div_ceil(2), first.div_ceil(4), 1]
            .into_iter()
            .map(|steps| Solid { origin: body.origin + step * steps as f64, ..body });
        let start = starts.find(|start| !is_through_a_wall(bodies, start, side))?;
        let across = Side::ALL.into_iter().filter(|other| other.axis() != side.axis());
        nearest(start, &across.collect::<Vec<_>>())
    })
}

fn is_through_a_wall(bodies: &Bodies, body: &Solid, side: Side) -> bool {
    let mut walls =
        bodies.walls().filter(|&(_, own)| own == side).map(|(wall, _)| &bodies.solids[wall]);
    walls.any(|wall| -body.gap_to(wall, side, 0.0) > body.skin(wall)[side.axis() as usize])
}

/// The first place towards a side at which a body would be inside nothing, if there is one.
fn way_out(bodies: &Bodies, slot: Slot, mut body: Solid, side: Side) -> Option<DVec2> {
    let outward = side.outward().as_dvec2();
    for _ in 0..MAX_HOPS {
        let mut hop = 0.0;
        bodies.swept.search(body.bounds(0.0, 0.0), |other_slot| {
            let other = &bodies.solids[other_slot];
            if other_slot != slot && body.stops(other) && body.is_inside(other, 0.0) {
                let past = other.origin - body.origin + body.reach(other) * outward;
                hop = past.dot(outward).max(hop);
            }
        });
        if hop == 0.0 {
            return Some(body.origin);
        }
        body.origin += outward * hop;
        if is_through_a_wall(bodies, &body, side) {
            return None;
        }
    }
    None
}
