//! Paddles that grow and shrink under a power.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

use super::Effect;

/// Pixels a tick by which a paddle grows or shrinks.
const GROWTH: f32 = 1.5;

/// On a paddle that is not at its own size.
#[derive(Component, Serialize, Deserialize, Clone, Copy)]
pub(super) struct Resized {
    own: Vec2,
    /// If its collider is no longer this, someone has given it a new size of its own.
    given: Vec2,
}

/// A paddle eases to its new length, and waits rather than grow into a ball.
pub(super) fn resize_paddles(
    _only_while_there_are: Populated<(), Or<(With<Effect>, With<Resized>)>>,
    mut commands: Commands,
    arena: Res<Arena>,
    effects: Query<&Effect>,
    mut paddles: Query<(Entity, &Paddle, &mut Position, &mut Collider, Option<&Resized>)>,
    balls: Query<(&Position, &Collider), (With<Ball>, Without<Paddle>)>,
) {
    for (entity, paddle, mut position, mut collider, resized) in &mut paddles {
        let acting =
            effects.iter().filter(|effect| effect.side == paddle.side && effect.ticks_left > 0);
        let factor: f32 = acting.map(|effect| effect.power.length_factor()).product();
        let own = resized.filter(|sizes| sizes.given == collider.size);
        let own = own.map_or(collider.size, |sizes| sizes.own);
        let wanted = own + own * paddle.side.along() * (factor - 1.0);
        if wanted == collider.size {
            continue;
        }
        let next = Collider { size: collider.size.move_towards(wanted, GROWTH) };
        let furthest = (arena.half() - next.half()).max(Vec2::ZERO);
        let centre = position.clamp(-furthest, furthest);
        if balls.iter().any(|(at, ball)| overlaps(next.at(centre), ball.at(at.0))) {
            continue;
        }
        (position.0, *collider) = (centre, next);
        if next.size == own {
            commands.entity(entity).remove::<Resized>();
        } else {
            commands.entity(entity).insert(Resized { own, given: next.size });
        }
    }
}
