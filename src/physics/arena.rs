//! The rectangle that bodies move in, and its edges.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Restitution, Side};
use crate::state::{SaveApp, SpawnOrder, save_where_found};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arena>().register_type::<(Arena, Wall)>().save_resource::<Arena>("arena");
    save_where_found::<Wall>(app, "wall");
}

/// The playing area, centred on the origin. An edge is open unless a [`Wall`] is on it.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct Arena {
    /// Width and height in pixels.
    pub size: Vec2,
}

impl Default for Arena {
    fn default() -> Self {
        Self { size: vec2(800.0, 600.0) }
    }
}

impl Arena {
    /// The distance from the centre to the edges.
    pub fn half(self) -> Vec2 {
        self.size / 2.0
    }

    /// All of it.
    pub fn rect(self) -> Rect {
        Rect::from_center_size(Vec2::ZERO, self.size)
    }

    /// The middle of an edge.
    pub fn edge(self, side: Side) -> Vec2 {
        side.outward() * self.half()
    }
}

/// Closes an edge of the [`Arena`]. A wall has no thickness, so nothing gets through or behind.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Restitution, SpawnOrder)]
pub struct Wall(pub Side);
