//! What keeps a tick finite when bodies are wedged, crushed or packed solid.

use bevy::prelude::*;

use super::{
    Path, Side,
    census::Census,
    contacts::{Contact, Kind},
    find_contacts::Paths,
};

/// How many ticks have had too many impacts to resolve them all.
///
/// In such a tick the jammed bodies wait on the jammed axis and slide on the other. They keep
/// their velocities, and nothing overlaps or escapes, but they fall behind their true paths.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InexactTicks(pub u64);

/// The work that a tick may do, counted in boxes looked at. It is never a time, which would make
/// the result depend on the machine.
#[derive(Clone, Debug, Default)]
pub(super) struct Budget {
    spent: usize,
    /// Past this, jammed bodies are held.
    exact_limit: usize,
    /// Past this, the tick ends where it has got to.
    limit: usize,
    pub inexact: bool,
}

impl Budget {
    /// What it costs to queue a contact and to give it a pass.
    pub const CONTACT: usize = 16;

    /// A body that has turned fewer times than this in a tick is a bystander, not part of a jam.
    const JAMMED_TURNS: u32 = 4;

    pub fn renew(&mut self, census: Census) {
        // Enough for the 31,415 impacts of a mass ratio of 10^8 to fall in one tick.
        let work = 1_500_000 + census.bodies() * (400 + 50 * census.slices() as usize);
        // A jam usually lasts, so the tick after one gives up sooner.
        let exact_limit = if self.inexact { work / 8 } else { work };
        *self = Self { spent: 0, exact_limit, limit: exact_limit + work, inexact: false };
    }

    pub fn spend(&mut self, work: usize) {
        self.spent += work;
    }

    /// Once the work has run out, stops the bodies of a jam on the contact's axis.
    pub fn hold_if_jammed(&mut self, contact: &mut Contact, paths: &mut Paths) {
        if self.spent <= self.exact_limit {
            return;
        }
        let axis = contact.side.axis();
        let is_jammed = |(_, path): (Entity, &Path)| {
            path.turns >= Self::JAMMED_TURNS || path.strain.held[axis as usize]
        };
        if paths.iter_many(contact.pair).any(is_jammed) {
            (contact.kind, self.inexact) = (Kind::Jam, true);
            let mut pair = paths.iter_many_mut(contact.pair);
            while let Some((_, mut path)) = pair.fetch_next() {
                path.strain.held[axis as usize] |= path.velocity()[axis as usize] != 0.0;
            }
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent > self.limit
    }
}

/// How a body has been hemmed in during this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Strain {
    /// By `Axis`: whether it waits for the next tick.
    held: [bool; 2],
    /// By `Side`: whether it has met something unpushable there, directly or through other bodies.
    braced: [bool; 4],
}

impl Strain {
    /// The part of a velocity that is not held.
    pub fn allow(self, velocity: Vec2) -> Vec2 {
        Vec2::select(BVec2::from_array(self.held), Vec2::ZERO, velocity)
    }

    /// Adds another body's strain to this one's.
    pub fn take_on(&mut self, other: Self) {
        self.held = std::array::from_fn(|axis| self.held[axis] | other.held[axis]);
        self.braced = std::array::from_fn(|side| self.braced[side] | other.braced[side]);
    }

    pub fn brace(&mut self, side: Side) {
        self.braced[side as usize] = true;
    }

    pub fn is_braced(self, side: Side) -> bool {
        self.braced[side as usize]
    }
}
