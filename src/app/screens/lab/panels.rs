//! Which panels share a place in a window of each shape, and which of them is in front.

use bevy::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Panel {
    /// The toolbar and the scenes, where there is no room for them along the top.
    File,
    Body,
    Scene,
    Plots,
    Formula,
    Impacts,
    Bodies,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Room for all of them, apart from one of the two editors.
    Large,
    /// One beside the arena, and one below it.
    Wide,
    /// The arena, and one panel below it.
    Upright,
    /// The arena, and one panel beside it.
    Sideways,
}

impl Shape {
    /// `room` is in the UI's pixels. Widgets that fit a finger need more of it.
    pub fn of(room: Vec2, is_for_fingers: bool) -> Self {
        match (room.x, room.y, is_for_fingers) {
            (1200.0.., 640.0.., _) => Self::Large,
            (780.0.., 560.0.., false) => Self::Wide,
            _ if room.x > room.y => Self::Sideways,
            _ => Self::Upright,
        }
    }
}

/// Every panel, the one that was last asked for first.
#[derive(Resource, Clone, PartialEq)]
pub(super) struct Panels(Vec<Panel>);

impl Default for Panels {
    fn default() -> Self {
        use Panel::*;
        Self(vec![Body, Impacts, Plots, Scene, Formula, Bodies, File])
    }
}

impl Panels {
    pub fn raise(&mut self, panel: Panel) {
        self.0.sort_by_key(|&other| other != panel);
    }

    pub fn front(&self, among: &[Panel]) -> Option<Panel> {
        self.0.iter().copied().find(|panel| among.contains(panel))
    }
}
