//! The things that stand in a stage. Each is a component, with at most one system.

mod bricks;
mod cargo;
mod fields;
mod list;
mod stage;

use bevy::prelude::*;

pub(crate) use self::{
    bricks::chip_bricks,
    cargo::deliver_cargo,
    fields::{apply_drag, apply_wind, pull_into_wells},
    list::{BUILT_IN_KEYS, PropList},
};
pub use self::{
    bricks::{Brick, BrickBroken},
    cargo::Cargo,
    fields::{Drag, Well, Wind},
    list::PropApp,
    stage::{Block, Prop, Stage},
};
use super::MatchSetupApp;
use crate::state::{SaveApp, TickMessageApp};

/// The data. The systems of a tick are scheduled in `plugin.rs`.
pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(Brick, Cargo, Drag, Well, Wind, Block)>()
        .save_component::<Block>("stage_block")
        .save_component::<Brick>("stage_brick")
        .save_component::<Cargo>("stage_cargo")
        .save_component::<Drag>("stage_drag")
        .save_component::<Well>("stage_well")
        .save_component::<Wind>("stage_wind")
        .add_tick_message::<BrickBroken>()
        .add_match_setup(stage::spawn_props);
}
