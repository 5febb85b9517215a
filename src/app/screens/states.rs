//! Where in the program the player is.

use bevy::prelude::*;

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
#[cfg_attr(not(feature = "online"), expect(dead_code))]
pub(super) enum Menu {
    None,
    Title,
    /// All that the title screen leaves out.
    More,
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
    /// A question, before something is lost.
    Confirmation,
}
