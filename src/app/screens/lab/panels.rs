//! Which panels share a place in a window of each shape, and which of them is in front.

use bevy::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Panel {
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
    /// Two below it.
    Tall,
    /// One below it.
    Narrow,
}

impl Shape {
    /// `room` is in the UI's pixels.
    pub fn of(room: Vec2) -> Self {
        match (room.x, room.y) {
            (1200.0.., 640.0..) => Self::Large,
            (780.0.., _) => Self::Wide,
            (_, 980.0..) => Self::Tall,
            _ => Self::Narrow,
        }
    }
}

/// Every panel, the one that was last asked for first.
#[derive(Resource, Clone, PartialEq)]
pub(super) struct Panels(Vec<Panel>);

impl Default for Panels {
    fn default() -> Self {
        use Panel::*;
        Self(vec![Body, Impacts, Plots, Scene, Formula, Bodies])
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
