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
    /// The size that most bodies' boxes in the broad phase are within.
    pub swept_size: Vec2,
    /// In a dense crowd most bodies will turn, so each is given this much room to, all round.
    room: Option<f32>,
}

impl Crowd {
    #[inline]
    pub fn of(solids: &[Solid], arena_half: Vec2) -> Self {
        if solids.len() <= FEW {
            Self { slice: TICK_END, ..default() }
        } else {
            Self::sampled(solids, arena_half)
        }
    }

    fn sampled(solids: &[Solid], arena_half: Vec2) -> Self {
        const MOST_SLICES: u32 = 64;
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
        let sizes_a_tick =
            most_are_under(0.75, &|it| speed(it) / it.half.max_element()) * TICK_END as f32 / 2.0;
        let slice = TICK_END / f64::from(((sizes_a_tick / 2.0) as u32).clamp(1, MOST_SLICES));
        let area: f32 = sample.iter().map(|solid| solid.half.element_product()).sum();
        let is_dense = area * step as f32 > DENSE * arena_half.element_product();
        let room = is_dense.then(|| most_are_under(0.5, &speed) * slice as f32);

        let crowd = Self { slice, room, swept_size: Vec2::ZERO };
        let size = |solid: &Solid| crowd.with_room_to_turn(solid.bounds(0.0, slice), solid).size();
        let [x, y] = [0, 1].map(|axis| {
            let [half, most] = [0.5, 0.95].map(|share| most_are_under(share, &|it| size(it)[axis]));
            1.12 * most.min(2.0 * half)
        });
        Self { swept_size: vec2(x, y), ..crowd }
    }

    #[inline]
    pub fn with_room_to_turn(&self, bounds: Rect, body: &Solid) -> Rect {
        self.room.map_or(bounds, |room| {
            let (centre, half) = (bounds.center(), body.half + room);
            Rect { min: bounds.min.min(centre - half), max: bounds.max.max(centre + half) }
        })
    }
}
