//! What keeps a tick finite when bodies that do not lose energy are packed almost solid.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{bodies::Bodies, solid::Slot};

/// How many ticks have had a jam with too many impacts to resolve them all, or a heap of bodies
/// too deep to part.
///
/// For the rest of such a tick the jammed bodies do not rebound from each other, and so they lose
/// energy. Nothing escapes, and no other body is affected.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub struct InexactTicks(pub u64);

/// Twice the 31,415 impacts of a mass ratio of 10^8. It is a count and never a time, which would
/// make the result depend on the machine.
const IMPACTS_FOR_ANY_JAM: u32 = 65_536;
const IMPACTS_FOR_EACH_BODY: u32 = 256;

/// A body that has turned fewer times than this in a tick is in no jam.
const JAMMED_TURNS: u32 = 8;

/// How much of its impacts a jam has had.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spent {
    Little,
    /// Lossy bodies that are rattling have collapsed, however little each rattle loses.
    Half,
    /// Every contact lasts, and the tick is inexact.
    All,
    /// Even that has not settled it, so bodies stop where they meet.
    Twice,
}

/// Counts a contact against the bodies that have met these two in this tick, directly or through
/// others.
#[inline]
pub(super) fn spend(bodies: &mut Bodies, pair: [Slot; 2]) -> Spent {
    if pair.iter().all(|&slot| bodies.solids[slot].turns < JAMMED_TURNS) {
        return Spent::Little;
    }
    // What cannot be pushed passes nothing on. It is charged only for meeting a wall.
    let [a, b] = match pair.map(|slot| bodies.solids[slot].is_pushable()) {
        [true, true] => pair,
        [false, true] => [pair[1]; 2],
        _ => [pair[0]; 2],
    }
    .map(|slot| root(bodies, slot));

    let [root, other] =
        if bodies.notes[a].jam.bodies >= bodies.notes[b].jam.bodies { [a, b] } else { [b, a] };
    let joining = bodies.notes[other].jam;
    bodies.note(other).jam.parent = root as u32;
    let jam = &mut bodies.note(root).jam;
    if root != other {
        (jam.bodies, jam.impacts) =
            (jam.bodies + joining.bodies, jam.impacts.saturating_add(joining.impacts));
    }
    jam.impacts = jam.impacts.saturating_add(1);
    let allowed =
        u64::from(IMPACTS_FOR_ANY_JAM) + u64::from(IMPACTS_FOR_EACH_BODY) * u64::from(jam.bodies);
    match 2 * u64::from(jam.impacts) / allowed {
        0 => Spent::Little,
        1 => Spent::Half,
        2 | 3 => Spent::All,
        _ => Spent::Twice,
    }
}

fn root(bodies: &Bodies, mut slot: Slot) -> Slot {
    while bodies.notes[slot].jam.parent as Slot != slot {
        slot = bodies.notes[slot].jam.parent as Slot;
    }
    slot
}
