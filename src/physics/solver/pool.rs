//! Settling a lasting contact: the bodies that it presses together share one speed on its axis.
//!
//! A pool starts with the contact's two bodies, and has the speed of its centre of mass. It takes in
//! every touching body that it would run into, or that would run into it, until there is none. What
//! cannot be pushed only sets a limit to its speed. That keeps momentum. No pool is remembered for the
//! next tick, so a pile falls from rest when its floor goes.

use std::collections::BinaryHeap;

use super::{
    bodies::Bodies,
    force::{Force, Source},
    lasting::{Lasting, Load, MANY_RATTLES, ROUNDING, is_gentle, is_resting},
    queue::TimeOfImpact,
    solid::{Slot, TICK_END},
};
use crate::physics::Axis;

/// Indexes the two ends of a pool on its axis.
const LOW: usize = 0;
const HIGH: usize = 1;

/// Only its lists outlive one contact, to save making them again.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool {
    number: u32,
    members: Vec<Member>,
    /// What touches it at each end, the most pressing first.
    neighbours: [BinaryHeap<Neighbour>; 2],
    mass: f64,
    /// The sums over its members of the mass times the swept speed, and times each of these parts of
    /// a [`Force`].
    momentum: f64,
    push: f64,
    lead: f64,
    skew: f64,
    /// At each end, the speed that it cannot go beyond, and what it is that stops it.
    limits: [Option<(f32, Slot)>; 2],
}

/// A body or a joined group, as it would go on if it were free.
#[derive(Clone, Copy, Debug)]
struct Member {
    leader: Slot,
    mass: f64,
    speed: f32,
    force: Force,
    /// The contact that brought it in takes no energy.
    is_elastic: bool,
}

impl Member {
    /// For each unit of its mass, the kinetic and potential energy with which it would end the tick,
    /// as seen from something that goes at a speed.
    fn energy(&self, seen_at: f64, gone: f32) -> f64 {
        let (speed, pull) = (f64::from(self.speed) - seen_at, f64::from(self.force.steady()));
        let at_the_end = speed + pull / 2.0 + f64::from(self.force.skew);
        at_the_end * at_the_end / 2.0 - pull * speed * f64::from(1.0 - gone)
    }

    /// As much of such an energy as may be only rounding.
    fn rounding(&self) -> f64 {
        let kick = f64::from(self.force.kick.abs());
        let error = ROUNDING * (f64::from(self.speed.abs()) + kick);
        error * (error + kick)
    }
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
    /// Returns the energy that is lost.
    pub fn settle(&mut self, bodies: &mut Bodies, toi: &TimeOfImpact, why: Lasting) -> f64 {
        let ([low, high], axis) = (toi.low_and_high(), toi.side.axis());
        self.empty();
        self.take_in(bodies, axis, LOW, [low, high], why);
        self.take_in(bodies, axis, HIGH, [high, low], why);
        loop {
            if let [Some(floor), Some(ceiling)] = self.limits
                && floor.0 > ceiling.0
            {
                // A moving block turns round before it crushes anything. The rest is then found again.
                let advancing = [(floor.0 > 0.0, floor.1), (ceiling.0 < 0.0, ceiling.1)];
                advancing
                    .iter()
                    .filter(|block| block.0)
                    .for_each(|block| turn_block(bodies, block.1, axis));
                bodies.turn(toi.pair()[0]);
                return 0.0;
            }
            let Some((end, neighbour)) = self.most_pressing(bodies, axis) else { break };
            let (slot, against) = (neighbour.slot as Slot, neighbour.against as Slot);
            if bodies.shared(slot).pool != self.number
                && (why == Lasting::Collapsed
                    || self.rests_on(bodies, axis, end, [slot, against], why))
            {
                self.take_in(bodies, axis, end, [slot, against], why);
            }
        }

        let lost = if self.is_held() { self.hold(bodies, axis) } else { self.share(bodies, axis) };
        // What stops a sudden kick takes only the energy that the kick would have given.
        let is_sudden = |member: &Member| member.force.source == Source::Sudden;
        if why == Lasting::Resting && self.members.iter().any(is_sudden) { 0.0 } else { lost }
    }

    /// Stops two bodies on an axis, whatever else touches them. Returns the energy that is lost.
    pub fn stop(&mut self, bodies: &mut Bodies, pair: [Slot; 2], axis: Axis) -> f64 {
        self.empty();
        self.limits = [Some((0.0, pair[0])); 2];
        for slot in pair {
            if bodies.solids[slot].is_pushable() {
                self.add(bodies, slot, axis, false);
            } else {
                bodies.set_speed(slot, axis, 0.0);
            }
        }
        self.hold(bodies, axis)
    }

    fn empty(&mut self) {
        self.number = self.number.wrapping_add(1).max(1);
        self.members.clear();
        self.neighbours.iter_mut().for_each(BinaryHeap::clear);
        (self.mass, self.momentum, self.push, self.lead, self.skew, self.limits) =
            Default::default();
    }

    /// Brings each member to rest on what limits the pool. Returns the energy that is lost.
    fn hold(&self, bodies: &mut Bodies, axis: Axis) -> f64 {
        let (speed, mut lost) = (self.speed(), 0.0);
        // A body that was put on its support has not been dropped, though rounding left a gap.
        let from_origin = |member: &Member| bodies.solids[member.leader].furthest()[axis as usize];
        let gap = ROUNDING * self.members.iter().map(from_origin).fold(0.0, f64::max);
        for member in &self.members {
            let drop = if member.force.is_undisturbed { gap / TICK_END } else { 0.0 };
            let rounding = member.rounding() + drop * f64::from(member.force.kick.abs());
            let mut force = Force { is_held: true, push: 0.0, skew: 0.0, ..member.force };
            match member.energy(speed.into(), bodies.gone()) {
                energy if energy <= rounding => {}
                energy if member.is_elastic => force.new_tremor += energy as f32,
                energy => lost += member.mass * energy,
            }
            *bodies.force_mut(member.leader, axis) = force;
            bodies.set_speed(member.leader, axis, speed);
        }
        lost
    }

    /// Gives each member the speed of their centre of mass. Returns the energy that is lost.
    fn share(&self, bodies: &mut Bodies, axis: Axis) -> f64 {
        let (push, skew) = (self.mean(self.push) as f32, self.mean(self.skew) as f32);
        let (mut lost, mut rounding) = (0.0, 0.0);
        for member in &self.members {
            let pooled =
                Member { speed: 0.0, force: Force { push, skew, ..member.force }, ..*member };
            let before = member.energy(self.mean(self.momentum), bodies.gone());
            lost += member.mass * (before - pooled.energy(0.0, bodies.gone()));
            rounding += member.mass * member.rounding();
            *bodies.force_mut(member.leader, axis) = pooled.force;
            bodies.set_speed(member.leader, axis, self.speed());
        }
        if lost.abs() <= rounding {
            return 0.0;
        }
        if lost > 0.0 && !self.members.iter().all(|member| member.is_elastic) {
            return lost;
        }
        for member in &self.members {
            bodies.force_mut(member.leader, axis).new_tremor += self.mean(lost) as f32;
        }
        0.0
    }

    fn mean(&self, sum: f64) -> f64 {
        sum / self.mass
    }

    fn speed(&self) -> f32 {
        let [floor, ceiling] = self.limits.map(|limit| limit.map(|(speed, _)| speed));
        let own = (self.momentum / self.mass) as f32;
        own.max(floor.unwrap_or(own)).min(ceiling.unwrap_or(f32::INFINITY))
    }

    /// Forces do nothing to a pool that is held.
    fn is_held(&self) -> bool {
        self.limits.iter().flatten().any(|&(speed, _)| speed == self.speed())
    }

    /// The neighbour that is closing on the pool fastest, if any is, and its end.
    fn most_pressing(&mut self, bodies: &Bodies, axis: Axis) -> Option<(usize, Neighbour)> {
        let speed = f64::from(self.speed());
        let [low, high] = [(LOW, 1.0), (HIGH, -1.0)].map(|(end, sign)| {
            let first = self.neighbours[end].peek();
            first
                .map_or(0.0, |touch| sign * (bodies.solids[touch.slot as Slot].speed(axis) - speed))
        });
        let end = if low >= high { LOW } else { HIGH };
        if low.max(high) > 0.0 { Some((end, self.neighbours[end].pop()?)) } else { None }
    }

    /// A neighbour that comes faster than this is an impact, and is left to be one.
    fn rests_on(
        &self,
        bodies: &Bodies,
        axis: Axis,
        end: usize,
        [slot, against]: [Slot; 2],
        why: Lasting,
    ) -> bool {
        let [push, lead] = if self.is_held() {
            [0.0; 2]
        } else {
            [self.push, self.lead].map(|sum| self.mean(sum))
        };
        let own =
            Load { speed: self.speed().into(), push, lead, ..Load::of(bodies, against, axis) };
        let (other, restitution) =
            (Load::of(bodies, slot, axis), bodies.restitution([slot, against]));
        let [low, high] = if end == LOW { [other, own] } else { [own, other] };
        let skin = || bodies.solids[slot.max(against)].skin(&bodies.solids[slot.min(against)]);
        is_resting(low, high, restitution, |speed| speed * bodies.now <= skin()[axis as usize])
            || why == Lasting::Trembling && is_gentle(bodies, [slot, against], [low, high])
    }

    /// Takes in a body at one end, where it touches another.
    fn take_in(
        &mut self,
        bodies: &mut Bodies,
        axis: Axis,
        end: usize,
        [slot, against]: [Slot; 2],
        why: Lasting,
    ) {
        let (leader, speed) = (bodies.leader(slot), bodies.solids[slot].velocity[axis as usize]);
        let sign = if end == LOW { -1.0 } else { 1.0 };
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

        let is_elastic = why != Lasting::Collapsed && bodies.restitution([slot, against]) >= 1.0;
        self.add(bodies, slot, axis, is_elastic);
        for member in bodies.members(leader) {
            let is_outside = |other| bodies.shared(other).pool != self.number;
            bodies.touching(member, axis, is_outside, |other, side| {
                let end = if side == axis.towards(1.0) { HIGH } else { LOW };
                let bits =
                    (0.0 - bodies.solids[other].velocity.dot(side.outward())).to_bits() as i32;
                self.neighbours[end].push(Neighbour {
                    urge: if bits < 0 { bits ^ i32::MAX } else { bits },
                    found_at: self.members.len() as u32,
                    slot: other as u32,
                    against: member as u32,
                });
            });
        }
    }

    fn add(&mut self, bodies: &mut Bodies, slot: Slot, axis: Axis, is_elastic: bool) {
        let (leader, mass, gone) = (bodies.leader(slot), bodies.mass(slot), bodies.gone());
        let (now, swept) = (bodies.force(slot, axis), bodies.solids[slot].velocity[axis as usize]);
        let force = now.freed(gone);
        let speed = if now.is_held { swept - force.lead(gone) } else { swept };
        let is_elastic = is_elastic && force.source != Source::Sudden;
        self.members.push(Member { leader, mass, speed, force, is_elastic });
        self.mass += mass;
        self.momentum += mass * f64::from(speed);
        self.push += mass * f64::from(force.push);
        self.lead += mass * f64::from(force.lead(gone));
        self.skew += mass * f64::from(force.skew);
        bodies.note(leader).pool = self.number;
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
