//! The loop inside a tick, and the sets for placing your own systems around it and in it.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::Contacts;

/// The physics' part of a tick, in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhysicsSystems {
    /// For your own systems that change velocities before anything moves.
    Forces,
    /// Runs the [`Pass`] schedule for each contact, and then moves every body to the tick's end.
    Passes,
}

/// The schedule that carries the bodies to their next contact and resolves it.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pass;

/// The steps of a [`Pass`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PassSystems {
    /// Moves the two bodies to their contact, and gives them the velocities that the physics says.
    Resolve,
    /// The game's own answers, such as a paddle's aim. They come before yours.
    Rules,
    /// For systems that read this pass's [`Impact`](super::Impact) or [`Entered`](super::Entered).
    /// They may steer, move or despawn the bodies that it names, or make them
    /// [`Ghost`](super::Ghost)s, and the rest of the tick follows from that. Any other change, or a
    /// new body, takes effect from the next tick.
    Responses,
    /// Finds the next contact, from where the bodies are now going.
    FindContacts,
}

pub(crate) fn has_contact(contacts: Res<Contacts>) -> bool {
    contacts.current().is_some()
}

pub(crate) fn run_passes(world: &mut World) {
    world.schedule_scope(Pass, |world, pass| {
        while world.resource::<Contacts>().current().is_some() {
            pass.run(world);
        }
    });
}
