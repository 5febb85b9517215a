//! Settling a lasting contact: the bodies that it presses together share one speed on its axis.
//!
//! A pool starts with the contact's two bodies, and has the speed of its centre of mass. It takes in
//! every touching body that it would run into, or that would run into it, until there is none. What
//! cannot be pushed only sets a limit to its speed. That keeps momentum and never adds energy. Nothing
//! is remembered for the next tick, so a pile falls from rest when its floor goes.

use std::collections::BinaryHeap;

use super::{
    bodies::Bodies,
    lasting::{Lasting, Load, MANY_RATTLES, is_resting},
    queue::Meeting,
    solid::Slot,
};
use crate::physics::Axis;

/// Indexes the two ends of a pool on its axis.
const LOW: usize = 0;
const HIGH: usize = 1;

/// Only its lists outlive one contact, to save making them again.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool {
    number: u32,
    leaders: Vec<Slot>,
    /// What touches it at each end, the most pressing first.
    neighbours: [BinaryHeap<Neighbour>; 2],
    mass: f64,
    momentum: f64,
    /// The part of that which is from this tick's forces.
    pushed: f64,
    /// At each end, the speed that it cannot go beyond, and what it is that stops it.
    limits: [Option<(f32, Slot)>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Neighbour {
    /// Its speed towards the pool, as a whole number in the same order.
    urge: i32,
    /// Of equals, the one found last. So a pool goes straight down to the floor, and stops there.
    found_at: u32,
    slot: u32,
    /// The member that it touches.
    against: u32,
}

impl Pool {
    pub fn settle(&mut self, bodies: &mut Bodies, meeting: &Meeting, why: Lasting) {
        let ([low, high], axis) = (meeting.low_and_high(), meeting.side.axis());
        self.number = self.number.wrapping_add(1).max(1);
        self.leaders.clear();
        self.neighbours.iter_mut().for_each(BinaryHeap::clear);
        (self.mass, self.momentum, self.pushed, self.limits) = Default::default();

        self.take_in(bodies, axis, LOW, low, high);
        self.take_in(bodies, axis, HIGH, high, low);
        loop {
            if let [Some(floor), Some(ceiling)] = self.limits
                && floor.0 > ceiling.0
            {
                // A moving block turns round before it crushes anything. The rest is then found again.
                let advancing = [(floor.0 > 0.0, floor.1), (ceiling.0 < 0.0, ceiling.1)];
                advancing.iter().filter(|it| it.0).for_each(|it| turn_block(bodies, it.1, axis));
                bodies.turn(meeting.pair()[0]);
                return;
            }
            let Some((end, neighbour)) = self.most_pressing(bodies, axis) else { break };
            let (slot, against) = (neighbour.slot as Slot, neighbour.against as Slot);
            if bodies.shared(slot).pool != self.number
                && (why == Lasting::Collapsed || self.rests_on(bodies, axis, end, slot, against))
            {
                self.take_in(bodies, axis, end, slot, against);
            }
        }

        let (speed, push) = (self.speed(), self.push() as f32);
        for &leader in &self.leaders {
            bodies.set_speed(leader, axis, speed);
            bodies.note(leader).push[axis as usize] = push;
        }
    }

    fn speed(&self) -> f32 {
        let [floor, ceiling] = self.limits.map(|limit| limit.map(|(speed, _)| speed));
        let own = (self.momentum / self.mass) as f32;
        own.max(floor.unwrap_or(own)).min(ceiling.unwrap_or(f32::INFINITY))
    }

    /// Forces do nothing to a pool that is held.
    fn push(&self) -> f64 {
        let is_held = self.limits.iter().flatten().any(|&(speed, _)| speed == self.speed());
        if is_held { 0.0 } else { self.pushed / self.mass }
    }

    /// The neighbour that is closing on the pool fastest, if any is, and its end.
    fn most_pressing(&mut self, bodies: &Bodies, axis: Axis) -> Option<(usize, Neighbour)> {
        let speed = f64::from(self.speed());
        let [low, high] = [(LOW, 1.0), (HIGH, -1.0)].map(|(end, sign)| {
            let first = self.neighbours[end].peek();
            first.map_or(0.0, |it| sign * (bodies.solids[it.slot as Slot].speed(axis) - speed))
        });
        let end = if low >= high { LOW } else { HIGH };
        if low.max(high) > 0.0 { Some((end, self.neighbours[end].pop()?)) } else { None }
    }

    /// A neighbour that comes faster than this is an impact, and is left to be one.
    fn rests_on(&self, bodies: &Bodies, axis: Axis, end: usize, slot: Slot, against: Slot) -> bool {
        let own = Load {
            speed: self.speed().into(),
            push: self.push(),
            ..Load::of(bodies, against, axis)
        };
        let (other, restitution) =
            (Load::of(bodies, slot, axis), bodies.restitution([slot, against]));
        let [low, high] = if end == LOW { [other, own] } else { [own, other] };
        is_resting(low, high, restitution)
    }

    fn take_in(&mut self, bodies: &mut Bodies, axis: Axis, end: usize, slot: Slot, against: Slot) {
        let (leader, load) = (bodies.leader(slot), Load::of(bodies, slot, axis));
        let (speed, sign) = (load.speed as f32, if end == LOW { -1.0 } else { 1.0 });
        let [outward, inward] = [sign, -sign].map(|sign| axis.towards(sign) as usize);

        // What is known to stand on something solid is as good as solid, which saves going down to it.
        let is_braced = |bodies: &Bodies, slot: Slot, side: usize| match &bodies.solids[slot] {
            solid if solid.is_pushable() => bodies.shared(slot).is_braced[side],
            solid => solid.speed(axis) == 0.0,
        };
        if is_braced(bodies, against, inward) {
            bodies.note(leader).is_braced[inward] = true;
        }
        let is_backed = is_braced(bodies, slot, outward);
        if is_backed {
            bodies.note(bodies.leader(against)).is_braced[outward] = true;
        }
        if !bodies.solids[slot].is_pushable() || is_backed && speed == 0.0 {
            if self.limits[end].is_none_or(|(limit, _)| (speed - limit) * sign as f32 <= 0.0) {
                self.limits[end] = Some((speed, slot));
            }
            return;
        }

        let mass = bodies.mass(leader);
        self.mass += mass;
        self.momentum += mass * load.speed;
        self.pushed += mass * load.push;
        self.leaders.push(leader);
        bodies.note(leader).pool = self.number;
        for member in bodies.members(leader) {
            bodies.touching(member, axis, |other, side| {
                if bodies.shared(other).pool == self.number {
                    return;
                }
                let end = if side == axis.towards(1.0) { HIGH } else { LOW };
                let bits =
                    (0.0 - bodies.solids[other].velocity.dot(side.outward())).to_bits() as i32;
                self.neighbours[end].push(Neighbour {
                    urge: if bits < 0 { bits ^ i32::MAX } else { bits },
                    found_at: self.leaders.len() as u32,
                    slot: other as u32,
                    against: member as u32,
                });
            });
        }
    }
}

/// Turns an unpushable block round, or stops one that has no room either way.
fn turn_block(bodies: &mut Bodies, slot: Slot, axis: Axis) {
    let speed = if is_stuck(bodies, slot, axis) { 0.0 } else { -bodies.solids[slot].speed(axis) };
    bodies.set_speed(slot, axis, speed as f32);
}

/// Notes that an unpushable block is turning, and says whether it keeps doing so on the spot.
pub(super) fn is_stuck(bodies: &mut Bodies, slot: Slot, axis: Axis) -> bool {
    let block = bodies.solids[slot];
    let travel = block.speed(axis).abs() * (bodies.now - block.since);
    let rattle = &mut bodies.note(slot).rattles[axis as usize];
    rattle.count += u32::from(travel <= block.skin(&block)[axis as usize]);
    rattle.count >= MANY_RATTLES
}
