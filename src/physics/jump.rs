//! Telling a body that has travelled from one that has been put somewhere else, for drawing.

use bevy::prelude::*;

use crate::state::TICK;

/// Whether a body's move in a tick is far more than its velocities before and after account for.
pub(crate) fn is_a_jump([from, to]: [Vec2; 2], [before, after]: [Vec2; 2]) -> bool {
    /// A body may be knocked and stopped again within the tick.
    const PIXELS: f32 = 8.0;
    from.distance(to) > 2.0 * before.length().max(after.length()) * TICK + PIXELS
}
