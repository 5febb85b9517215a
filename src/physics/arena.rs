//! The rectangle that bodies move in, and its edges.

use std::fmt;

use bevy::prelude::*;

use super::{Restitution, SpawnOrder};

/// The playing area, centred on the origin. An edge is open unless a [`Wall`] is on it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Arena {
    /// Width and height in pixels.
    pub size: Vec2,
}

impl Default for Arena {
    fn default() -> Self {
        Self { size: vec2(800.0, 600.0) }
    }
}

impl Arena {
    /// The distance from the centre to the edges.
    pub fn half(self) -> Vec2 {
        self.size / 2.0
    }

    /// The middle of an edge.
    pub fn edge(self, side: Side) -> Vec2 {
        side.outward() * self.half()
    }
}

/// Closes an edge of the [`Arena`]. A wall has no thickness, so nothing gets through or behind.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Restitution, SpawnOrder)]
pub struct Wall(pub Side);

/// An edge of the arena, or the player who sits there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Towards -x.
    Left,
    /// Towards +x.
    Right,
    /// Towards +y.
    Top,
    /// Towards -y.
    Bottom,
}

impl Side {
    /// All four, in the order that `side as usize` numbers them.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// The unit vector from the centre towards this side.
    pub const fn outward(self) -> Vec2 {
        match self {
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
            Self::Top => Vec2::Y,
            Self::Bottom => Vec2::NEG_Y,
        }
    }

    /// The unit vector along this edge: up, or to the right.
    pub const fn along(self) -> Vec2 {
        match self.axis() {
            Axis::X => Vec2::Y,
            Axis::Y => Vec2::X,
        }
    }

    /// The axis that crosses this edge.
    pub const fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::X,
            Self::Top | Self::Bottom => Axis::Y,
        }
    }

    /// The side across the arena.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// One of the two directions in which boxes can meet. `vector[axis as usize]` is its component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Left and right.
    X,
    /// Up and down.
    Y,
}

impl Axis {
    /// The side that a signed distance or speed on this axis points to.
    pub fn towards(self, signed: f64) -> Side {
        match (self, signed > 0.0) {
            (Self::X, true) => Side::Right,
            (Self::X, false) => Side::Left,
            (Self::Y, true) => Side::Top,
            (Self::Y, false) => Side::Bottom,
        }
    }
}
