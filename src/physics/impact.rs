//! The message that tells everyone else about a collision.

use bevy::prelude::*;

/// A body has hit another body or a wall.
///
/// Each impact is written once, and either body may be the one in `entity`. To pick out a kind
/// of pair, look at it [both ways](Self::both_ways).
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// One of the bodies.
    pub entity: Entity,
    /// The body or [`Wall`](super::Wall) that it met.
    pub other: Entity,
    /// The middle of the stretch where they touch.
    pub point: Vec2,
    /// The unit vector from `other` towards `entity`, along x or y.
    pub normal: Vec2,
    /// The velocities of `entity` and `other` as they met.
    pub before: [Vec2; 2],
    /// Their velocities as they parted, before any response.
    pub after: [Vec2; 2],
}

impl Impact {
    /// The impact as each of the two parties saw it.
    pub fn both_ways(&self) -> [Self; 2] {
        let swapped = Self {
            entity: self.other,
            other: self.entity,
            point: self.point,
            normal: -self.normal,
            before: [self.before[1], self.before[0]],
            after: [self.after[1], self.after[0]],
        };
        [*self, swapped]
    }

    /// How fast they were approaching along the normal.
    pub fn closing_speed(&self) -> f32 {
        (self.before[1] - self.before[0]).dot(self.normal)
    }

    /// How fast they parted along the normal.
    pub fn separating_speed(&self) -> f32 {
        (self.after[0] - self.after[1]).dot(self.normal)
    }
}
