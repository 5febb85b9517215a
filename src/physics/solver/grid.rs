//! Finds the boxes near a box in a crowd, without looking at all of them.
//!
//! There is one grid for each power of two, and a box is filed once, by its lower left corner, in
//! the finest grid whose cells are twice its size. So a typical search looks in four cells, and a
//! huge or very fast body does not coarsen the grid of the others. Each grid wraps round, which
//! makes its size depend on the number of bodies and not on the arena.

use bevy::prelude::*;

/// An empty cell and the end of a list both lead to this entry, which overlaps nothing.
///
/// Whether a cell is empty is a coin toss, and trying this entry costs less than guessing wrong.
const NONE: u32 = 0;
const NOTHING: Entry =
    Entry { edges: Edges(Vec4::INFINITY), entity: Entity::PLACEHOLDER, next: NONE, cell: 0 };

/// Beyond this many units all places count as one, so that no sum of them overflows.
const FAR: f32 = (1 << 22) as f32;

/// A box's left, bottom, -right and -top, so that one instruction makes all four comparisons.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edges(Vec4);

impl From<Rect> for Edges {
    #[inline]
    fn from(bounds: Rect) -> Self {
        Self(vec4(bounds.min.x, bounds.min.y, -bounds.max.x, -bounds.max.y))
    }
}

impl Edges {
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        other.0.cmplt(-self.0.zwxy()).all()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// [`NOTHING`], and then one for each entity index.
    entries: Vec<Entry>,
    /// For each level that has a box, the power of two that is the width of its cells.
    levels: Vec<u32>,
    /// The first entry in each cell, row by row and level by level.
    cells: Vec<u32>,
    /// Cells along each side of a level: a power of two.
    side: u32,
    /// The grid's own units to a pixel, chosen so that typical boxes just fit one level.
    scale: f32,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Entry {
    edges: Edges,
    entity: Entity,
    /// The next entry in the same cell.
    next: u32,
    cell: u32,
}

impl Grid {
    /// Empties the grid and sizes it for this many boxes, of about this many pixels.
    pub fn reset(&mut self, boxes: usize, typical_size: f32) {
        self.scale = 64.0 / (1.25 * typical_size.max(1.0));
        self.levels.clear();
        self.cells.clear();
        self.side = boxes.isqrt().next_power_of_two() as u32;
    }

    /// Files an entity that is not in the grid.
    #[inline(always)]
    pub fn insert(&mut self, entity: Entity, bounds: Rect) {
        let size = (bounds.size().max_element() * self.scale).min(FAR) as u32;
        let shift = 1 + u32::BITS - size.leading_zeros();
        let level = self.levels.iter().position(|&each| each == shift).unwrap_or_else(|| {
            self.levels.push(shift);
            self.cells.resize(self.levels.len() * self.area() as usize, NONE);
            self.levels.len() - 1
        });
        let cell = self.cell(level as u32, self.units(bounds.min) >> shift);

        let index = entity.index_u32() + 1;
        if self.entries.len() <= index as usize {
            self.entries.resize(index as usize + 1, NOTHING);
        }
        let next = std::mem::replace(&mut self.cells[cell as usize], index);
        self.entries[index as usize] = Entry { edges: bounds.into(), entity, next, cell };
    }

    /// Takes an entity out, if it is in.
    pub fn remove(&mut self, entity: Entity) -> Option<()> {
        let index = entity.index_u32() + 1;
        let Entry { next, cell, .. } = *self.entries.get(index as usize)?;
        let mut link = self.cells.get_mut(cell as usize)?;
        while *link != index {
            let before = Some(*link).filter(|&before| before != NONE)?;
            link = &mut self.entries[before as usize].next;
        }
        *link = next;
        Some(())
    }

    /// Calls `found` for each box that overlaps `bounds`, and returns how many it looked at.
    #[inline(always)]
    pub fn search(&self, bounds: Rect, mut found: impl FnMut(Entity)) -> usize {
        let edges = Edges::from(bounds);
        let mut looked_at = 0;
        let mut search_cell = |cell: u32| {
            let mut link = self.cells[cell as usize];
            loop {
                // Two at a time, which is nearly always the whole list.
                for _ in 0..2 {
                    let entry = &self.entries[link as usize];
                    if edges.overlaps(entry.edges) {
                        found(entry.entity);
                    }
                    looked_at += usize::from(link != NONE);
                    link = entry.next;
                }
                if link == NONE {
                    break;
                }
            }
        };

        let (min, max) = (self.units(bounds.min), self.units(bounds.max));
        for (level, &shift) in (0..).zip(&self.levels) {
            let first = (min - (1 << shift >> 1)) >> shift;
            // Never fewer than two, which spares the processor another guess.
            let cells = ((max >> shift) + 1 - first).max(IVec2::splat(2));
            let cells = cells.min(IVec2::splat(self.side as i32));
            for y in first.y..first.y + cells.y {
                for x in first.x..first.x + cells.x {
                    search_cell(self.cell(level, ivec2(x, y)));
                }
            }
        }
        looked_at
    }

    fn area(&self) -> u32 {
        self.side * self.side
    }

    /// Where in `cells` a column and row of a level are.
    #[inline]
    fn cell(&self, level: u32, place: IVec2) -> u32 {
        let UVec2 { x, y } = place.as_uvec2() & (self.side - 1);
        level * self.area() + y * self.side + x
    }

    #[inline]
    fn units(&self, point: Vec2) -> IVec2 {
        // From 2^23 to 2^24 consecutive `f32`s are 1 apart, so their bits count whole units. That
        // is much quicker than a cast, and the grid does not mind where its origin is.
        let moved =
            (point * self.scale).clamp(Vec2::splat(-FAR), Vec2::splat(FAR)) + (3 << 22) as f32;
        ivec2(moved.x.to_bits() as i32, moved.y.to_bits() as i32)
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::{Pcg32, rand_core::Rng};

    use super::*;
    use crate::physics::overlaps;

    #[test]
    fn it_finds_exactly_what_looking_at_every_box_finds() {
        let mut random = Pcg32::new(0, 0);
        let mut between =
            |low: f32, high| low.lerp(high, random.next_u32() as f32 / u32::MAX as f32);
        // From 1 px to the whole of a large arena, and often long and thin.
        let mut any_box = || {
            let mut pair = |low, high| vec2(between(low, high), between(low, high));
            Rect::from_center_size(pair(-1000.0, 1000.0), pair(0.0, 11.0).exp2())
        };
        for count in [10, 17, 300] {
            let entity = |index| Entity::from_raw_u32(index as u32).unwrap();
            let mut boxes: Vec<Rect> = (0..count).map(|_| any_box()).collect();
            let mut grid = Grid::default();
            grid.reset(count, 8.0);
            (0..count).for_each(|index| grid.insert(entity(index), boxes[index]));

            for moved in (0..count).cycle().take(600) {
                grid.remove(entity(moved));
                boxes[moved] = any_box();
                let mut found = Vec::new();
                grid.search(boxes[moved], |other| found.push(other.index_u32() as usize));
                found.sort();
                let expected = (0..count)
                    .filter(|&other| other != moved && overlaps(boxes[other], boxes[moved]));
                assert_eq!(found, expected.collect::<Vec<_>>());
                grid.insert(entity(moved), boxes[moved]);
            }
        }
    }
}
