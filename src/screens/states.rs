//! Where in the program the player is.

use bevy::prelude::*;

use crate::storage::Binding;

/// What the arena is being used for.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Screen {
    Title,
    Match,
    /// A replay from a file.
    Replay,
    Lab,
}

/// The menu in front of it.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Menu {
    None,
    Title,
    Options,
    Online,
    /// The options of a match to host.
    Hosting,
    Join,
    Relay,
    Lobby,
    Stages,
    /// What comes before a stage.
    Briefing,
    Records,
    Replays,
    Settings,
    Keys,
    Pause,
    /// The winning point, again.
    SlowMotion,
    Result,
    /// The controls of a replay.
    Viewer,
}

/// While this waits for a key, keys do not work the menus.
#[derive(Resource, Default)]
pub(super) struct Rebinding {
    pub waiting_for: Option<Binding>,
    /// What to tell the player about the key that they pressed.
    pub remark: Option<String>,
}

impl Rebinding {
    pub fn of(binding: Binding) -> Self {
        Self { waiting_for: Some(binding), remark: Some("Esc keeps the old key".into()) }
    }
}
