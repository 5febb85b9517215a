//! How many bodies a tick has, and how large and fast they are on average.

use super::broad_phase::FEW;
use crate::{
    physics::{Collider, Velocity},
    state::TICK,
};

/// The sums are in whole pixels, which add up to the same in any order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crowd {
    bodies: u64,
    size: u64,
    travel: u64,
}

impl Crowd {
    pub fn add(&mut self, collider: Collider, velocity: Velocity) {
        self.bodies += 1;
        self.size += u64::from(collider.size.max_element() as u16).max(1);
        self.travel += u64::from((velocity.abs().max_element() * TICK + 0.5) as u16);
    }

    pub fn bodies(self) -> usize {
        self.bodies as usize
    }

    /// The number of parts in which to sweep the tick.
    ///
    /// It is 1 unless a crowd travels several times its size in a tick. Swept all at once, each of
    /// those bodies would seem to be near most of the others.
    pub fn slices(self) -> u32 {
        const MOST: u64 = 64;
        if self.bodies() <= FEW { 1 } else { (self.travel / (2 * self.size)).clamp(1, MOST) as u32 }
    }

    /// The mean size of the space that a body crosses in a slice.
    pub fn swept_size(self) -> f32 {
        (self.size as f32 + self.travel as f32 / self.slices() as f32) / self.bodies.max(1) as f32
    }
}
