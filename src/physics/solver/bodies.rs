//! Every body and wall of a tick, where each is by now, and what touches what.

use std::num::NonZeroU32;

use bevy::prelude::*;

use super::{
    broad_phase::BroadPhase,
    force::Force,
    solid::{Role, Slot, Solid},
};
use crate::{
    physics::{Axis, Side},
    state::{SpawnOrder, TICKS_PER_SECOND},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Bodies {
    pub solids: Vec<Solid>,
    pub notes: Vec<Notes>,
    blank: Notes,
    /// How many of the first slots are walls.
    pub walls: usize,
    pub shared_restitution: Option<f32>,
    /// Whether any has a kick or a tremor. If none has, true velocities are swept ones.
    pub has_forces: bool,
    /// Whether any has a `label`.
    pub has_groups: bool,
    /// The time that the tick has reached.
    pub now: f64,
    /// The space that each will cross.
    pub swept: BroadPhase,
    /// Those that await a sweep.
    pub turned: Vec<Slot>,
}

/// What is known of a body only once something has happened to it in this tick. Joined bodies are a
/// group, and all but the ring, `label`, `own_kick` and `met` is kept for them by their leader.
#[derive(Clone, Copy, Debug, Default)]
// What every contact needs is in the first cache line.
#[repr(C, align(64))]
pub(super) struct Notes {
    pub leader: u32,
    /// The members of a group are a ring.
    pub next: u32,
    /// Of the whole group, or 0 for a body that is alone.
    pub mass: f64,
    /// By axis.
    pub forces: [Force; 2],
    /// The group that it was in as the last tick ended.
    pub label: Option<SpawnOrder>,
    /// What systems' forces added to its own velocity, to compare with the next tick's.
    pub own_kick: Vec2,
    /// By side: whether something unpushable is at rest there, directly or through other bodies.
    pub is_braced: [bool; 4],
    pub is_overlapped: bool,
    /// By side: the last body that it met there, once it has turned a few times.
    pub met: [Option<NonZeroU32>; 4],
    /// By axis.
    pub rattles: [Rattle; 2],
    /// The last pool that it was in, counting from 1.
    pub pool: u32,
    pub jam: Jam,
}

/// A body's impacts that came before it had got anywhere since the one before.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rattle {
    /// The time of its latest impact of any kind, once there has been one of these.
    pub last: f64,
    pub count: u32,
    /// 1 less the product of their restitutions.
    pub lost: f32,
}

/// The bodies that have hit each other, as a tree whose root keeps the counts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jam {
    pub parent: u32,
    pub bodies: u32,
    pub impacts: u32,
}

impl Notes {
    pub fn new(slot: Slot) -> Self {
        let own = slot as u32;
        Self {
            leader: own,
            next: own,
            jam: Jam { parent: own, bodies: 1, impacts: 0 },
            ..default()
        }
    }
}

impl Bodies {
    /// Makes room for this many, of which each is then [`set`](Self::set).
    pub fn resize(&mut self, count: usize, walls: usize) {
        self.solids.resize(count, default());
        self.notes.truncate(count);
        self.notes.extend((self.notes.len()..count).map(Notes::new));
        self.walls = walls;
    }

    /// The share of the tick that has gone.
    #[inline]
    pub fn gone(&self) -> f32 {
        (self.now * f64::from(TICKS_PER_SECOND)) as f32
    }

    /// Puts a body in its slot, as a tick starts.
    #[inline]
    pub fn set(&mut self, slot: Slot, solid: Solid) {
        if self.solids[slot].has_notes {
            self.notes[slot] = Notes::new(slot);
        }
        self.solids[slot] = solid;
    }

    #[inline]
    pub fn note(&mut self, slot: Slot) -> &mut Notes {
        self.solids[slot].has_notes = true;
        &mut self.notes[slot]
    }

    /// Most bodies have none, and this does not go to memory for those.
    #[inline]
    pub fn notes(&self, slot: Slot) -> &Notes {
        if self.solids[slot].has_notes { &self.notes[slot] } else { &self.blank }
    }

    /// The notes that a body's leader keeps.
    #[inline]
    pub fn shared(&self, slot: Slot) -> &Notes {
        self.notes(self.leader(slot))
    }

    #[inline]
    pub fn leader(&self, slot: Slot) -> Slot {
        if self.solids[slot].has_notes { self.notes[slot].leader as Slot } else { slot }
    }

    /// The next member of a group, until the ring is back at `first`.
    #[inline]
    pub fn member_after(&self, member: Slot, first: Slot) -> Option<Slot> {
        let next = self.solids[member].has_notes.then(|| self.notes[member].next as Slot);
        next.filter(|&next| next != first)
    }

    /// A body and all that is joined to it.
    pub fn members(&self, first: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(first), move |&member| self.member_after(member, first))
    }

    /// The mass of a body and all that is joined to it.
    #[inline]
    pub fn mass(&self, slot: Slot) -> f64 {
        self.shared(slot).mass.max(self.solids[slot].mass.into())
    }

    pub fn inverse_mass(&self, slot: Slot) -> f64 {
        if self.solids[slot].is_pushable() { 1.0 / self.mass(slot) } else { 0.0 }
    }

    /// The restitution of a pair.
    pub fn restitution(&self, [a, b]: [Slot; 2]) -> f32 {
        let shared = self.shared_restitution.filter(|_| a.min(b) >= self.walls);
        shared.unwrap_or(self.solids[a].restitution * self.solids[b].restitution).max(0.0)
    }

    /// Starts one body on a new line from where it is now.
    #[inline]
    pub fn turn(&mut self, slot: Slot) -> &mut Solid {
        let solid = &mut self.solids[slot];
        (solid.origin, solid.since) = (solid.at(self.now), self.now);
        solid.turns = solid.turns.wrapping_add(1);
        if !std::mem::replace(&mut solid.awaits_sweep, true) {
            self.turned.push(slot);
        }
        solid
    }

    /// Gives a velocity to a body and all that is joined to it.
    #[inline]
    pub fn set_velocity(&mut self, first: Slot, velocity: Vec2) {
        let mut next = Some(first);
        while let Some(member) = next {
            if self.solids[member].velocity != velocity {
                let solid = self.turn(member);
                (solid.velocity, solid.has_news) = (velocity, true);
            }
            next = self.member_after(member, first);
        }
    }

    /// Sets the swept speed on one axis of a body and all that is joined to it.
    pub fn set_speed(&mut self, slot: Slot, axis: Axis, speed: f32) {
        let mut velocity = self.solids[slot].velocity;
        if velocity[axis as usize] != speed {
            // Adding zero turns -0.0 into 0.0.
            velocity[axis as usize] = speed + 0.0;
            self.set_velocity(slot, velocity);
        }
    }

    /// Each wall, and its side.
    pub fn walls(&self) -> impl Iterator<Item = (Slot, Side)> {
        self.solids[..self.walls].iter().enumerate().filter_map(|(slot, wall)| match wall.role {
            Role::Wall(side) => Some((slot, side)),
            _ => None,
        })
    }

    /// Two boxes can meet at their corners, where they would not count as touching. A body that is
    /// caught between two like that has to be seen to be.
    #[inline]
    pub fn note_contact(&mut self, [a, b]: [Slot; 2], side: Side) {
        if self.solids[a].turns.max(self.solids[b].turns) > 3 {
            self.note(a).met[side as usize] = NonZeroU32::new(b as u32 + 1);
            self.note(b).met[side.opposite() as usize] = NonZeroU32::new(a as u32 + 1);
        }
    }

    /// Calls `found` with each wall and each wanted body that lies against a body on an axis, and the side.
    #[inline]
    pub fn touching(
        &self,
        slot: Slot,
        axis: Axis,
        is_wanted: impl Fn(Slot) -> bool,
        mut found: impl FnMut(Slot, Side),
    ) {
        let body = &self.solids[slot];
        for other in self.swept.near(slot) {
            let neighbour = &self.solids[other];
            if body.stops(neighbour)
                && is_wanted(other)
                && let Some(side) = body.touches(neighbour, axis, self.now)
            {
                found(other, side);
            }
        }
        for side in [-1.0, 1.0].map(|sign| axis.towards(sign)) {
            let Some(other) =
                self.notes(slot).met[side as usize].map(|number| number.get() as Slot - 1)
            else {
                continue;
            };
            let neighbour = &self.solids[other];
            if body.stops(neighbour)
                && is_wanted(other)
                && body.depth(neighbour, self.now).cmpge(-body.skin(neighbour)).all()
            {
                found(other, side);
            }
        }
        let skin = body.skin(body)[axis as usize];
        for (other, side) in self.walls().filter(|(_, side)| side.axis() == axis) {
            if body.gap_to(&self.solids[other], side, self.now) <= skin {
                found(other, side);
            }
        }
    }
}
