//! What the window opens on.

use crate::{controls::MatchPlan, lab::LabScene};

/// The first thing that the desktop game shows.
#[derive(Clone, Debug)]
pub enum Opening {
    /// The title screen.
    Title,
    /// A match, straight away.
    Match(MatchPlan),
    /// The collision lab, on this scene.
    Lab(LabScene),
}
