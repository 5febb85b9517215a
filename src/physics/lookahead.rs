//! Asking what a moving box would hit first.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Arena, Collider, Ghost, Layers, Position, Velocity, Wall,
    solver::{Role, Solid, meet, meet_wall},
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

    fn solid(self) -> Solid {
        let (origin, half) = (self.position.as_dvec2(), self.collider.half());
        let (velocity, layers) = (self.velocity, self.layers.0);
        Solid { origin, velocity, half, layers, role: Role::Pushable, ..default() }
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

/// One straight part of a [`Probe`]'s path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// How long from now it starts.
    pub seconds: f32,
    /// The probe as it starts.
    pub probe: Probe,
    /// What ends it, timed from its start.
    pub hit: Option<Hit>,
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
        self.hit_after(probe, 0.0)
    }

    /// The path of a probe that sets off so many seconds from now, and bounces off whatever it hits as
    /// off a mirror. Between walls it never ends, so `take` as many flights as you need.
    pub fn follow(&self, probe: Probe, seconds: f32) -> impl Iterator<Item = Flight> {
        let flight =
            |probe, seconds| Flight { seconds, probe, hit: self.hit_after(probe, seconds) };
        std::iter::successors(
            Some(flight(probe, seconds)),
            move |&Flight { seconds, probe, hit }| {
                let Hit { entity, position, normal, .. } = hit?;
                let other = self.probe(entity).map_or(Vec2::ZERO, |other| other.velocity);
                let velocity = probe.velocity - 2.0 * (probe.velocity - other).dot(normal) * normal;
                Some(flight(Probe { position, velocity, ..probe }, seconds + hit?.seconds))
            },
        )
    }

    fn hit_after(&self, probe: Probe, seconds: f32) -> Option<Hit> {
        let own = probe.solid();
        let walls = self.walls.iter().filter_map(|(wall, &Wall(side), order)| {
            let time = meet_wall(&own, &Solid::wall(side, self.arena.half(), 1.0), side)?;
            Some((time, order, wall, side))
        });
        let solids =
            self.bodies.iter().filter(|&(body, .., ghost)| !ghost && Some(body) != probe.ignore);
        let bodies = solids.filter_map(|(body, _, order, _)| {
            let now = self.probe(body)?;
            let then = Probe { position: now.position + now.velocity * seconds, ..now };
            let other = Some(then.solid()).filter(|other| own.stops(other))?;
            meet(&own, &other, f64::MAX).map(|(time, side)| (time, order, body, side))
        });

        let first = walls.chain(bodies).min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1)));
        first.map(|(time, _, entity, side)| Hit {
            entity,
            seconds: time as f32,
            position: own.at(time).as_vec2(),
            normal: side.opposite().outward(),
        })
    }
}
