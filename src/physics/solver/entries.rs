//! Telling a body that comes into a sensor from one that is still in it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::solid::TICK_END;
use crate::state::SpawnOrder;

/// Each sensor and a body that it has reported, with the time in this tick until which the body is
/// known to be inside.
///
/// A body is in once it is a skin deep, and out once it is clear. So one that turns on the very
/// edge is not reported twice.
#[derive(Resource, Serialize, Deserialize, Clone, Default)]
pub(crate) struct InsideSensors(BTreeMap<[SpawnOrder; 2], f64>);

impl InsideSensors {
    /// Notes that a body is in a sensor from now until a time, and says whether that is news.
    pub fn note(&mut self, pair: [SpawnOrder; 2], now: f64, until: f64) -> bool {
        self.0.insert(pair, until).is_none_or(|known| known < now)
    }

    /// Forgets the bodies that have left. Any that the next tick does not find inside goes then.
    pub fn end_tick(&mut self) {
        if !self.0.is_empty() {
            self.0.retain(|_, until| std::mem::take(until) >= TICK_END);
        }
    }
}
