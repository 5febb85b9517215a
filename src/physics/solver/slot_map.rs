//! Which entity is in which of the solver's slots.

use bevy::prelude::*;

use super::solid::Slot;
use crate::state::SpawnOrder;

/// It is kept from tick to tick only to save sorting, and is made again whenever it is out of date.
#[derive(Clone, Debug, Default)]
pub(super) struct SlotMap {
    members: Vec<(SpawnOrder, Entity)>,
    /// By entity index.
    slots: Vec<u32>,
}

impl SlotMap {
    /// Lists the walls and then the bodies, and returns the number of walls.
    pub fn renew(
        &mut self,
        walls: impl Iterator<Item = (SpawnOrder, Entity)>,
        bodies: impl Iterator<Item = (SpawnOrder, Entity)>,
    ) -> usize {
        self.members.clear();
        self.members.extend(walls);
        let walls = self.members.len();
        self.members.extend(bodies);
        self.members[..walls].sort_unstable();
        self.members[walls..].sort_unstable();

        for (slot, (_, entity)) in (0..).zip(&self.members) {
            let index = entity.index_u32() as usize;
            self.slots.resize(self.slots.len().max(index + 1), 0);
            self.slots[index] = slot;
        }
        walls
    }

    pub fn forget(&mut self) {
        self.members.clear();
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub fn slot(&self, entity: Entity) -> Option<Slot> {
        let slot = *self.slots.get(entity.index_u32() as usize)? as Slot;
        (self.members.get(slot)?.1 == entity).then_some(slot)
    }

    pub fn entity(&self, slot: Slot) -> Entity {
        self.members[slot].1
    }

    pub fn order(&self, slot: Slot) -> SpawnOrder {
        self.members[slot].0
    }
}
