//! Playing again.

use bevy::prelude::*;

use super::Paused;
use crate::game::{Seed, start_match};

/// Starts the same match again with the next seed, and ends any pause.
pub fn rematch(world: &mut World) {
    let seed = world.resource_mut::<Seed>().into_inner();
    seed.0 = seed.0.wrapping_add(1);
    world.resource_mut::<Paused>().resume();
    start_match(world);
}
