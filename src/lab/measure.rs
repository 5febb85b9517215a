//! What the lab measures.

use bevy::{ecs::entity::MapEntities, math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    physics::{Impact, Mass, Velocity},
    state::TICKS_PER_SECOND,
};

/// What has happened since the scene was spawned.
#[derive(Resource, MapEntities, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Resource)]
#[component(map_entities)]
pub struct Readings {
    /// Ticks run.
    pub ticks: u64,
    /// Impacts, those with walls included.
    pub impacts: u64,
    /// The latest of them.
    #[entities]
    pub last_impact: Option<Impact>,
}

impl Readings {
    /// The time run.
    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / f64::from(TICKS_PER_SECOND)
    }
}

pub(super) fn take_readings(mut readings: ResMut<Readings>, mut impacts: MessageReader<Impact>) {
    readings.ticks += 1;
    readings.impacts += impacts.len() as u64;
    readings.last_impact = impacts.read().last().copied().or(readings.last_impact);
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
