//! What the solver carries from one tick to the next, apart from each body's path.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::entries::InsideSensors;

#[derive(Resource, Serialize, Deserialize, Clone, Default)]
pub(super) struct Memory {
    pub inside: InsideSensors,
    /// Whether the last tick was inexact.
    pub jammed: bool,
}
