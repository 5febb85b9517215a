//! Bringing a replay from an earlier release up to date, as it is read.

use super::{Replay, ReplayError};
use crate::physics::Path;

pub(super) fn migrate(replay: &mut Replay, version: u16) -> Result<(), ReplayError> {
    let keyframes = &mut replay.body.keyframes;
    if version < 2 {
        keyframes.convert("path", Path::from_version_1)?;
    }
    Ok(())
}
