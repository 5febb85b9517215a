//! How a scene becomes entities.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Readings;
use crate::{
    physics::{
        Arena, Collider, Gravity, InexactTicks, Mass, Position, Restitution, SharedRestitution,
        Side, SpeedLimit, Velocity, Wall,
    },
    scene::Scene,
    state::restart,
};

/// A wall or body that goes when the scene does.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct PartOfScene;

/// A body's place in [`Scene::bodies`].
#[derive(
    Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord,
)]
#[reflect(Component)]
#[require(PartOfScene)]
pub struct LabBody(pub usize);

/// Replaces whatever scene is in the world with the start of this one.
pub fn spawn_scene(world: &mut World, scene: &Scene) {
    despawn_scene(world);
    restart(world);
    world.insert_resource(Arena { size: scene.arena.as_vec2() });
    world.insert_resource(SpeedLimit(scene.speed_limit as f32));
    world.insert_resource(Gravity(scene.gravity.as_vec2()));
    world.insert_resource(InexactTicks::default());
    world.insert_resource(Readings::default());
    if let Some(restitution) = scene.restitution {
        world.insert_resource(SharedRestitution(restitution as f32));
    }
    if scene.walls {
        world.spawn_batch(Side::ALL.map(|side| (Wall(side), PartOfScene)));
    }
    world.spawn_batch(scene.bodies.iter().enumerate().map(|(index, body)| {
        (
            LabBody(index),
            Position(body.position.as_vec2()),
            Velocity(body.velocity.as_vec2()),
            Collider { size: body.size.as_vec2() },
            Mass(body.mass as f32),
            Restitution(body.restitution as f32),
        )
    }));
}

/// Despawns whatever scene is in the world, and turns off its gravity and its shared restitution.
pub fn despawn_scene(world: &mut World) {
    world.insert_resource(Gravity::default());
    world.remove_resource::<SharedRestitution>();
    let old: Vec<Entity> =
        world.query_filtered::<Entity, With<PartOfScene>>().iter(world).collect();
    for entity in old {
        world.despawn(entity);
    }
}
