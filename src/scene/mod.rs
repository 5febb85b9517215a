//! Bodies described in TOML, for scenes and stages: the keys, their limits, and errors that name the line.

mod bulk;
mod description;
mod file;
mod limits;
pub(crate) mod reader;
mod unit;

pub(crate) use self::unit::Quantity;
pub use self::{
    description::{Scene, SceneBody},
    file::SceneFile,
    limits::Problem,
    reader::SceneError,
    unit::Unit,
};
