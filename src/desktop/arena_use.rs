//! What the match in the window is to the people in front of it.

use bevy::prelude::*;

use crate::replay::Playback;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ArenaUse>()
        .add_observer(|_: On<Add<Playback>>, mut arena: ResMut<ArenaUse>| *arena = ArenaUse::Replay)
        .add_observer(|_: On<Remove<Playback>>, mut arena: ResMut<ArenaUse>| {
            if *arena == ArenaUse::Replay {
                *arena = ArenaUse::Play;
            }
        });
}

/// It is all that the desktop knows of what the program is doing.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ArenaUse {
    #[default]
    Play,
    /// Devices do not steer, and nothing pauses for a player who has gone.
    Replay,
    /// Scenery beside a menu, with no score, sound or shake.
    Backdrop,
}
