//! What sound and drawing both make of a match.

use bevy::prelude::*;

use crate::{
    desktop::Preferences,
    game::{Bounce, Rules},
};

/// How far a rally has built: 0 at a serve's speed, and 1 at the fastest that a ball is returned.
pub(super) fn heat(velocity: Vec2) -> f32 {
    const SERVE: f32 = 360.0;
    const FASTEST: f32 = 1000.0;
    let heat = (velocity.length() - SERVE) / (FASTEST - SERVE);
    if heat.is_nan() { 0.0 } else { heat.clamp(0.0, 1.0) }
}

/// Whether to look and sound like the machine of 1972.
pub(super) fn is_arcade(rules: Option<Res<Rules>>) -> bool {
    rules.is_some_and(|rules| matches!(rules.bounce, Bounce::Zones { .. }))
}

/// A run condition for all that moves and is not part of the match. It is false with reduced motion, and
/// under the rules of 1972.
pub fn wants_effects(preferences: Res<Preferences>, rules: Option<Res<Rules>>) -> bool {
    !preferences.reduced_motion && !is_arcade(rules)
}
