//! The collision lab's scenes and measurements. Nothing here draws.

mod file;
mod limits;
mod measure;
mod scene;

pub use self::{
    file::{BUILT_IN, SceneError},
    limits::{Key, Problem},
    measure::{LabPlugin, Readings, Totals},
    scene::{LabBody, LabScene, PartOfScene, SceneBody},
};
