//! The collision lab's scenes and measurements. Nothing here draws.

mod export;
mod history;
mod impacts;
mod measure;
mod spawn;

use bevy::prelude::*;

pub use self::{
    export::ImpactCsv,
    history::{History, HistoryPlugin, Sample},
    impacts::{ImpactsPlugin, MeasuredImpact, Other, Outcome},
    measure::{CentreOfMass, Readings, Totals, potential_energy},
    spawn::{LabBody, PartOfScene, despawn_scene, spawn_scene},
};
use crate::{
    physics::PhysicsSystems,
    state::{SaveApp, TickSystems, leave_unrecorded, save_where_found},
};

/// Keeps the [`Readings`] while there is a scene. Add it beside `PhysicsPlugin`.
pub struct LabPlugin;

impl Plugin for LabPlugin {
    fn build(&self, app: &mut App) {
        let take_readings = measure::take_readings
            .after(PhysicsSystems::Passes)
            .run_if(any_with_component::<PartOfScene>);
        app.init_resource::<Readings>()
            .register_type::<(Readings, LabBody, PartOfScene)>()
            .save_resource::<Readings>("lab_readings")
            .add_systems(FixedUpdate, take_readings.in_set(TickSystems));
        leave_unrecorded::<Readings>(app);
        save_where_found::<LabBody>(app, "lab_body");
        save_where_found::<PartOfScene>(app, "part_of_scene");
    }
}

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../assets/scenes/", $name, ".toml")))),*]
    };
}

/// The name and text of each scene that comes with the lab.
pub const BUILT_IN: [(&str, &str); 9] =
    built_in!["elastic", "partial", "inelastic", "flubber", "wall", "cradle", "pi", "gas", "pile"];
