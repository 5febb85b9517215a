//! The messages that tell everyone else about a collision.

use bevy::{ecs::entity::MapEntities, prelude::*};
use serde::{Deserialize, Serialize};

use super::Side;

/// A body has hit another body or a wall.
///
/// As a message it is written once, and either body may be the one in `entity`. To pick out a kind
/// of pair, look at it [both ways](Self::both_ways). It is also triggered on each of the two, with
/// that one in `entity`, so an observer of all entities sees it twice.
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = pong_app();
/// let brick = app.spawn((Collider::new(20.0, 60.0), Position(vec2(100.0, 150.0))));
/// app.start().entity_mut(brick).observe(|hit: On<Impact>, mut commands: Commands| {
///     commands.entity(hit.entity).despawn();
/// });
/// app.spawn((Ball, Position(vec2(0.0, 150.0)), Velocity(vec2(400.0, 0.0))));
/// app.run_ticks(30);
/// assert!(app.world().get_entity(brick).is_err());
/// ```
#[derive(
    Message,
    EntityEvent,
    MapEntities,
    Reflect,
    Serialize,
    Deserialize,
    Clone,
    Copy,
    Debug,
    PartialEq,
)]
pub struct Impact {
    /// One of the bodies.
    #[entities]
    pub entity: Entity,
    /// The body or [`Wall`](super::Wall) that it met.
    #[entities]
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

/// Bodies have come to rest together, and lost energy by it. That is no [`Impact`], and has no pass.
///
/// It ends a box's bouncing, or the rattle of a lossy row that is driven into a wall. Bodies that
/// only go on resting write nothing.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Settled {
    /// The two that met. Others that touch them may have settled with them.
    pub contact: Impact,
    /// When, from the start of the tick.
    pub seconds: f64,
    /// The energy lost by all the bodies that settled.
    pub energy_lost: f64,
}

impl Impact {
    /// `side` is the first body's.
    pub(super) fn between(
        [entity, other]: [Entity; 2],
        side: Side,
        [a, b]: [Rect; 2],
        before: [Vec2; 2],
        after: [Vec2; 2],
    ) -> Self {
        let point = a.min.max(b.min).midpoint(a.max.min(b.max));
        Self { entity, other, point, normal: side.opposite().outward(), before, after }
    }

    pub(super) fn at_wall(
        [entity, other]: [Entity; 2],
        side: Side,
        point: Vec2,
        before: Vec2,
        after: Vec2,
    ) -> Self {
        let (before, after) = ([before, Vec2::ZERO], [after, Vec2::ZERO]);
        Self { entity, other, point, normal: side.opposite().outward(), before, after }
    }

    /// The impact as each of the two saw it.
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
