//! Keeping messages for longer than the two frames that Bevy does.

use bevy::{ecs::message::MessageCursor, prelude::*};

use crate::state::{SaveApp, TickSystems};

/// The messages that a test has not taken yet.
#[derive(Resource)]
pub(super) struct Log<M: Message> {
    cursor: MessageCursor<M>,
    messages: Vec<M>,
    /// Whether some had gone before the log was there to read them.
    has_gaps: bool,
}

/// Logs a kind of message from now on, whatever runs the ticks, if the app has that kind.
pub(super) fn keep<M: Message + Clone>(app: &mut App) {
    if !app.world().contains_resource::<Log<M>>()
        && let Some(written) = app.world().get_resource::<Messages<M>>()
    {
        let cursor = written.get_cursor();
        let has_gaps = cursor.missed_messages(written) > 0;
        app.insert_resource(Log { cursor, messages: Vec::new(), has_gaps })
            .leave_unsaved::<Log<M>>()
            .add_systems(FixedUpdate, catch_up::<M>.after(TickSystems).ambiguous_with_all());
    }
}

fn catch_up<M: Message + Clone>(written: Res<Messages<M>>, mut log: ResMut<Log<M>>) {
    log.read(&written);
}

impl<M: Message + Clone> Log<M> {
    fn read(&mut self, written: &Messages<M>) {
        self.messages.extend(self.cursor.read(written).cloned());
    }
}

/// Reads what has been written since the last tick ended.
pub(super) fn flush<M: Message + Clone>(world: &mut World) {
    if world.contains_resource::<Log<M>>() {
        world.resource_scope(|world, mut log: Mut<Log<M>>| log.read(world.resource()));
    }
}

#[track_caller]
pub(super) fn take<M: Message + Clone>(world: &mut World) -> Vec<M> {
    flush::<M>(world);
    let Some(mut log) = world.get_resource_mut::<Log<M>>() else {
        return Vec::new();
    };
    assert!(
        !log.has_gaps,
        "Bevy dropped some of these messages before the kit was first used on this app; call \
         `app.start()` before the first `app.update()`"
    );
    std::mem::take(&mut log.messages)
}
