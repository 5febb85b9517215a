//! The ways in which the physics looks at a body.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{Joined, Path, Role, Shape};
use crate::{
    physics::{
        Collider, Ghost, Layers, Mass, Position, Restitution, Sensor, Side, Velocity,
        impulse::Motion,
    },
    state::SpawnOrder,
};

/// What resolving a contact needs of a body.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Body {
    pub(crate) velocity: &'static mut Velocity,
    pub(crate) position: &'static Position,
    pub(crate) collider: &'static Collider,
    pub(crate) restitution: &'static Restitution,
    mass: Option<&'static Mass>,
    joined: Option<&'static Joined>,
}

impl BodyItem<'_, '_> {
    /// Its speed towards a side, and its mass together with all that is joined to it.
    pub(in crate::physics) fn motion(&self, towards: Side) -> Motion {
        let mass = self.joined.map(Joined::mass).or(Mass::pushable(self.mass));
        Motion::new(mass, self.velocity.dot(towards.outward()))
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.collider.at(self.position.0)
    }
}

/// What laying out a [`Path`] needs of anything that moves.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Mover {
    pub(super) position: &'static mut Position,
    pub(super) path: &'static mut Path,
    pub(super) velocity: &'static Velocity,
    pub(super) order: &'static SpawnOrder,
    collider: Option<&'static Collider>,
    mass: Option<&'static Mass>,
    layers: Option<&'static Layers>,
    ghost: Has<Ghost>,
    sensor: Has<Sensor>,
}

impl MoverItem<'_, '_> {
    pub(super) fn shape(&self) -> Shape {
        let Some(collider) = self.collider else {
            return default();
        };
        let role = match Mass::pushable(self.mass) {
            _ if self.sensor => Role::Sensor,
            _ if self.ghost => Role::Ghost,
            Some(_) => Role::Pushable,
            None => Role::Unpushable,
        };
        Shape { half: collider.half(), role, layers: self.layers.copied().unwrap_or_default().0 }
    }
}

/// Whatever can be in a contact. Most look-ups need no more, and a narrow query is much quicker.
pub type Paths<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static mut Path),
    (With<Collider>, Or<(Without<Ghost>, With<Sensor>)>),
>;
