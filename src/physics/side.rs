//! The four directions that an upright box can face.

use std::fmt;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// An edge of the arena, or the player who sits there.
#[derive(
    Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
)]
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
    /// x and then y.
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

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
