//! How to sweep a tick's bodies, going by a sample of them. It changes no result, only the cost.

use bevy::prelude::*;

use super::{
    broad_phase::FEW,
    solid::{Role, Solid, TICK_END},
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crowd {
    /// The length of the parts in which the tick is swept.
    ///
    /// It is the whole tick, unless a crowd travels several times its size in one. Swept all at once,
    /// each of those bodies would seem to be near most of the others.
    pub slice: f64,
    /// The size that most bodies' roomy boxes in the broad phase are within.
    pub swept_size: Vec2,
    /// The seconds of a body's path that its roomy box covers.
    ahead: f64,
    /// What that has besides, all round, for the body to turn in.
    room: f32,
}

impl Crowd {
    #[inline]
    pub fn of(solids: &[Solid], arena_half: Vec2) -> Self {
        if solids.len() <= FEW {
            Self { slice: TICK_END, ahead: TICK_END, ..default() }
        } else {
            Self::sampled(solids, arena_half)
        }
    }

    fn sampled(solids: &[Solid], arena_half: Vec2) -> Self {
        const MAX_SLICES: u32 = 64;
        const DENSE: f32 = 0.2;
        let step = (solids.len() / 128) | 1;
        let collides = |solid: &&Solid| solid.is_solid() || solid.role == Role::Sensor;
        let sample: Vec<_> = solids.iter().step_by(step).filter(collides).collect();
        let most_are_under = |share: f32, measure: &dyn Fn(&Solid) -> f32| {
            let mut all: Vec<f32> = sample.iter().map(|solid| measure(solid)).collect();
            let place = (all.len() as f32 * share) as usize;
            if all.is_empty() { 0.0 } else { *all.select_nth_unstable_by(place, f32::total_cmp).1 }
        };

        let speed = |solid: &Solid| solid.velocity.abs().max_element();
        let sizes_a_tick = most_are_under(0.75, &|solid| speed(solid) / solid.half.max_element())
            * TICK_END as f32
            / 2.0;
        let slice = TICK_END / f64::from(((sizes_a_tick / 2.0) as u32).clamp(1, MAX_SLICES));
        let area: f32 = sample.iter().map(|solid| solid.half.element_product()).sum();
        let is_dense = area * step as f32 > DENSE * arena_half.element_product();
        // A slow crowd is given room for several ticks, and a dense one room to turn at once.
        let is_slow = sizes_a_tick < if is_dense { 0.125 } else { 1.0 };
        let slices_of_room = match (is_dense, is_slow) {
            (true, _) => 0.75,
            (false, true) => 3.0,
            (false, false) => 0.0,
        };
        let room = slices_of_room * most_are_under(0.5, &speed) * slice as f32;
        let ahead = if is_slow { 2.0 * slice } else { slice };

        let crowd = Self { slice, ahead, room, swept_size: Vec2::ZERO };
        let size = |solid: &Solid| crowd.roomy_box(solid, 0.0).size();
        let [x, y] = [0, 1].map(|axis| {
            let [half, most] =
                [0.5, 0.95].map(|share| most_are_under(share, &|solid| size(solid)[axis]));
            1.12 * most.min(2.0 * half)
        });
        Self { swept_size: vec2(x, y), ..crowd }
    }

    #[inline]
    pub fn roomy_box(&self, body: &Solid, now: f64) -> Rect {
        let Rect { min, max } = body.bounds(now, now + self.ahead);
        Rect { min: min - self.room, max: max + self.room }
    }
}
