//! The broad phase: which boxes are near each other, so that only those are swept.
//!
//! Each body has a *tight* box, which is the space that it is about to cross, inside a *roomy* one,
//! and a list of the roomy boxes that overlap that. A body that stays within its roomy box needs only
//! its list, so the lists can last for several ticks. This only saves time: no result depends on how
//! it is laid out, or on when that was done.

use std::ops::Range;

use bevy::prelude::*;

use super::{edges::Edges, grid::Grid, packed::Packed};

/// Up to this many boxes, looking at them all is quickest.
pub(super) const FEW: usize = 24;

/// Growing one box takes about as long as making the lists afresh does for this many.
const BOXES_TO_A_GROWTH: usize = 6;

/// Lists that are longer than this are not mended, or a heap would make them without end.
const MAX_LINKS_TO_A_BOX: usize = 32;

const END: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct BroadPhase {
    /// By number.
    tight: Vec<Edges>,
    /// The roomy ones. What is filed under a number and differs from this is out of date.
    boxes: Vec<Edges>,
    packed: Packed,
    grid: Grid,
    /// The boxes that `packed` did not take.
    loose: Vec<(usize, Rect)>,
    /// For each box, where its list starts in `links`.
    first: Vec<u32>,
    /// A neighbour, and where the list goes on. A pair's two links are side by side.
    links: Vec<[u32; 2]>,
    /// How often a box has grown since the lists were made.
    growths: usize,
}

impl BroadPhase {
    fn has_few(&self) -> bool {
        self.boxes.len() <= FEW
    }

    /// Takes new tight boxes, in the order of their numbers. Then [`mend`](Self::mend) the lists, or
    /// [`reset`](Self::reset) them.
    #[inline(always)]
    pub fn set_tight(&mut self, all: impl Iterator<Item = Edges>) {
        self.tight.clear();
        self.tight.extend(all);
    }

    /// Brings the lists up to date with the tight boxes, unless making them again would be quicker.
    #[inline]
    pub fn mend(&mut self, roomy: impl Fn(usize) -> Rect) -> bool {
        let count = self.tight.len();
        if self.has_few() || self.boxes.len() != count {
            return false;
        }
        let allowed = (count / BOXES_TO_A_GROWTH).saturating_sub(self.growths);
        let has_left = |&number: &usize| !self.boxes[number].covers(self.tight[number]);
        let strays: Vec<usize> = (0..count).filter(has_left).take(allowed).collect();
        strays.len() < allowed
            && strays.into_iter().all(|number| {
                self.grow(number, self.boxes[number].with(roomy(number).into(), Vec2::ZERO));
                self.links.len() < MAX_LINKS_TO_A_BOX * count
            })
    }

    /// Empties the lists, ready for roomy boxes of which most are within a size.
    #[inline]
    pub fn reset(&mut self, size: Vec2) {
        let count = self.tight.len();
        self.boxes.clear();
        self.boxes.resize(count, Edges::NOTHING);
        self.first.clear();
        self.first.resize(count, END);
        self.links.clear();
        self.growths = 0;
        if !self.has_few() {
            self.loose.clear();
            self.packed.reset(count, size);
            self.grid.reset(count, size);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, number: usize, bounds: Rect) {
        self.boxes[number] = bounds.into();
        if !self.has_few() && !self.packed.offer(number, bounds) {
            self.loose.push((number, bounds));
        }
    }

    /// Once all are added, gives the [`turn`](Self::turn)s that find their neighbours.
    #[inline]
    pub fn turns(&mut self) -> Range<usize> {
        if self.has_few() {
            return 0..self.boxes.len();
        }
        self.packed.sort();
        0..self.packed.len() + self.loose.len()
    }

    /// Gives the number of the next box, and lists some that it overlaps, such that each pair comes
    /// up in one turn. Then call [`accept`](Self::accept) or [`remove`](Self::remove).
    #[inline(always)]
    pub fn turn(&self, turn: usize, near: &mut Vec<usize>) -> usize {
        near.clear();
        if self.has_few() {
            let own = self.boxes[turn];
            for (other, &edges) in self.boxes[..turn].iter().enumerate() {
                if own.overlaps(edges) {
                    near.push(other);
                }
            }
            turn
        } else if let Some(place) = turn.checked_sub(self.packed.len()) {
            let (number, bounds) = self.loose[place];
            self.search(bounds, |other| near.push(other));
            number
        } else {
            self.packed.look_back(turn, |other| near.push(other))
        }
    }

    #[inline(always)]
    pub fn accept(&mut self, turn: usize, number: usize, near: &[usize]) {
        near.iter().for_each(|&other| link(&mut self.first, &mut self.links, [number, other]));
        if let Some(place) = turn.checked_sub(self.packed.len()).filter(|_| !self.has_few()) {
            self.grid.insert(number, self.loose[place].1);
        }
    }

    pub fn remove(&mut self, number: usize) {
        (self.boxes[number], self.tight[number]) = (Edges::NOTHING, Edges::NOTHING);
    }

    /// Whether two tight boxes overlap.
    #[inline(always)]
    pub fn are_close(&self, a: usize, b: usize) -> bool {
        self.tight[a].overlaps(self.tight[b])
    }

    /// Lists each pair of tight boxes that overlap, once, in no useful order.
    #[inline]
    pub fn close_pairs(&self, pairs: &mut Vec<[usize; 2]>) {
        let (links, mut count) = (self.links.as_chunks().0, 0);
        pairs.resize(links.len(), [0; 2]);
        // Each is written, and then kept or not, because a branch here could not be predicted.
        for &[[a, _], [b, _]] in links {
            pairs[count] = [a.min(b) as usize, a.max(b) as usize];
            count += usize::from(self.are_close(a as usize, b as usize));
        }
        pairs.truncate(count);
    }

    /// Calls `found` once with the number of each roomy box that overlaps `bounds`, in no useful order.
    #[inline]
    pub fn search(&self, bounds: Rect, mut found: impl FnMut(usize)) {
        if self.has_few() {
            let overlaps = |&other: &usize| Edges::from(bounds).overlaps(self.boxes[other]);
            return (0..self.boxes.len()).filter(overlaps).for_each(found);
        }
        let mut if_current = |number: usize, edges| {
            if self.boxes[number] == edges {
                found(number);
            }
        };
        self.packed.search(bounds, &mut if_current);
        self.grid.search(bounds, if_current);
    }

    /// Changes a tight box. If its roomy one has to grow for that, it takes a margin too.
    #[inline]
    pub fn cover(&mut self, number: usize, needed: Rect, margin: Vec2) {
        self.tight[number] = needed.into();
        if !self.boxes[number].covers(needed.into()) {
            self.grow(number, self.boxes[number].with(needed.into(), margin));
        }
    }

    #[inline(never)]
    fn grow(&mut self, number: usize, new: Rect) {
        let old = self.boxes[number];
        let (mut first, mut links) =
            (std::mem::take(&mut self.first), std::mem::take(&mut self.links));
        self.search(new, |other| {
            if other != number && !old.overlaps(self.boxes[other]) {
                link(&mut first, &mut links, [number, other]);
            }
        });
        (self.first, self.links, self.boxes[number]) = (first, links, new.into());
        self.growths += 1;
        if !self.has_few() {
            self.grid.insert(number, new);
        }
    }

    /// The tight boxes that overlap one, in no useful order.
    #[inline(always)]
    pub fn near(&self, number: usize) -> impl Iterator<Item = usize> {
        let (mut next, own) = (self.first[number], self.tight[number]);
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                let &[other, after] = self.links.get(next as usize)?;
                next = after;
                if own.overlaps(self.tight[other as usize]) {
                    return Some(other as usize);
                }
            },
        )
    }
}

#[inline]
fn link(first: &mut [u32], links: &mut Vec<[u32; 2]>, [a, b]: [usize; 2]) {
    let place = links.len() as u32;
    links.extend([[b as u32, first[a]], [a as u32, first[b]]]);
    (first[a], first[b]) = (place, place + 1);
}

#[cfg(test)]
mod tests {
    use rand_pcg::{Pcg32, rand_core::Rng};

    use super::*;
    use crate::physics::overlaps;

    #[test]
    fn each_list_has_exactly_what_looking_at_every_box_finds() {
        let mut random = Pcg32::new(0, 0);
        let mut between =
            |low: f32, high| low.lerp(high, random.next_u32() as f32 / u32::MAX as f32);
        // Half are typical. The rest are up to the whole arena, and often long and thin.
        let mut any_box = |arena: f32| {
            let most = if between(0.0, 1.0) < 0.5 { 4.0 } else { 11.0 };
            let mut pair = |low, high| vec2(between(low, high), between(low, high));
            Rect::from_center_size(pair(-arena, arena), pair(-1.0, most).exp2())
        };
        let dense = [(10, 100.0), (25, 50.0), (300, 10.0), (300, 200.0), (1000, 1000.0)];
        for (count, arena) in dense.into_iter().chain([(1000, 5000.0)]) {
            let mut boxes: Vec<Rect> = (0..count).map(|_| any_box(arena)).collect();
            let (mut broad_phase, mut near) = (BroadPhase::default(), Vec::new());
            broad_phase.set_tight(boxes.iter().map(|&tight| tight.into()));
            broad_phase.reset(vec2(17.0, 12.0));
            (0..count).for_each(|number| broad_phase.add(number, boxes[number].inflate(1.0)));
            for turn in broad_phase.turns() {
                let number = broad_phase.turn(turn, &mut near);
                broad_phase.accept(turn, number, &near);
            }
            (0..count).step_by(20).for_each(|moved| boxes[moved] = any_box(arena));
            broad_phase.set_tight(boxes.iter().map(|&tight| tight.into()));
            // The densest are too heaped to be mended.
            let is_mended = broad_phase.mend(|number| boxes[number].inflate(1.0));
            assert!(is_mended || arena < 5000.0);
            for grown in (0..count).filter(|number| number % 3 == 0 || !is_mended).chain(0..5) {
                boxes[grown] = any_box(arena);
                broad_phase.cover(grown, boxes[grown], Vec2::ZERO);
            }

            for own in 0..count {
                let mut found: Vec<_> = broad_phase.near(own).collect();
                found.sort();
                let expected =
                    (0..count).filter(|&other| other != own && overlaps(boxes[own], boxes[other]));
                assert_eq!(found, expected.collect::<Vec<_>>());
            }
        }
    }
}
