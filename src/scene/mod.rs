//! Bodies described in TOML: the keys, their limits, and errors that name the line.

mod bulk;
mod description;
mod file;
mod limits;

pub use self::{
    description::{Scene, SceneBody},
    file::SceneError,
    limits::{Key, Problem},
};
