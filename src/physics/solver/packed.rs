//! The boxes of a typical size, sorted by where they are, so that neighbours lie together in memory.
//!
//! A cell is a little larger than any of them, and holds those whose lower left corner is in it. The
//! rows of cells follow each other round one table. It is filled once and then only read, which makes
//! it several times as quick as the [grid](super::grid) that takes all other boxes.

use bevy::prelude::*;

use super::edges::{Edges, whole_units};

/// Any more in one place are better off in the grid, which has finer cells.
const MAX_IN_A_CELL: u32 = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Packed {
    /// Cells to a pixel.
    scale: Vec2,
    /// How far apart two rows are in the table. It is odd, so a column spreads out too.
    stride: u32,
    /// Where each cell's boxes start, and then where the last one's end.
    starts: Vec<u32>,
    boxes: Vec<Filed>,
    unsorted: Vec<(Filed, u32)>,
}

#[derive(Clone, Copy, Debug)]
struct Filed {
    edges: Edges,
    number: u32,
    cell: u32,
}

impl Packed {
    /// Empties it, ready for up to this many boxes that are smaller than a size.
    pub fn reset(&mut self, boxes: usize, size: Vec2) {
        let cells = (2 * boxes).next_power_of_two();
        self.scale = 1.0 / size.max(Vec2::splat(f32::MIN_POSITIVE));
        self.stride = cells.isqrt() as u32 | 1;
        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        self.unsorted.clear();
    }

    /// Takes a box if it is one that fits. None can be found until they are [`sort`](Self::sort)ed.
    #[inline]
    pub fn offer(&mut self, number: usize, bounds: Rect) -> bool {
        let cell = self.cell(whole_units(bounds.min * self.scale));
        let count = &mut self.starts[cell as usize];
        // The margin is for rounding.
        let fits =
            (bounds.size() * self.scale).cmplt(Vec2::splat(0.97)).all() && *count < MAX_IN_A_CELL;
        if fits {
            self.unsorted
                .push((Filed { edges: bounds.into(), number: number as u32, cell }, *count));
            *count += 1;
        }
        fits
    }

    pub fn sort(&mut self) {
        let mut total = 0;
        for start in &mut self.starts {
            total += std::mem::replace(start, total);
        }
        self.boxes.resize(self.unsorted.len(), Filed { edges: Edges::NOTHING, number: 0, cell: 0 });
        for &(filed, place) in &self.unsorted {
            self.boxes[(self.starts[filed.cell as usize] + place) as usize] = filed;
        }
    }

    pub fn len(&self) -> usize {
        self.boxes.len()
    }

    /// The number of the box at a place in the order. Calls `found` for those that it overlaps in
    /// the cells before its own and in its own before it, so that each pair is found once.
    #[inline(always)]
    pub fn look_back(&self, place: usize, mut found: impl FnMut(usize)) -> usize {
        let Filed { edges, number, cell } = self.boxes[place];
        let mut try_box = |other: &Filed| {
            if edges.overlaps(other.edges) {
                found(other.number as usize);
            }
        };
        self.run(cell.wrapping_sub(self.stride + 1), 3, &mut try_box);
        if cell == 0 {
            self.run(u32::MAX, 1, &mut try_box);
        }
        self.boxes[self.starts[cell.saturating_sub(1) as usize] as usize..place]
            .iter()
            .for_each(try_box);
        number as usize
    }

    /// Calls `found` once for each box that overlaps `bounds`.
    #[inline]
    pub fn search(&self, bounds: Rect, mut found: impl FnMut(usize, Edges)) {
        let edges = Edges::from(bounds);
        let (first, last) =
            (whole_units(bounds.min * self.scale) - 1, whole_units(bounds.max * self.scale));
        let span = (last + 1 - first).max(IVec2::ONE).as_uvec2();
        if span.as_u64vec2().element_product() >= self.starts.len() as u64 {
            let hits = self.boxes.iter().filter(|other| edges.overlaps(other.edges));
            return hits.for_each(|other| found(other.number as usize, other.edges));
        }
        for row in first.y..=last.y {
            self.run(self.cell(ivec2(first.x, row)), span.x, &mut |other| {
                // Rows that are far apart may share cells.
                if edges.overlaps(other.edges)
                    && whole_units(other.edges.min() * self.scale).y == row
                {
                    found(other.number as usize, other.edges);
                }
            });
        }
    }

    /// Visits the boxes of some cells in a row, which may go round the end of the table.
    #[inline(always)]
    fn run(&self, first: u32, count: u32, visit: &mut impl FnMut(&Filed)) {
        let cells = self.starts.len() - 1;
        let first = first as usize & (cells - 1);
        let between = |from: usize, to: usize| {
            &self.boxes[self.starts[from] as usize..self.starts[to] as usize]
        };
        between(first, cells.min(first + count as usize)).iter().for_each(&mut *visit);
        if let Some(rest) = (first + count as usize).checked_sub(cells) {
            between(0, rest).iter().for_each(visit);
        }
    }

    #[inline]
    fn cell(&self, place: IVec2) -> u32 {
        let UVec2 { x, y } = place.as_uvec2();
        y.wrapping_mul(self.stride).wrapping_add(x) & (self.starts.len() as u32 - 2)
    }
}
