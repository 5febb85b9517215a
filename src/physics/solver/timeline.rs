//! Finding each contact of a tick in turn.

use bevy::prelude::*;

use super::{
    bodies::Bodies,
    crowd::Crowd,
    edges::Edges,
    join,
    overlap::{self, Overlaps},
    queue::{Queue, TimeOfImpact},
    solid::{Role, Slot, Solid, TICK_END},
    sweep::{enter, meet, meet_wall},
};
use crate::physics::Side;

/// Contacts that are no further apart than this are at the same moment.
const MOMENT: f64 = TICK_END / (1_u64 << 30) as f64;

#[derive(Clone, Debug, Default)]
pub(super) struct Timeline {
    queue: Queue,
    crowd: Crowd,
    /// Half the arena, inside which there is no wall.
    open: Vec2,
    /// What is near the body that is being added.
    near: Vec<Slot>,
    /// Those that were close as this slice of the tick began.
    pairs: Vec<[Slot; 2]>,
}

impl Timeline {
    /// Sweeps every body, gets overlapping ones apart and works out the groups. Says whether every
    /// body could be dealt with.
    pub fn begin(&mut self, bodies: &mut Bodies, arena_half: Vec2, tick: u64) -> bool {
        bodies.turned.clear();
        (bodies.now, self.open, self.crowd) =
            (0.0, arena_half, Crowd::of(&bodies.solids, arena_half));

        self.start_slice(bodies);

        // What is done about a heap depends on the order of the lists, so those have to be new.
        let mut overlaps = Overlaps::default();
        if !self.mend_lists(bodies)
            || self.pairs.iter().any(|&pair| overlap::is_inside(bodies, pair))
        {
            self.make_lists(bodies, |bodies, slot, near| overlaps.admit(bodies, slot, near));
        }
        self.sweep_pairs(bodies);
        let is_exact = overlaps.part(bodies, tick);
        join::regroup(bodies, &self.pairs);
        is_exact
    }

    /// The earliest meeting that is still to come, to which the time is moved on.
    #[inline]
    pub fn next(&mut self, bodies: &mut Bodies) -> Option<TimeOfImpact> {
        loop {
            // A body may turn many times at one moment, and is swept once when those are over.
            if !self.queue.has_any_by(bodies.now + MOMENT, &bodies.solids) {
                while let Some(slot) = bodies.turned.pop() {
                    self.sweep_again(bodies, slot);
                }
            }
            match self.queue.pop(&bodies.solids) {
                Some(toi) if toi.still_holds(&bodies.solids) => {
                    bodies.now = bodies.now.max(toi.time);
                    return Some(toi);
                }
                Some(_) => {}
                None if self.queue.horizon >= TICK_END => return None,
                None => {
                    bodies.now = self.queue.horizon;
                    self.start_slice(bodies);
                    self.make_lists(bodies, |_, _, _| true);
                    self.sweep_pairs(bodies);
                }
            }
        }
    }

    /// Works out the space that each body will cross in the next slice of the tick, and any wall there.
    #[inline(always)]
    fn start_slice(&mut self, bodies: &mut Bodies) {
        let (now, horizon) = (bodies.now, (bodies.now + self.crowd.slice).min(TICK_END));
        let (solids, walls) = (&bodies.solids[..], bodies.walls);
        self.queue.start(now, horizon, solids.len());
        bodies.swept.set_tight(solids.iter().enumerate().map(
            #[inline(always)]
            |(slot, body)| {
                if slot < walls || body.role == Role::Ghost {
                    return Edges::NOTHING;
                }
                let bounds = body.bounds(now, horizon);
                try_walls(&mut self.queue, solids, walls, slot, bounds, self.open);
                if body.layers == 0 { Edges::NOTHING } else { bounds.into() }
            },
        ));
    }

    /// Finds the close pairs from the last tick's lists, if those are still of use.
    fn mend_lists(&mut self, bodies: &mut Bodies) -> bool {
        let is_mended = bodies.swept.mend(|slot| self.crowd.roomy_box(&bodies.solids[slot], 0.0));
        if is_mended {
            bodies.swept.close_pairs(&mut self.pairs);
        }
        is_mended
    }

    /// Finds them afresh. `admit` sees each body with some that are near it, and may leave it out.
    fn make_lists(
        &mut self,
        bodies: &mut Bodies,
        mut admit: impl FnMut(&mut Bodies, Slot, &[Slot]) -> bool,
    ) {
        bodies.swept.reset(self.crowd.swept_size);
        for (slot, body) in bodies.solids.iter().enumerate().skip(bodies.walls) {
            if body.role != Role::Ghost && body.layers != 0 {
                bodies.swept.add(slot, self.crowd.roomy_box(body, bodies.now));
            }
        }
        for turn in bodies.swept.turns() {
            let slot = bodies.swept.turn(turn, &mut self.near);
            if self.near.is_empty() || admit(bodies, slot, &self.near) {
                bodies.swept.accept(turn, slot, &self.near);
            } else {
                bodies.swept.remove(slot);
            }
        }
        bodies.swept.close_pairs(&mut self.pairs);
    }

    fn sweep_pairs(&mut self, bodies: &Bodies) {
        self.pairs
            .iter()
            .for_each(|&pair| try_pair(&mut self.queue, &bodies.solids, pair, bodies.now));
    }

    #[inline]
    fn sweep_again(&mut self, bodies: &mut Bodies, slot: Slot) {
        let body = &mut bodies.solids[slot];
        body.awaits_sweep = false;
        if body.role == Role::Ghost {
            return;
        }
        let bounds = body.bounds(bodies.now, self.queue.horizon);
        if body.layers != 0 {
            // It is likely to turn again.
            let margin =
                body.velocity.map(f32::abs) * ((self.queue.horizon - bodies.now) / 2.0) as f32;
            bodies.swept.cover(slot, bounds, margin);
        }
        try_walls(&mut self.queue, &bodies.solids, bodies.walls, slot, bounds, self.open);
        for other in bodies.swept.near(slot).filter(|&other| !bodies.solids[other].awaits_sweep) {
            try_pair(
                &mut self.queue,
                &bodies.solids,
                [slot.min(other), slot.max(other)],
                bodies.now,
            );
        }
    }
}

#[inline(always)]
fn try_walls(
    queue: &mut Queue,
    solids: &[Solid],
    walls: usize,
    slot: Slot,
    bounds: Rect,
    open: Vec2,
) {
    if bounds.max.max(-bounds.min).cmpgt(open).any() && solids[slot].is_solid() {
        for (number, wall) in solids[..walls].iter().enumerate() {
            if let Role::Wall(side) = wall.role
                && let Some(time) = meet_wall(&solids[slot], wall, side)
            {
                queue.offer(time, [slot, number], side, solids);
            }
        }
    }
}

#[inline(always)]
fn try_pair(queue: &mut Queue, solids: &[Solid], [a, b]: [Slot; 2], now: f64) {
    if !solids[a].stops(&solids[b]) {
        try_sensors(queue, solids, [a, b], now);
    } else if let Some((time, side)) = meet(&solids[a], &solids[b], queue.horizon) {
        queue.offer(time, [a, b], side, solids);
    }
}

#[inline(never)]
fn try_sensors(queue: &mut Queue, solids: &[Solid], [a, b]: [Slot; 2], now: f64) {
    for [sensor, body] in [[a, b], [b, a]] {
        if solids[sensor].senses(&solids[body])
            && let Some(time) = enter(&solids[sensor], &solids[body], now)
        {
            // An entry has no side.
            queue.offer(time, [sensor, body], Side::Left, solids);
        }
    }
}
