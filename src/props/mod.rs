//! The props that come with the game. Each is a plugin that uses only what yours can.

pub mod bricks;
pub mod cargo;
pub mod drag;
mod field;
pub mod well;
pub mod wind;

use bevy::prelude::*;
pub use pong::game::{Block, Prop, PropApp, Stage};

pub use self::{
    bricks::{Brick, BrickBroken},
    cargo::Cargo,
    drag::Drag,
    well::Well,
    wind::Wind,
};

/// All five. Add it after `TwistsPlugin`, which has the bumper.
///
/// ```
/// use pong::{prelude::*, props::Brick, testing::*};
///
/// let mut app = pong_app();
/// app.add_plugins((TwistsPlugin, StagesPlugin));
/// let text = "[[body]]\nposition = [200, 0]\nbrick = 1\ncopies = [2, 3]";
/// pong::stages::parse(text).unwrap().start(app.start());
/// assert_eq!(app.entities_with::<Brick>().len(), 6);
/// ```
pub struct StagesPlugin;

impl Plugin for StagesPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((well::plugin, wind::plugin, drag::plugin, cargo::plugin, bricks::plugin));
    }
}
