//! What the lab adds up.

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use crate::physics::{Arena, Collider, Gravity, Impact, Mass, Position, Velocity};

/// What has happened since the scene was spawned.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Resource)]
pub struct Readings {
    /// Impacts, those with walls included.
    pub impacts: u64,
}

pub(super) fn take_readings(mut readings: ResMut<Readings>, mut impacts: MessageReader<Impact>) {
    readings.impacts += impacts.read().count() as u64;
}

/// Sums over the bodies that can be pushed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    /// The sum of m v.
    pub momentum: DVec2,
    /// The sum of m v² / 2.
    pub energy: f64,
}

impl Totals {
    /// Adds up some bodies.
    pub fn of<'a>(bodies: impl IntoIterator<Item = (&'a Mass, &'a Velocity)>) -> Self {
        let mut totals = Self::default();
        for (mass, velocity) in bodies {
            let (mass, velocity) = (Mass::pushable(Some(mass)).unwrap_or(0.0), velocity.as_dvec2());
            totals.momentum += f64::from(mass) * velocity;
            totals.energy += f64::from(mass) * velocity.length_squared() / 2.0;
        }
        totals
    }

    /// Adds up all the bodies in a world.
    pub fn in_world(world: &mut World) -> Self {
        Self::of(world.query::<(&Mass, &Velocity)>().iter(world))
    }
}

/// The sum of m g h over the bodies that can be pushed. h is the gap between a body and the edge of the
/// arena that it falls towards, so one that lies on the floor has none.
pub fn potential_energy<'a>(
    bodies: impl IntoIterator<Item = (&'a Mass, &'a Position, &'a Collider)>,
    gravity: Gravity,
    arena: Arena,
) -> f64 {
    let of_one = |(mass, position, collider): (&Mass, &Position, &Collider)| {
        let gap = arena.half() - collider.half() - position.0 * gravity.0.signum();
        f64::from(Mass::pushable(Some(mass)).unwrap_or(0.0))
            * gap.as_dvec2().dot(gravity.0.abs().as_dvec2())
    };
    bodies.into_iter().map(of_one).sum::<f64>() + 0.0
}

/// The centre of mass of the bodies that can be pushed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CentreOfMass {
    /// Where it is.
    pub position: DVec2,
    /// No impact between those bodies changes this.
    pub velocity: DVec2,
}

impl CentreOfMass {
    /// `None` if none of them can be pushed.
    pub fn of<'a>(
        bodies: impl IntoIterator<Item = (&'a Mass, &'a Position, &'a Velocity)>,
    ) -> Option<Self> {
        let (mut total, mut moment, mut momentum) = (0.0, DVec2::ZERO, DVec2::ZERO);
        for (mass, position, velocity) in bodies {
            let mass = f64::from(Mass::pushable(Some(mass)).unwrap_or(0.0));
            total += mass;
            moment += mass * position.as_dvec2();
            momentum += mass * velocity.as_dvec2();
        }
        (total > 0.0).then(|| Self { position: moment / total, velocity: momentum / total })
    }
}
