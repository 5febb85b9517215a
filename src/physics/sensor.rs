//! What a [`Sensor`](super::Sensor) reports.

use bevy::prelude::*;

/// A body has come into a [`Sensor`](super::Sensor). Read it as a message, or observe it on the
/// sensor.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entered {
    /// The sensor.
    #[event_target]
    pub sensor: Entity,
    /// The body. During the pass that reports it, its `Position` is where it came in.
    pub body: Entity,
}
