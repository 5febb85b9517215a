//! When a body comes into a sensor, as against still being in it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Contact, Kind, Path, sweep::time_inside};
use crate::{
    physics::{SKIN, Side},
    state::SpawnOrder,
};

/// Each sensor and a body that it has reported, with the time in this tick until which the body is
/// known to be inside.
///
/// A body is in once it is a skin deep, and out once it is clear. So one that turns on the very
/// edge is not reported twice.
#[derive(Serialize, Deserialize, Clone, Default)]
pub(super) struct InsideSensors(BTreeMap<[SpawnOrder; 2], f64>);

impl InsideSensors {
    /// When a body will next come into a sensor, if both keep to their paths from `now` on.
    pub fn entry(
        &mut self,
        sensor: (Entity, &Path),
        body: (Entity, &Path),
        now: f64,
    ) -> Option<Contact> {
        let (offset, velocity, reach) = sensor.1.relative_to(body.1, now);
        let is_reported = |until: &f64| *until >= now && offset.abs().cmplt(reach).all();
        if self.0.get(&[sensor.1.order, body.1.order]).is_some_and(is_reported) {
            self.note(sensor.1, body.1, now);
            return None;
        }
        let (enters, leaves) = time_inside(offset, velocity, reach - f64::from(SKIN));
        let wait = enters.max(0.0);
        // An entry has no side.
        (wait < leaves).then(|| Contact::of_pair(sensor, body, Kind::Entry, Side::Left, now + wait))
    }

    /// Notes that a body is in a sensor now.
    pub fn note(&mut self, sensor: &Path, body: &Path, now: f64) {
        let (offset, velocity, reach) = sensor.relative_to(body, now);
        self.0.insert([sensor.order, body.order], now + time_inside(offset, velocity, reach).1);
    }

    /// Forgets the bodies that have left. Any that the next tick does not find inside goes then.
    pub fn end_tick(&mut self, end: f64) {
        if !self.0.is_empty() {
            self.0.retain(|_, until| std::mem::take(until) >= end);
        }
    }
}
