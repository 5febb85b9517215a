//! What keeps a tick finite when bodies are wedged, crushed or packed solid.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Contact, Kind, Path, crowd::Crowd, queries::Paths};

/// How many ticks have had too many impacts to resolve them all.
///
/// In such a tick the jammed bodies wait on the jammed axis and slide on the other. They keep
/// their velocities, and nothing overlaps or escapes, but they fall behind their true paths.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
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

    pub fn new(crowd: Crowd, jammed: bool) -> Self {
        // Enough for the 31,415 impacts of a mass ratio of 10^8 to fall in one tick.
        let work = 1_500_000 + crowd.bodies * (400 + 50 * crowd.slices as usize);
        // A jam usually lasts, so the tick after one gives up sooner.
        let exact_limit = if jammed { work / 8 } else { work };
        Self { spent: 0, exact_limit, limit: exact_limit + work, inexact: false }
    }

    pub fn spend(&mut self, work: usize) {
        self.spent += work;
    }

    /// Once the work has run out, stops the bodies of a jam on the contact's axis.
    pub fn hold_if_jammed(&mut self, contact: &mut Contact, paths: &mut Paths) {
        if self.spent <= self.exact_limit || contact.kind == Kind::Entry {
            return;
        }
        let axis = contact.side.axis();
        let is_jammed = |(_, path): (Entity, &Path)| {
            path.turns >= Self::JAMMED_TURNS || path.strain.is_held(axis)
        };
        if paths.iter_many(contact.pair).any(is_jammed) {
            (contact.kind, self.inexact) = (Kind::Jam, true);
            let mut pair = paths.iter_many_mut(contact.pair);
            while let Some((_, mut path)) = pair.fetch_next() {
                if path.velocity()[axis as usize] != 0.0 {
                    path.strain.hold(axis);
                }
            }
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent > self.limit
    }
}
