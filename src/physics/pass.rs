//! The loop inside a tick, and the sets for placing your own systems around it and in it.

use bevy::{
    ecs::{
        message::MessageCursor,
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::SystemState,
    },
    prelude::*,
};

use super::{
    Contacts, Entered, Impact,
    solver::{Kind, find_next_contact},
};
use crate::state::{TickSystems, count_tick};

pub(super) fn plugin(app: &mut App) {
    use {PassSystems::*, PhysicsSystems::*};

    let tick = (Gravity, Forces, Passes).chain().after(count_tick).in_set(TickSystems);
    app.configure_sets(FixedUpdate, tick).edit_schedule(Pass, |pass| {
        pass.set_executor(SingleThreadedExecutor::new())
            .configure_sets((Resolve, Rules, Responses, FindContacts).chain())
            .add_systems((
                trigger_observers.after(Rules).before(Responses),
                find_next_contact.in_set(FindContacts),
            ));
    });
}

/// The physics' part of a tick, in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhysicsSystems {
    /// Applies [`Gravity`](super::Gravity). Whatever changes a velocity after this counts as a force.
    Gravity,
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
    /// For systems that read this pass's [`Impact`] or [`Entered`].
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

pub(crate) fn run_passes(world: &mut World, contacts: &mut SystemState<Res<Contacts>>) {
    world.schedule_scope(Pass, |world, pass| {
        while contacts.get(world).is_ok_and(has_contact) {
            pass.run(world);
        }
    });
}

/// Reports an entry into a sensor, and tells the observers of that or of an impact.
pub(crate) fn trigger_observers(world: &mut World, mut unread: Local<MessageCursor<Impact>>) {
    if let Some(contact) = world.resource::<Contacts>().of_kind(Kind::Entry) {
        let entered = Entered { sensor: contact.pair[0], body: contact.pair[1] };
        world.write_message(entered);
        world.trigger(entered);
    } else if world.event_key::<Impact>().is_some()
        && let Some(&impact) = unread.read(world.resource()).last()
    {
        // An event has a key only once it is observed, and asking is quicker than triggering.
        // The first observer's commands wait until the second has looked.
        impact.both_ways().into_iter().for_each(|hit| world.trigger(hit));
    }
}
