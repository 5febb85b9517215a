//! How to sweep a tick's bodies, going by their number and their mean size and speed.

use super::{broad_phase::FEW, queries::Paths};
use crate::state::TICK;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crowd {
    pub bodies: usize,
    /// The number of parts in which to sweep the tick.
    ///
    /// It is 1 unless a crowd travels several times its size in a tick. Swept all at once, each of
    /// those bodies would seem to be near most of the others.
    pub slices: u32,
    /// The mean size of the space that a body crosses in a slice.
    pub swept_size: f32,
}

impl Crowd {
    pub fn of(bodies: usize, paths: &Paths) -> Self {
        const MOST_SLICES: u64 = 64;
        if bodies <= FEW {
            return Self { bodies, slices: 1, swept_size: 0.0 };
        }
        // Whole pixels add up to the same in any order.
        let (size, travel) = paths.iter().fold((0, 0), |(size, travel), (_, path)| {
            let speed = path.velocity().abs().max_element() as f32;
            let own_size = ((2.0 * path.shape.half.max_element()) as u16).max(1);
            (size + u64::from(own_size), travel + u64::from((speed * TICK + 0.5) as u16))
        });
        let slices = (travel / (2 * size)).clamp(1, MOST_SLICES) as u32;
        let swept_size = (size as f32 + travel as f32 / slices as f32) / bodies as f32;
        Self { bodies, slices, swept_size }
    }
}
