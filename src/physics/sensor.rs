//! What a [`Sensor`](super::Sensor) reports.

use bevy::prelude::*;

use super::{Contacts, solver::Kind};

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

pub(crate) fn report_entry(mut commands: Commands, contacts: Res<Contacts>) {
    if let Some(contact) = contacts.of_kind(Kind::Entry) {
        let entered = Entered { sensor: contact.pair[0], body: contact.pair[1] };
        commands.write_message(entered).trigger(entered);
    }
}
