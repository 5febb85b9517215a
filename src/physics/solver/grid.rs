//! Finds the boxes near a box, whatever their sizes, without looking at all of them.
//!
//! There is a level for each shape of box, with cells that are powers of two. A box is filed once, by
//! its lower left corner, in the finest level whose cells are twice its size. So a search looks in
//! about four cells of each, and a huge, thin or very fast body does not coarsen the others' level. All
//! the cells share one table, whose size depends on the number of boxes and not on the arena.

use bevy::prelude::*;

use super::edges::{Edges, FAR, whole_units};

/// The units that a typical box is within.
const TYPICAL: f32 = 16.0;

const END: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    entries: Vec<Entry>,
    /// For each level that has a box, the powers of two that are the size of its cells.
    levels: Vec<IVec2>,
    /// The first entry of each list.
    table: Vec<u32>,
    /// How far apart two rows of cells are in the table. It is odd, so a column spreads out too.
    stride: u64,
    /// Units to a pixel.
    scale: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    edges: Edges,
    number: u32,
    /// The next entry in the same list.
    next: u32,
    cell: u64,
}

impl Grid {
    /// Empties it, ready for about this many boxes, of about this size.
    pub fn reset(&mut self, boxes: usize, typical_size: Vec2) {
        self.entries.clear();
        self.levels.clear();
        self.table.clear();
        self.table.resize(boxes.next_power_of_two(), END);
        self.stride = self.table.len().isqrt() as u64 | 1;
        self.scale = TYPICAL / typical_size.max(Vec2::splat(1e-30));
    }

    pub fn insert(&mut self, number: usize, bounds: Rect) {
        let units = (bounds.size() * self.scale + 1.0).min(Vec2::splat(2.0 * FAR)).as_uvec2();
        let fit = |units: u32| (1 + u32::BITS - units.leading_zeros()) as i32;
        let needed = ivec2(fit(units.x), fit(units.y));
        // Every level costs every search something, so cells are square unless the box is far from it.
        let longest = needed.max_element();
        let shift = longest - ((longest - needed) & !3);
        let level = self.levels.iter().position(|&each| each == shift).unwrap_or_else(|| {
            self.levels.push(shift);
            self.levels.len() - 1
        });

        let cell = Self::cell(level, whole_units(bounds.min * self.scale) >> shift);
        let list = self.list(cell);
        let next = std::mem::replace(&mut self.table[list], self.entries.len() as u32);
        self.entries.push(Entry { edges: bounds.into(), number: number as u32, next, cell });
    }

    /// Calls `found` once for each box that overlaps `bounds`, in no useful order.
    #[inline]
    pub fn search(&self, bounds: Rect, mut found: impl FnMut(usize, Edges)) {
        let edges = Edges::from(bounds);
        let [min, max] = [bounds.min, bounds.max].map(|corner| whole_units(corner * self.scale));
        for (level, &shift) in self.levels.iter().enumerate() {
            let (first, last) = ((min - (IVec2::ONE << shift >> 1_i32)) >> shift, max >> shift);
            if (last + 1 - first).as_i64vec2().element_product() > self.entries.len() as i64 {
                let own = |entry: &&Entry| {
                    edges.overlaps(entry.edges) && entry.cell >> 48 == level as u64
                };
                self.entries
                    .iter()
                    .filter(own)
                    .for_each(|entry| found(entry.number as usize, entry.edges));
                continue;
            }
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    let cell = Self::cell(level, ivec2(x, y));
                    let mut link = self.table[self.list(cell)];
                    while let Some(entry) = self.entries.get(link as usize) {
                        if edges.overlaps(entry.edges) && entry.cell == cell {
                            found(entry.number as usize, entry.edges);
                        }
                        link = entry.next;
                    }
                }
            }
        }
    }

    /// A level, and the low 24 bits of a row and of a column.
    #[inline]
    fn cell(level: usize, place: IVec2) -> u64 {
        let UVec2 { x, y } = place.as_uvec2() & 0xff_ffff;
        (level as u64) << 48 | u64::from(y) << 24 | u64::from(x)
    }

    #[inline]
    fn list(&self, cell: u64) -> usize {
        let row = (cell >> 24).wrapping_mul(self.stride);
        cell.wrapping_add(row).wrapping_add((cell >> 48) * 7919) as usize & (self.table.len() - 1)
    }
}
