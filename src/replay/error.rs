//! What can be wrong with a replay.

use std::io;

use crate::state::RestoreError;

/// Why a replay could not be read or played.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The file could not be opened.
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    /// It does not start as a replay does.
    #[error("it is not a Pong replay")]
    NotAReplay,
    /// A later release wrote it.
    #[error("it is version {0}, from a newer game than this; update the game")]
    Newer(u16),
    /// Its end is missing.
    #[error("the file is cut short")]
    Truncated,
    /// It is not as it was written.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// It is larger, or describes a larger match, than a replay may.
    #[error("it is past a replay's limits: {0}")]
    PastALimit(String),
    /// It was recorded in an app that has this component, resource, twist or prop, and this one does not.
    #[error(
        "it has {0:?} in it, which this program does not have; play it in the one that recorded it"
    )]
    Missing(String),
    /// The same, where the file says which [`Game`](crate::Game) that was.
    #[error(
        "it was recorded by {game}, and has {missing:?} in it, which this program does not have; play it in {game}"
    )]
    OtherGame {
        /// Its name.
        game: String,
        /// The first thing that this app lacks.
        missing: String,
    },
    /// One of its snapshots does not suit this app.
    #[error("{0}")]
    Unplayable(#[from] RestoreError),
}
