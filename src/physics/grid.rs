//! The broad phase: finds the boxes near a box without looking at all of them.
//!
//! There is one grid for each power of two, and a box is filed once, by its lower left corner, in
//! the finest grid whose cells could hold it. So a huge or very fast body costs no more to file
//! than a small one, and does not coarsen the grid of the others. Each grid wraps round, which
//! makes its size depend on the number of bodies and not on the arena.

use bevy::prelude::*;

use super::overlaps;

/// Ends a cell's list.
const NONE: u32 = u32::MAX;

/// Up to this many boxes, one list is quicker than any grid.
const FEW: usize = 16;

/// The spatial index. It is rebuilt in every tick, so it is not part of the game's state.
#[derive(Resource, Default)]
pub struct Grid {
    /// By entity index.
    entries: Vec<Entry>,
    /// The first `in_use` have boxes. The rest are kept for their memory.
    levels: Vec<Level>,
    in_use: usize,
    /// Cells along each side of a level: a power of two.
    side: u32,
    /// The entries that a search has yet to look at. It has room for them all, and one more.
    to_visit: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    bounds: Rect,
    entity: Entity,
    /// The next entry in the same cell.
    next: u32,
}

#[derive(Default)]
struct Level {
    /// A cell is 2 to this power pixels wide.
    shift: u32,
    /// The first entry in each cell.
    cells: Vec<u32>,
}

impl Grid {
    /// Empties the grid and sizes it for this many boxes.
    pub fn reset(&mut self, boxes: usize) {
        self.in_use = 0;
        self.to_visit.resize(boxes + 1, NONE);
        self.side = if boxes <= FEW { 1 } else { (2 * boxes).isqrt().next_power_of_two() as u32 };
    }

    /// Files an entity that is not in the grid.
    pub fn insert(&mut self, entity: Entity, bounds: Rect) {
        let index = entity.index_u32();
        let next = std::mem::replace(self.cell_for(bounds), index);
        let entry = Entry { bounds, entity, next };
        match self.entries.get_mut(index as usize) {
            Some(slot) => *slot = entry,
            None => self.entries.resize(index as usize + 1, entry),
        }
    }

    /// Takes an entity out, if it is in.
    pub fn remove(&mut self, entity: Entity) {
        let index = entity.index_u32();
        let Some(&Entry { bounds, next, .. }) = self.entries.get(index as usize) else {
            return;
        };
        let first = self.cell_for(bounds);
        let mut at = *first;
        if at == index {
            *first = next;
            return;
        }
        while let Some(before) = self.entries.get_mut(at as usize) {
            at = before.next;
            if at == index {
                before.next = next;
                return;
            }
        }
    }

    /// Calls `found` for each box that overlaps `bounds`, and returns how many it looked at.
    pub fn search(&mut self, bounds: Rect, mut found: impl FnMut(Entity)) -> usize {
        // Whether a cell is empty is a coin toss that the processor cannot predict. So every
        // link is written down, and the count moves past only those that lead somewhere.
        let to_visit = self.to_visit.as_mut_slice();
        let mut count = 0;
        let (min, max) = (pixel(bounds.min), pixel(bounds.max));
        for level in &self.levels[..self.in_use] {
            let first = (min >> level.shift) - 1;
            // Never fewer than three, which again spares the processor a guess.
            let cells = ((max >> level.shift) - first + 1).max(IVec2::splat(3));
            let cells = cells.min(IVec2::splat(self.side as i32));
            for y in first.y..first.y + cells.y {
                for x in first.x..first.x + cells.x {
                    let link = level.cells[wrap(ivec2(x, y), self.side)];
                    to_visit[count] = link;
                    count += usize::from(link != NONE);
                }
            }
        }

        let mut looked_at = 0;
        while looked_at < count {
            let entry = &self.entries[to_visit[looked_at] as usize];
            looked_at += 1;
            to_visit[count] = entry.next;
            count += usize::from(entry.next != NONE);
            if overlaps(entry.bounds, bounds) {
                found(entry.entity);
            }
        }
        looked_at
    }

    /// The head of the list in which these bounds belong.
    #[inline]
    fn cell_for(&mut self, bounds: Rect) -> &mut u32 {
        let (min, side) = (pixel(bounds.min), self.side);
        let size = (pixel(bounds.max) - min).max_element().max(1) as u32;
        let shift = if side == 1 { 0 } else { size.next_power_of_two().ilog2() };
        let level = self.levels[..self.in_use].iter().position(|level| level.shift == shift);
        let level = level.unwrap_or_else(|| self.add_level(shift));
        &mut self.levels[level].cells[wrap(min >> shift, side)]
    }

    #[cold]
    fn add_level(&mut self, shift: u32) -> usize {
        if self.in_use == self.levels.len() {
            self.levels.push(default());
        }
        let level = &mut self.levels[self.in_use];
        level.shift = shift;
        level.cells.clear();
        level.cells.resize((self.side * self.side) as usize, NONE);
        self.in_use += 1;
        self.in_use - 1
    }
}

/// Whole pixels, kept small enough that sums of them cannot overflow.
fn pixel(point: Vec2) -> IVec2 {
    const FAR: Vec2 = Vec2::splat((1 << 28) as f32);
    point.clamp(-FAR, FAR).as_ivec2()
}

fn wrap(cell: IVec2, side: u32) -> usize {
    let cell = cell.as_uvec2() & (side - 1);
    (cell.y * side + cell.x) as usize
}
