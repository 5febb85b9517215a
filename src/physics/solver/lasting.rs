//! Telling an impact from a contact that lasts.
//!
//! A lossy row driven into a wall makes infinitely many impacts in a finite time, and so does a box
//! settling under gravity. In the limit the touching bodies share one velocity on that axis. This
//! decides when a contact has reached that limit. No test here is of an absolute length or speed.

use std::collections::BTreeSet;

use super::{
    bodies::{Bodies, Rattle},
    budget::Spent,
    force::Source,
    queue::TimeOfImpact,
    solid::Slot,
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
    /// They keep rattling on the spot, and [gently](is_gentle).
    Trembling,
    /// They would hit each other without end.
    Collapsed,
}

/// What `f32` may have got wrong in a sum of a few speeds, as a share of them.
pub(super) const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

/// A body's motion on one axis, and how much of that is this tick's forces.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    /// The swept one.
    pub speed: f64,
    /// Its true speed less that.
    pub lead: f64,
    pub kick: f64,
    pub push: f64,
    pub is_sudden: bool,
}

impl Load {
    #[inline(always)]
    pub fn of(bodies: &Bodies, slot: Slot, axis: Axis) -> Self {
        let force = bodies.force(slot, axis);
        Self {
            speed: bodies.solids[slot].speed(axis),
            lead: force.lead(bodies.gone()).into(),
            kick: force.kick.into(),
            push: force.push.into(),
            is_sudden: force.source == Source::Sudden,
        }
    }
}

/// Whether the bounce of two bodies would be too small to follow. `was_touching` says whether, closing
/// at a speed, they have been in touch since the tick began.
#[inline]
pub(super) fn is_resting(
    low: Load,
    high: Load,
    restitution: f32,
    was_touching: impl Fn(f64) -> bool,
) -> bool {
    // Bodies that fall together are not pressed together until one of them has been stopped.
    let weight = (low.kick.max(low.push) - high.push).max(low.push - high.kick).max(0.0);
    let rounding = (low.speed.abs().max(high.speed.abs()) + weight) * ROUNDING;
    let swept = low.speed - high.speed;
    let closing = swept + low.lead - high.lead;

    // In the first case, even an elastic bounce would leave their chords closing.
    if 2.0 * closing <= swept + rounding {
        true
    } else if restitution < 1.0 {
        // A sudden kick, such as a launch, presses only on what the body was touching already.
        closing <= 2.0 * weight + rounding
            && (!low.is_sudden && !high.is_sudden || was_touching(swept))
    } else {
        swept <= weight + rounding && was_touching(swept)
    }
}

/// Why a contact lasts, or `None` if it is an impact.
pub(super) fn lasts(bodies: &mut Bodies, toi: &TimeOfImpact, spent: Spent) -> Option<Lasting> {
    let (pair, axis) = (toi.low_and_high(), toi.side.axis());
    bodies.note_contact(toi.pair(), toi.side);
    if spent >= Spent::All {
        return Some(Lasting::Collapsed);
    }
    let [first, second] = toi.pair().map(|slot| &bodies.solids[slot]);
    let skin = first.skin(second)[axis as usize];
    let [low, high] = pair.map(|slot| Load::of(bodies, slot, axis));
    let (closing, restitution) = (low.speed - high.speed, bodies.restitution(pair));
    if is_resting(low, high, restitution, |speed| speed * bodies.now <= skin) {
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
    if !has_collapsed
        && any_in_place
        && fewest >= MANY_RATTLES
        && is_gentle(bodies, pair, [low, high])
    {
        return Some(Lasting::Trembling);
    }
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

/// Whether two bodies close no faster than steady forces, in any direction, move them in a tick. At the
/// bottom of an elastic pile, that is most contacts.
pub(super) fn is_gentle(bodies: &Bodies, pair: [Slot; 2], [low, high]: [Load; 2]) -> bool {
    let forces = pair.into_iter().flat_map(|slot| bodies.shared(slot).forces);
    let kick = forces.map(|force| force.steady().abs()).fold(0.0, f32::max);
    kick > 0.0 && (low.speed + low.lead) - (high.speed + high.lead) <= kick.into()
}

/// Whether two bodies have no room to part: they are in an unbroken row between two things that
/// cannot be pushed, or in one that comes round to itself through joined bodies.
#[cold]
fn is_wedged(bodies: &Bodies, [low, high]: [Slot; 2], axis: Axis) -> bool {
    let above = behind(bodies, high, axis.towards(1.0));
    let ends_hard =
        |row: &BTreeSet<Slot>| row.iter().any(|&slot| !bodies.solids[slot].is_pushable());
    bodies.solids[low].is_pushable() && above.contains(&bodies.leader(low))
        || ends_hard(&above) && ends_hard(&behind(bodies, low, axis.towards(-1.0)))
}

/// The leaders of all that a body would have to push, to move towards a side.
fn behind(bodies: &Bodies, first: Slot, towards: Side) -> BTreeSet<Slot> {
    let mut waiting = vec![bodies.leader(first)];
    let mut row = BTreeSet::from([waiting[0]]);
    while let Some(leader) = waiting.pop() {
        for member in bodies.members(leader).filter(|&slot| bodies.solids[slot].is_pushable()) {
            bodies.touching(
                member,
                towards.axis(),
                |_| true,
                |other, side| {
                    if side == towards && row.insert(bodies.leader(other)) {
                        waiting.push(bodies.leader(other));
                    }
                },
            );
        }
    }
    row
}
