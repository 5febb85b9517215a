//! Warnings about bodies that cannot work as they are.

use bevy::prelude::*;

use super::{Collider, Position, Velocity};
use crate::state::Warnings;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(check_placement).add_systems(PostUpdate, check_numbers);
}

fn check_placement(
    added: On<Add<Position>>,
    bodies: Query<(&Position, &Transform)>,
    mut warnings: ResMut<Warnings>,
) {
    if let Ok((position, transform)) = bodies.get(added.entity)
        && position.0 == Vec2::ZERO
        && transform.translation.xy() != Vec2::ZERO
    {
        warnings.once(
            added.entity,
            "is placed by its Transform, which the game never reads, so it starts at the centre. \
             Give it a Position",
        );
    }
}

fn check_numbers(
    bodies: Query<(Entity, &Position, Option<&Velocity>, Option<&Collider>)>,
    mut warnings: ResMut<Warnings>,
) {
    for (entity, position, velocity, collider) in &bodies {
        // One spreads to the other within a tick, so they count as one mistake.
        if !position.is_finite() || velocity.is_some_and(|velocity| !velocity.is_finite()) {
            warnings.once(
                entity,
                "has a Position or Velocity that is NaN or infinite, so it cannot move or collide. \
                 Look for a division by zero, or `normalize` on a zero vector",
            );
        }
        if collider
            .is_some_and(|collider| !collider.size.is_finite() || collider.size.min_element() < 0.0)
        {
            warnings.once(
                entity,
                "has a Collider whose size is negative, NaN or infinite, so it will miss collisions",
            );
        }
    }
}
