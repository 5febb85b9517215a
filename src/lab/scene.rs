//! A scene as plain data, and how it becomes entities.

use bevy::{math::DVec2, prelude::*};

use super::Readings;
use crate::physics::{
    Arena, Collider, InexactTicks, Mass, Position, Restitution, Side, SpeedLimit, Velocity, Wall,
};

/// Some boxes in a closed arena. The numbers are as the file gave them.
#[derive(Clone, Debug, PartialEq)]
pub struct LabScene {
    /// What it is called.
    pub title: String,
    /// What to watch for.
    pub description: String,
    /// Width and height.
    pub arena: DVec2,
    /// The scene's [`SpeedLimit`].
    pub speed_limit: f64,
    /// In the file's order.
    pub bodies: Vec<SceneBody>,
}

/// One box at the start of a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneBody {
    /// What it is called, if anything.
    pub name: Option<String>,
    /// Its centre.
    pub position: DVec2,
    /// Pixels a second.
    pub velocity: DVec2,
    /// Width and height.
    pub size: DVec2,
    /// Infinite if it cannot be pushed.
    pub mass: f64,
    /// Its [`Restitution`].
    pub restitution: f64,
}

impl Default for LabScene {
    fn default() -> Self {
        Self {
            title: String::new(),
            description: String::new(),
            arena: Arena::default().size.as_dvec2(),
            speed_limit: SpeedLimit::default().0.into(),
            bodies: Vec::new(),
        }
    }
}

impl Default for SceneBody {
    fn default() -> Self {
        Self {
            name: None,
            position: DVec2::ZERO,
            velocity: DVec2::ZERO,
            size: DVec2::splat(20.0),
            mass: 1.0,
            restitution: 1.0,
        }
    }
}

/// A wall or body that goes when the scene does.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct PartOfScene;

/// A body's place in [`LabScene::bodies`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[require(PartOfScene)]
pub struct LabBody(pub usize);

impl LabScene {
    /// Replaces whatever scene is in the world with the start of this one.
    pub fn set_out(&self, world: &mut World) {
        Self::clear(world);
        world.insert_resource(Arena { size: self.arena.as_vec2() });
        world.insert_resource(SpeedLimit(self.speed_limit as f32));
        world.insert_resource(InexactTicks::default());
        world.insert_resource(Readings::default());
        world.spawn_batch(Side::ALL.map(|side| (Wall(side), PartOfScene)));
        world.spawn_batch(self.bodies.iter().enumerate().map(|(index, body)| {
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

    /// Despawns whatever scene is in the world.
    pub fn clear(world: &mut World) {
        let old: Vec<Entity> =
            world.query_filtered::<Entity, With<PartOfScene>>().iter(world).collect();
        for entity in old {
            world.despawn(entity);
        }
    }

    /// A body's name or, if it has none, its number.
    pub fn label(&self, body: usize) -> String {
        let name = self.bodies.get(body).and_then(|body| body.name.clone());
        name.unwrap_or_else(|| format!("body {}", body + 1))
    }
}
