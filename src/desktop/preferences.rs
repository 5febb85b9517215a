//! How a player likes a window to look and sound.

use bevy::prelude::*;

/// Change these at any time. In a `Game`, its settings are written here in every frame.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct Preferences {
    /// From 0, for no sound, to 1.
    pub volume: f32,
    /// Whether the window fills the screen. F11 and Alt+Enter change it.
    pub full_screen: bool,
    /// How many times as fast as real time the match goes.
    pub game_speed: f32,
    /// Nothing moves but the match: no trail, flash, sparks or shake.
    pub reduced_motion: bool,
    /// Bright colours on black.
    pub high_contrast: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 0.8,
            full_screen: false,
            game_speed: 1.0,
            reduced_motion: false,
            high_contrast: false,
        }
    }
}
