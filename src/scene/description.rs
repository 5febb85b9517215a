//! A scene as plain data.

use bevy::math::DVec2;

use super::Unit;
use crate::physics::{Arena, SpeedLimit};

/// Some boxes in an arena. The numbers are as the file gave them.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// What it is called.
    pub title: String,
    /// What to watch for.
    pub description: String,
    /// What its numbers are labelled in.
    pub unit: Unit,
    /// Width and height.
    pub arena: DVec2,
    /// Whether the arena is closed.
    pub walls: bool,
    /// The restitution of every impact between two bodies, in place of the product of their own.
    pub restitution: Option<f64>,
    /// The scene's [`SpeedLimit`].
    pub speed_limit: f64,
    /// Pixels a second, each second.
    pub gravity: DVec2,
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
    /// Its `Restitution`.
    pub restitution: f64,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            title: String::new(),
            description: String::new(),
            unit: Unit::default(),
            arena: Arena::default().size.as_dvec2(),
            walls: true,
            restitution: None,
            speed_limit: SpeedLimit::default().0.into(),
            gravity: DVec2::ZERO,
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

impl Scene {
    /// A body's name or, if it has none, its number.
    pub fn label(&self, body: usize) -> String {
        let name = self.bodies.get(body).and_then(|body| body.name.clone());
        name.unwrap_or_else(|| format!("body {}", body + 1))
    }
}
