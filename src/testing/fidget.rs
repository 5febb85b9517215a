//! A button in restless hands.

use crate::game::{Action, Random, Seed};

/// It is down about half of the time, in presses of several lengths, and depends only on the tick.
pub(super) fn fidget(tick: u64) -> Action {
    Action(Random::new(Seed(tick / 7), 0).between(0.0, 1.0) < 0.5)
}
