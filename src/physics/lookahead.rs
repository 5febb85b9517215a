//! Asking what a moving box would hit first.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Arena, Collider, Ghost, Layers, Path, Position, Velocity, Wall,
    solver::{Contact, Role, Shape},
};
use crate::state::SpawnOrder;

/// A system parameter for aiming lines and bots. It uses the physics' own sweep, and changes nothing.
///
/// Use it outside `Pass`, when every body's `Position` is up to date.
///
/// ```
/// use bevy::{ecs::system::RunSystemOnce, prelude::*};
/// use pong::{prelude::*, testing::*};
///
/// let mut app = pong_app();
/// let ball = app.spawn((Ball, Velocity(vec2(715.0, 0.0))));
///
/// let look = move |ahead: Lookahead| ahead.first_hit(ahead.probe(ball)?);
/// let hit = app.start().run_system_once(look).unwrap().unwrap();
///
/// assert_eq!((hit.entity, hit.seconds), (app.paddle(Side::Right), 0.5));
/// ```
#[derive(SystemParam)]
pub struct Lookahead<'w, 's> {
    arena: Res<'w, Arena>,
    walls: Query<'w, 's, (Entity, &'static Wall, &'static SpawnOrder)>,
    bodies: Query<
        'w,
        's,
        (
            Entity,
            (&'static Collider, &'static Position, &'static Velocity, Option<&'static Layers>),
            &'static SpawnOrder,
            Has<Ghost>,
        ),
    >,
}

/// A box to send along a straight line. It need not be an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    /// Its size.
    pub collider: Collider,
    /// Where its centre starts.
    pub position: Vec2,
    /// Pixels a second.
    pub velocity: Vec2,
    /// It hits only bodies that share one of these.
    pub layers: Layers,
    /// A body that it passes through, which is usually the one that it stands for.
    pub ignore: Option<Entity>,
}

impl Probe {
    /// A probe on every layer.
    pub fn new(collider: Collider, position: Vec2, velocity: Vec2) -> Self {
        Self { collider, position, velocity, layers: default(), ignore: None }
    }

    fn path(self, order: SpawnOrder) -> Path {
        let shape =
            Shape { half: self.collider.half(), role: Role::Pushable, layers: self.layers.0 };
        let mut path = Path::default();
        path.start(self.position, self.velocity, shape, order);
        path
    }
}

/// Where a [`Probe`] first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The body or [`Wall`].
    pub entity: Entity,
    /// How long the probe takes to get there.
    pub seconds: f32,
    /// The probe's centre by then.
    pub position: Vec2,
    /// The unit vector from what was hit towards the probe, along x or y.
    pub normal: Vec2,
}

impl Lookahead<'_, '_> {
    /// A probe that stands for a body as it is now, if the entity is one.
    pub fn probe(&self, body: Entity) -> Option<Probe> {
        let (_, (&collider, position, velocity, layers), ..) = self.bodies.get(body).ok()?;
        let layers = layers.copied().unwrap_or_default();
        Some(Probe { layers, ignore: Some(body), ..Probe::new(collider, position.0, velocity.0) })
    }

    /// The first wall or solid body that a probe would touch, if every body kept its velocity.
    ///
    /// It tries each body in turn, so it suits a few calls a tick and not one for each of a crowd.
    pub fn first_hit(&self, probe: Probe) -> Option<Hit> {
        // No entity is numbered as low as this, so the probe is first in each pair.
        let own = (Entity::PLACEHOLDER, &probe.path(SpawnOrder::default()));
        let walls = self.walls.iter().map(|wall| Contact::with_wall(own, wall, *self.arena, 0.0));
        let solids =
            self.bodies.iter().filter(|&(body, .., ghost)| !ghost && Some(body) != probe.ignore);
        let bodies = solids.map(|(body, _, &order, _)| {
            Contact::between(own, (body, &self.probe(body)?.path(order)), 0.0)
        });

        let first = walls.chain(bodies).flatten().max()?;
        Some(Hit {
            entity: first.pair[1],
            seconds: first.time as f32,
            position: own.1.at(first.time).as_vec2(),
            normal: first.side.opposite().outward(),
        })
    }
}
