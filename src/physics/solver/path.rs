//! What the physics remembers of a body from one tick to the next.

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use crate::state::SpawnOrder;

/// The physics' own notes on a body. Every body is given one.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component)]
#[component(clone_behavior = Ignore)]
pub struct Path {
    /// With the digits that `Position` has no room for, so that a slow body far from the origin
    /// still moves.
    pub(super) position: DVec2,
    /// Bodies that are joined all name the same one of them here.
    pub(super) group: Option<SpawnOrder>,
    /// What the systems in `PhysicsSystems::Forces` added to its velocity in the last tick.
    pub(super) kick: Vec2,
    /// By axis.
    pub(super) flight: [Flight; 2],
    /// What rounding has left out of a falling body's `Velocity`, or a long fall would drift.
    pub(super) carry: Vec2,
    /// By axis: the energy, for each unit of mass, of elastic bounces that are over in less than a
    /// tick. The body rests meanwhile, and its next impact has the energy back. It is negative for one
    /// that was given more than it had, to keep it out of another.
    pub(super) tremor: Vec2,
    /// Its velocity before this tick's forces, other than gravity.
    #[serde(skip)]
    pub(super) unforced: Option<Vec2>,
}

/// How a body ended the last tick on one axis, and so what its `Velocity` there stands for.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Flight {
    /// It was at rest, or under no force. That is its true velocity.
    #[default]
    Still,
    /// Gravity alone moved it. That is its true velocity, which is half a kick past the swept one.
    Falling,
    /// A system moved it. That is its swept velocity, to which the next whole kick is added. Halving
    /// a kick that changes from tick to tick would make a spring gain energy.
    Pushed,
}

impl Path {
    /// The body's position in full precision. A position that you set yourself is taken as it is.
    pub fn exact(&self, position: Vec2) -> DVec2 {
        if self.has_left(position) { position.as_dvec2() } else { self.position }
    }

    /// Whether the body has stuck to another, and moves as one with it.
    pub fn is_joined(&self) -> bool {
        self.group.is_some()
    }

    /// Whether something other than the physics has put the body elsewhere.
    pub(super) fn has_left(&self, position: Vec2) -> bool {
        self.position.as_vec2() != position
    }

    /// Whether the last tick left nothing in it but a position.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.kick == Vec2::ZERO
            && self.tremor == Vec2::ZERO
            && self.flight == [Flight::Still; 2]
            && self.group.is_none()
    }

    /// A velocity with as much of gravity's kick as is due when a tick starts. A falling body has had half.
    pub(crate) fn kicked(&mut self, velocity: Vec2, kick: Vec2) -> Vec2 {
        let share = self.flight.map(|flight| if flight == Flight::Falling { 0.5 } else { 1.0 });
        self.add(velocity, kick * Vec2::from(share))
    }

    /// Adds to a velocity, and carries what is rounded away to the next sum.
    pub(super) fn add(&mut self, velocity: Vec2, gain: Vec2) -> Vec2 {
        let (gain, falls) =
            (gain + self.carry, self.flight.map(|flight| flight == Flight::Falling));
        let sum = velocity + gain;
        // Joined bodies have to keep exactly one velocity.
        let is_carried = BVec2::from(falls) & BVec2::splat(self.group.is_none());
        self.carry = Vec2::select(is_carried, gain - (sum - velocity), Vec2::ZERO);
        sum
    }

    /// Whatever changes the velocity between this and the first sweep is a force.
    pub(crate) fn await_forces(&mut self, velocity: Vec2) {
        self.unforced = Some(velocity);
    }

    /// From the fields that version 1 of the replay format has.
    pub(crate) fn from_version_1(
        (position, group, kick): (DVec2, Option<SpawnOrder>, Vec2),
    ) -> Self {
        let flight =
            kick.to_array().map(|kick| if kick == 0.0 { Flight::Still } else { Flight::Pushed });
        Self { position, group, kick, flight, ..default() }
    }
}
