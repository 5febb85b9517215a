//! The broad phase: finds the boxes near a box, so that only those are swept against it.

use bevy::prelude::*;

use super::grid::{Edges, Grid};

/// Up to this many boxes, looking at them all is quicker than any grid.
pub(super) const FEW: usize = 16;

/// The boxes that have been swept. It is rebuilt in every tick, so it is not part of the state.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    list: Vec<(Edges, Entity)>,
    grid: Grid,
    uses_grid: bool,
}

impl BroadPhase {
    /// Empties it, ready for this many boxes of about this many pixels.
    pub fn reset(&mut self, boxes: usize, typical_size: f32) {
        self.list.clear();
        self.uses_grid = boxes > FEW;
        if self.uses_grid {
            self.grid.reset(boxes, typical_size);
        }
    }

    /// Calls `found` for each box that overlaps a new one, and then adds that. So each pair is
    /// found once. Returns how many boxes it looked at.
    #[inline(always)]
    pub fn add(&mut self, entity: Entity, bounds: Rect, mut found: impl FnMut(Entity)) -> usize {
        if self.uses_grid {
            let looked_at = self.grid.search(bounds, found);
            self.grid.insert(entity, bounds);
            return looked_at;
        }
        let edges = Edges::from(bounds);
        for &(other_edges, other) in &self.list {
            if edges.overlaps(other_edges) {
                found(other);
            }
        }
        self.list.push((edges, entity));
        self.list.len() - 1
    }

    /// Takes an entity out, if it is in.
    pub fn remove(&mut self, entity: Entity) {
        if self.uses_grid {
            self.grid.remove(entity);
        } else {
            self.list.retain(|&(_, other)| other != entity);
        }
    }
}
