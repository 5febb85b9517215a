//! Finding each contact of a tick in turn.

use bevy::prelude::*;

use super::{
    bodies::Bodies,
    crowd::Crowd,
    join,
    overlap::Overlaps,
    queue::{Meeting, Queue},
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
}

impl Timeline {
    /// Sweeps every body, gets overlapping ones apart and works out the groups. Says whether every
    /// body could be dealt with.
    pub fn begin(&mut self, bodies: &mut Bodies, arena_half: Vec2, tick: u64) -> bool {
        bodies.turned.clear();
        (bodies.now, self.open, self.crowd) =
            (0.0, arena_half, Crowd::of(&bodies.solids, arena_half));

        let (mut overlaps, mut links) = (Overlaps::default(), Vec::new());
        self.sweep_all(bodies, |bodies, slot, near| {
            let is_admitted = overlaps.admit(bodies, slot, near);
            join::look_for_links(bodies, slot, near, &mut links);
            is_admitted
        });
        let is_exact = overlaps.part(bodies, tick);
        if !links.is_empty() {
            join::regroup(bodies, &mut links);
        }
        is_exact
    }

    /// The earliest meeting that is still to come, to which the time is moved on.
    #[inline]
    pub fn next(&mut self, bodies: &mut Bodies) -> Option<Meeting> {
        loop {
            // A body may turn many times at one moment, and is swept once when those are over.
            if !self.queue.has_any_by(bodies.now + MOMENT, &bodies.solids) {
                while let Some(slot) = bodies.turned.pop() {
                    self.sweep_again(bodies, slot);
                }
            }
            match self.queue.pop(&bodies.solids) {
                Some(meeting) if meeting.still_holds(&bodies.solids) => {
                    bodies.now = bodies.now.max(meeting.time);
                    return Some(meeting);
                }
                Some(_) => {}
                None if self.queue.horizon >= TICK_END => return None,
                None => {
                    bodies.now = self.queue.horizon;
                    self.sweep_all(bodies, |_, _, _| true);
                }
            }
        }
    }

    /// Starts a slice of the tick. `admit` sees each pair that is near, and may leave a body out.
    fn sweep_all(
        &mut self,
        bodies: &mut Bodies,
        mut admit: impl FnMut(&mut Bodies, Slot, &[Slot]) -> bool,
    ) {
        let (now, horizon) = (bodies.now, (bodies.now + self.crowd.slice).min(TICK_END));
        self.queue.start(now, horizon, bodies.solids.len());

        let (solids, walls) = (&bodies.solids[..], bodies.walls);
        bodies.swept.reset(solids.len(), self.crowd.swept_size);
        for (slot, body) in (walls..).zip(&solids[walls..]) {
            if body.role != Role::Ghost {
                let bounds = body.bounds(now, horizon);
                try_walls(&mut self.queue, solids, walls, slot, bounds, self.open);
                if body.layers != 0 {
                    bodies.swept.add(slot, self.crowd.with_room_to_turn(bounds, body));
                }
            }
        }
        for turn in bodies.swept.turns() {
            let slot = bodies.swept.turn(turn, &mut self.near);
            if !self.near.is_empty() && !admit(bodies, slot, &self.near) {
                bodies.swept.remove(slot);
                continue;
            }
            for &other in &self.near {
                try_pair(&mut self.queue, &bodies.solids, [slot.min(other), slot.max(other)], now);
            }
            bodies.swept.accept(turn, slot, &self.near);
        }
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
