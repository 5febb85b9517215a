//! Telling an impact from a contact that lasts.
//!
//! A lossy row driven into a wall makes infinitely many impacts in a finite time, and so does a box
//! settling under gravity. In the limit the touching bodies share one velocity on that axis. This
//! decides when a contact has reached that limit. No test here is of an absolute length or speed.

use std::collections::BTreeSet;

use super::{
    bodies::{Bodies, Rattle},
    budget::Spent,
    queue::Meeting,
    solid::{Slot, TICK_END},
};
use crate::physics::{Axis, Side};

/// A rattling body has collapsed once the product of its restitutions is down to this.
const BOUNCE_LEFT: f32 = 1.0 / 256.0;

/// A dead impact or two is no collapse, so none counts as deader than this.
const LEAST_BOUNCE: f32 = 0.25;

/// A body that has rattled this often, or any power of two more, may be wedged.
pub(super) const MANY_RATTLES: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lasting {
    /// Forces press the two together.
    Resting,
    /// They would hit each other without end.
    Collapsed,
}

/// A body's motion on one axis, and how much of that is this tick's forces.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    pub speed: f64,
    pub kick: f64,
    pub push: f64,
}

impl Load {
    #[inline]
    pub fn of(bodies: &Bodies, slot: Slot, axis: Axis) -> Self {
        let (notes, on) = (bodies.shared(slot), axis as usize);
        let speed = bodies.solids[slot].speed(axis);
        Self { speed, kick: notes.kick[on].into(), push: notes.push[on].into() }
    }
}

/// Whether two bodies close no faster than a tick's forces make them or, if they are lossy, two
/// ticks'. Bodies that fall together are not pressed together until one of them has been stopped.
#[inline]
pub(super) fn is_resting(low: Load, high: Load, restitution: f32) -> bool {
    const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;
    let weight = (low.kick.max(low.push) - high.push).max(low.push - high.kick).max(0.0);
    let most = if restitution < 1.0 { 2.0 * weight } else { weight };
    low.speed - high.speed <= most + (low.speed.abs().max(high.speed.abs()) + weight) * ROUNDING
}

/// Why a contact lasts, or `None` if it is an impact.
pub(super) fn lasts(bodies: &mut Bodies, meeting: &Meeting, spent: Spent) -> Option<Lasting> {
    let (pair, axis) = (meeting.low_and_high(), meeting.side.axis());
    bodies.note_contact(meeting.pair(), meeting.side);
    if spent >= Spent::All {
        return Some(Lasting::Collapsed);
    }
    let [first, second] = meeting.pair().map(|slot| &bodies.solids[slot]);
    let skin = first.skin(second)[axis as usize];
    let [low, high] = pair.map(|slot| Load::of(bodies, slot, axis));
    let (closing, restitution) = (low.speed - high.speed, bodies.restitution(pair));

    // A sudden kick, such as a launch, presses only on what the body was touching already.
    if is_resting(low, high, restitution)
        && (closing * bodies.now <= skin || !is_sudden(bodies, pair, axis))
    {
        return Some(Lasting::Resting);
    }

    let (mut fewest, mut is_dead, mut any_in_place, mut is_suspect) =
        (u32::MAX, false, false, false);
    for slot in pair.map(|slot| bodies.leader(slot)) {
        let (body, now) = (&bodies.solids[slot], bodies.now);
        if !body.is_pushable() {
            continue;
        }
        let mut rattle = bodies.notes(slot).rattles[axis as usize];
        let last = if rattle.count > 0 { rattle.last } else { body.since };
        is_dead |= 1.0 - rattle.lost <= BOUNCE_LEFT
            || spent == Spent::Half && rattle.count >= MANY_RATTLES;
        if body.turns > 0 && closing * (now - last) <= skin {
            rattle.count += 1;
            rattle.lost = (1.0 - (1.0 - rattle.lost) * restitution.max(LEAST_BOUNCE)).max(0.0);
            any_in_place = true;
            is_suspect |= rattle.count >= MANY_RATTLES && rattle.count.is_power_of_two();
        }
        if rattle.count > 0 {
            bodies.note(slot).rattles[axis as usize] = Rattle { last: now, ..rattle };
        }
        fewest = fewest.min(rattle.count);
    }
    // Both have to have rattled: a piston in a gas is hit all the time, by a different body each time.
    let has_collapsed = restitution < 1.0 && any_in_place && fewest > 0 && is_dead;
    let is_wedged = !has_collapsed && is_suspect && is_wedged(bodies, pair, axis);
    if is_wedged {
        // If a block turns round and wedges them again, that is found as soon as this was.
        for slot in pair.map(|slot| bodies.leader(slot)) {
            if bodies.solids[slot].is_pushable() {
                bodies.note(slot).rattles[axis as usize].count = 1;
            }
        }
    }
    (has_collapsed || is_wedged).then_some(Lasting::Collapsed)
}

fn is_sudden(bodies: &Bodies, pair: [Slot; 2], axis: Axis) -> bool {
    pair.into_iter().any(|slot| bodies.shared(slot).is_sudden[axis as usize])
}

/// Whether two bodies have no room to part: they are in an unbroken row between two things that
/// cannot be pushed, or in one that comes round to itself through joined bodies.
#[cold]
fn is_wedged(bodies: &Bodies, [low, high]: [Slot; 2], axis: Axis) -> bool {
    let above = behind(bodies, high, axis.towards(1.0));
    let ends_hard = |row: &BTreeSet<Slot>| row.iter().any(|&it| !bodies.solids[it].is_pushable());
    bodies.solids[low].is_pushable() && above.contains(&bodies.leader(low))
        || ends_hard(&above) && ends_hard(&behind(bodies, low, axis.towards(-1.0)))
}

/// The leaders of all that a body would have to push, to move towards a side.
fn behind(bodies: &Bodies, first: Slot, towards: Side) -> BTreeSet<Slot> {
    let mut waiting = vec![bodies.leader(first)];
    let mut row = BTreeSet::from([waiting[0]]);
    while let Some(leader) = waiting.pop() {
        for member in bodies.members(leader).filter(|&it| bodies.solids[it].is_pushable()) {
            bodies.touching(member, towards.axis(), |other, side| {
                if side == towards && row.insert(bodies.leader(other)) {
                    waiting.push(bodies.leader(other));
                }
            });
        }
    }
    row
}

/// A steady force acts all through a tick, but is applied as it starts. So a body that bounces early
/// in a tick is going too fast, and one that bounces late too slowly. Left alone, that would keep a
/// lossy ball bouncing for ever and make an elastic one wander in height.
///
/// This makes up the difference, unless a response or the speed limit has had a say in the bounce.
pub(super) fn allow_for_forces(bodies: &mut Bodies, meeting: &Meeting, closing: f64) {
    let (pair, axis) = (meeting.low_and_high(), meeting.side.axis());
    let [low, high] = pair.map(|slot| Load::of(bodies, slot, axis));
    let (weight, e) = (low.push - high.push, f64::from(bodies.restitution(pair)));
    let is_plain = (high.speed - low.speed - e * closing).abs() <= closing / 1024.0;
    if weight == 0.0
        || e.min(1.0) * closing <= weight.abs()
        || !is_plain
        || is_sudden(bodies, pair, axis)
    {
        return;
    }
    let [to_low, to_high] = pair.map(|slot| bodies.inverse_mass(slot));
    let impulse = (1.0 + e) * weight * (bodies.now / TICK_END - 0.5) / (to_low + to_high);
    if impulse.is_finite() {
        bodies.set_speed(pair[0], axis, (low.speed - impulse * to_low) as f32);
        bodies.set_speed(pair[1], axis, (high.speed + impulse * to_high) as f32);
    }
}
