//! How a body has been hemmed in during this tick.

use bevy::prelude::*;

use crate::physics::{Axis, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Strain {
    /// By `Axis`: whether it waits for the next tick.
    held: [bool; 2],
    /// By `Side`: whether it has met something unpushable there, directly or through other bodies.
    braced: [bool; 4],
}

impl Strain {
    /// The part of a velocity that is not held.
    pub fn allow(self, velocity: Vec2) -> Vec2 {
        Vec2::select(BVec2::from_array(self.held), Vec2::ZERO, velocity)
    }

    /// Adds another body's strain to this one's.
    pub fn take_on(&mut self, other: Self) {
        self.held = std::array::from_fn(|axis| self.held[axis] | other.held[axis]);
        self.braced = std::array::from_fn(|side| self.braced[side] | other.braced[side]);
    }

    pub fn hold(&mut self, axis: Axis) {
        self.held[axis as usize] = true;
    }

    pub fn is_held(self, axis: Axis) -> bool {
        self.held[axis as usize]
    }

    pub fn brace(&mut self, side: Side) {
        self.braced[side as usize] = true;
    }

    pub fn is_braced(self, side: Side) -> bool {
        self.braced[side as usize]
    }
}
