//! Keeping systems in the order that they were added, which Bevy by itself does not.

use bevy::{
    ecs::{
        schedule::{InternedScheduleLabel, InternedSystemSet, ScheduleLabel},
        system::ScheduleSystem,
    },
    platform::collections::HashMap,
    prelude::*,
};

use super::SaveApp;

/// One place in a line of systems.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Turn(InternedSystemSet, usize);

/// How many turns each line has.
#[derive(Resource, Default)]
struct Turns(HashMap<(InternedScheduleLabel, InternedSystemSet), usize>);

/// Adds systems to a set, after all that this has added to it before. They do not wait for the
/// commands of those, since a stop to apply commands takes as long as a small system.
pub(crate) fn add_in_turn<M>(
    app: &mut App,
    schedule: impl ScheduleLabel + Clone,
    set: impl SystemSet,
    systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    let set = set.intern();
    let turns = app.leave_unsaved::<Turns>().world_mut().get_resource_or_init::<Turns>();
    let count = turns.into_inner().0.entry((schedule.intern(), set)).or_default();
    *count += 1;
    let (last, next) = (Turn(set, *count - 1), Turn(set, *count));
    app.configure_sets(schedule.clone(), next.in_set(set).after_ignore_deferred(last))
        .add_systems(schedule, systems.in_set(next));
}
