//! Following a steady force with straight lines.
//!
//! A force bends a body's path all through a tick, but the sweep knows only straight lines. So a body
//! is swept along the chord of its parabola, at its *swept* velocity. Its *true* velocity is slower
//! than that in the tick's first half and faster in the second. Contacts are found with the first,
//! and judged, resolved and reported with the second, which is what keeps energy.

use bevy::prelude::*;

use super::{
    bodies::Bodies,
    force::{Force, Source},
    path::{Flight, Path},
    solid::{Role, Slot},
};
use crate::physics::Axis;

impl Bodies {
    /// Notes what forces have done to a body as a tick starts, and what it was joined to.
    #[inline(always)]
    pub fn take_forces(&mut self, slot: Slot, path: &Path, pull: Vec2) {
        let solid = &mut self.solids[slot];
        let unforced = path.unforced.filter(|_| solid.role != Role::Unpushable);
        let own_kick = unforced.map_or(Vec2::ZERO, |before| solid.velocity - before);
        if own_kick == Vec2::ZERO && pull == Vec2::ZERO && path.is_plain() {
            return;
        }
        // What can no longer be pushed has nothing left to remember.
        let path = if unforced.is_some() { path } else { &default() };
        let forces = [0, 1].map(|on| Force::new(path, pull, own_kick, on));
        for on in (0..2).filter(|&on| forces[on].is_undisturbed && forces[on].steady() != 0.0) {
            // It has been given a whole kick, and its chord has only half of one.
            solid.velocity[on] -= forces[on].steady() / 2.0;
            solid.has_news = true;
        }
        let label = path.group.filter(|_| solid.is_pushable() && solid.joins);
        self.has_groups |= label.is_some();
        self.has_forces |= forces.iter().any(|force| force.kick != 0.0 || force.tremor != 0.0);
        let notes = self.note(slot);
        (notes.own_kick, notes.forces, notes.label) = (own_kick, forces, label);
    }

    /// Writes down what the next tick needs, and returns what the body's `Velocity` is still due.
    #[inline]
    pub fn leave_forces(&self, slot: Slot, path: &mut Path) -> Vec2 {
        let ends = self.shared(slot).forces.map(Force::finish);
        path.kick = self.notes[slot].own_kick;
        path.flight = ends.map(|end| end.flight);
        path.tremor = ends.map(|end| end.tremor).into();
        let goes_on_falling =
            path.flight.map(|flight| flight == Flight::Falling && path.group.is_none());
        path.carry = Vec2::select(goes_on_falling.into(), path.carry, Vec2::ZERO);
        ends.map(|end| end.due).into()
    }

    #[inline]
    pub fn force(&self, slot: Slot, axis: Axis) -> Force {
        if self.has_forces { self.shared(slot).forces[axis as usize] } else { default() }
    }

    #[inline]
    pub fn force_mut(&mut self, slot: Slot, axis: Axis) -> &mut Force {
        &mut self.note(self.leader(slot)).forces[axis as usize]
    }

    /// A body's true velocity less its swept one, now.
    #[inline(always)]
    pub fn lead(&self, slot: Slot) -> Vec2 {
        if !self.has_forces {
            return Vec2::ZERO;
        }
        let ([x, y], gone) = (&self.shared(slot).forces, self.gone());
        vec2(x.lead(gone), y.lead(gone))
    }

    #[inline]
    pub fn true_velocity(&self, slot: Slot) -> Vec2 {
        self.solids[slot].velocity + self.lead(slot)
    }

    /// How fast the first of two bodies is truly moving towards the second, which is higher on an axis.
    #[inline]
    pub fn closing(&self, pair: [Slot; 2], axis: Axis) -> f64 {
        let [low, high] = pair.map(|slot| f64::from(self.true_velocity(slot)[axis as usize]));
        low - high
    }

    /// Sets a body free on an axis, and gives it a true speed there.
    #[inline]
    pub fn set_true_speed(&mut self, slot: Slot, axis: Axis, speed: f32) {
        let force = self.force(slot, axis).freed(self.gone());
        *self.force_mut(slot, axis) = Force { is_undisturbed: false, ..force };
        self.set_speed(slot, axis, speed - force.lead(self.gone()));
    }

    /// Takes in the velocity that a pass has left a body with.
    ///
    /// A response that aims a body also ends what a system's force was doing to it in this tick, such
    /// as bending its flight. So such a force goes on only where the body just `bounced`.
    #[inline]
    pub fn set_true_velocity(&mut self, slot: Slot, velocity: Vec2, bounced: Option<Axis>) {
        if !self.has_forces {
            return self.set_velocity(slot, velocity);
        }
        let before = self.true_velocity(slot);
        for axis in
            Axis::BOTH.into_iter().filter(|&on| velocity[on as usize] != before[on as usize])
        {
            let force = self.force_mut(slot, axis);
            if force.source == Source::Steady && bounced != Some(axis) {
                (force.source, force.skew) = (Source::Sudden, 0.0);
            }
            self.set_true_speed(slot, axis, velocity[axis as usize]);
        }
    }

    /// Lets forces move a body that was held.
    #[inline]
    pub fn free(&mut self, slot: Slot, axis: Axis) {
        if self.force(slot, axis).is_held {
            self.set_true_speed(slot, axis, self.solids[slot].velocity[axis as usize]);
        }
    }

    /// Readies two bodies for their impact. Each is set free, and its tremor becomes speed towards the
    /// other. That changes momentum, so it needs something that cannot be pushed to have a part. Two
    /// free bodies share their tremors, which so find their way to a wall.
    #[inline]
    pub fn wake(&mut self, pair @ [low, high]: [Slot; 2], axis: Axis) {
        if !self.has_forces {
            return;
        }
        let forces = pair.map(|slot| self.force(slot, axis));
        pair.into_iter().for_each(|slot| self.free(slot, axis));
        if forces.iter().all(|force| force.tremor == 0.0) {
            return;
        }
        let are_pushable = pair.iter().all(|&slot| self.solids[slot].is_pushable());
        if are_pushable && forces.iter().all(|force| !force.is_held) {
            let share = (self.mass(high) / (self.mass(low) + self.mass(high))) as f32;
            let tremor = forces[0].tremor.lerp(forces[1].tremor, share);
            return pair.into_iter().for_each(|slot| self.force_mut(slot, axis).tremor = tremor);
        }
        for ((slot, force), sign) in pair.into_iter().zip(forces).zip([1.0, -1.0]) {
            let before = if force.is_held { 0.0 } else { self.closing(pair, axis) as f32 };
            let squared = before * before + 2.0 * force.tremor;
            // A negative tremor is repaid only by an impact strong enough to still be one afterwards.
            if force.tremor != 0.0
                && (force.is_held || !are_pushable)
                && squared > before * before / 2.0
            {
                let speed = self.true_velocity(slot)[axis as usize];
                self.set_true_speed(slot, axis, speed + sign * (squared.sqrt() - before));
                self.force_mut(slot, axis).tremor = 0.0;
            }
        }
    }
}
