//! Which entities belong to the simulation, and an order for them that is the same in every app.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SpawnCounter>().register_type::<SpawnOrder>();
}

/// Numbers the simulation's entities as they are spawned. A snapshot holds those that have one.
///
/// Break ties with this. `Entity` and query order depend on what else the app holds, so they
/// differ between a game in a window and the same game in a test.
#[derive(
    Component,
    Reflect,
    Serialize,
    Deserialize,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
)]
#[reflect(Component)]
#[component(on_add = take_a_number)]
#[require(Identity)]
pub struct SpawnOrder(u64);

/// Which spawn an entity came from. Another future or another match may give its number to something
/// else, but never this. It is not state: it only tells a restore which entities to keep.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(clone_behavior = Ignore)]
pub(super) struct Identity(u64);

impl Default for Identity {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Resource, Serialize, Deserialize, Clone, Default)]
pub(crate) struct SpawnCounter(pub u64);

/// A copy of a body is given a number of its own too.
fn take_a_number(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut counter) = world.get_resource_mut::<SpawnCounter>() else {
        return;
    };
    counter.0 += 1;
    let number = SpawnOrder(counter.0);
    if let Some(mut order) = world.get_mut::<SpawnOrder>(entity) {
        *order = number;
    }
}

/// Numbers from the newest entity that is left, so that a match does not depend on earlier ones.
pub(super) fn restart_numbering(world: &mut World) {
    let newest = world.query::<&SpawnOrder>().iter(world).max().copied().unwrap_or_default();
    world.insert_resource(SpawnCounter(newest.0));
}
