//! The ways in which the physics looks at a body.

use bevy::{ecs::query::QueryData, math::DVec2, prelude::*};

use super::{Path, Role, Solid};
use crate::{
    physics::{
        Collider, Ghost, Gravity, Layers, Mass, NeverJoins, Position, Restitution, Sensor, Side,
        Velocity, Wall, impulse::Motion,
    },
    state::SpawnOrder,
};

/// What moving a body needs of it.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Moving {
    pub(super) entity: Entity,
    pub(super) position: &'static mut Position,
    pub(super) velocity: &'static mut Velocity,
    pub(super) path: &'static mut Path,
}

impl MovingItem<'_, '_> {
    /// Its `Path` keeps the digits that its `Position` has no room for.
    #[inline(always)]
    pub(crate) fn put_at(&mut self, position: DVec2) {
        self.path.position = position;
        self.position.set_if_neq(Position(position.as_vec2()));
    }
}

/// What resolving a contact needs of a body.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Body {
    pub(crate) velocity: &'static mut Velocity,
    pub(crate) position: &'static Position,
    pub(crate) collider: &'static Collider,
    pub(crate) restitution: &'static Restitution,
}

impl BodyItem<'_, '_> {
    pub(in crate::physics) fn motion(&self, towards: Side, inverse_mass: f64) -> Motion {
        Motion { inverse_mass, speed: self.velocity.dot(towards.outward()).into() }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.collider.at(self.position.0)
    }
}

/// What the solver copies from anything that moves, as a tick starts.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Mover {
    pub(super) entity: Entity,
    pub(super) path: &'static mut Path,
    pub(super) position: &'static Position,
    pub(super) velocity: &'static Velocity,
    collider: Option<(&'static Collider, &'static Restitution)>,
    mass: Option<&'static Mass>,
    layers: Option<&'static Layers>,
    ghost: Has<Ghost>,
    sensor: Has<Sensor>,
    never_joins: Has<NeverJoins>,
}

impl MoverItem<'_, '_> {
    #[inline(always)]
    pub(super) fn pull(&self, gravity: Gravity) -> Vec2 {
        gravity.kick(self.mass, self.ghost, self.sensor)
    }

    #[inline(always)]
    pub(super) fn solid(&self) -> Solid {
        let (origin, velocity) = (self.path.position, self.velocity.0);
        let Some((collider, restitution)) = self.collider else {
            return Solid { origin, velocity, ..default() };
        };
        let (half, mass) = (collider.half(), Mass::pushable(self.mass));
        let role = match mass {
            _ if !(self.position.0 + velocity + half).is_finite() => Role::Ghost,
            _ if self.sensor => Role::Sensor,
            _ if self.ghost => Role::Ghost,
            Some(_) => Role::Pushable,
            None => Role::Unpushable,
        };
        Solid {
            origin,
            velocity,
            half,
            role,
            mass: mass.unwrap_or(0.0),
            restitution: restitution.0,
            layers: self.layers.copied().unwrap_or_default().0,
            joins: !self.never_joins,
            ..default()
        }
    }
}

/// A body that can still be in a contact, and what a pass may have changed about it.
pub type ContactBodies<'w, 's> =
    Query<'w, 's, (&'static Position, &'static mut Velocity, &'static mut Path, Has<Ghost>)>;

pub(super) type Walls<'w, 's> =
    Query<'w, 's, (Entity, &'static SpawnOrder, &'static Wall, &'static Restitution)>;
