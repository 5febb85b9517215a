//! Who steers this player's paddle, and how both players' bytes reach the paddles.

use bevy::prelude::*;

use crate::{
    controls::{Computer, Intent, steer_by_computer},
    game::{Paddle, Steering},
    physics::{Position, Side},
};

/// Steers a paddle in an online match.
pub trait Pilot {
    /// Called once before each tick, with the forecast of the present, which it must not change.
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering;
}

impl Pilot for Intent {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        let found = world.entity(paddle).get_components::<(&Paddle, &Position)>();
        found.map_or_else(|_| default(), |(paddle, at)| self.take_steering(paddle, at.0))
    }
}

/// It has the paddle only while it decides, so that a rollback does not undo what it has seen.
impl Pilot for Computer {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        world.entity_mut(paddle).insert(self.clone());
        world.run_system_cached(steer_by_computer).expect("the world has `PongPlugin`");
        let mut paddle = world.entity_mut(paddle);
        *self = paddle.take().expect("it has just been inserted");
        paddle.get().copied().unwrap_or_default()
    }
}

/// The left paddle and the right.
pub(super) fn paddles(world: &mut World) -> [Entity; 2] {
    let mut all = world.query::<(Entity, &Paddle)>();
    [Side::Left, Side::Right].map(|side| {
        let own = all.iter(world).find(|(_, paddle)| paddle.side == side);
        own.expect("the duel's plan has been started in this world").0
    })
}

/// `bytes` are those of the player on `side`, and then the other's.
pub(super) fn steer(world: &mut World, paddles: [Entity; 2], side: Side, bytes: [i8; 2]) {
    for (side, byte) in [side, side.opposite()].into_iter().zip(bytes) {
        if let Some(mut steering) = world.get_mut::<Steering>(paddles[side as usize]) {
            *steering = Steering::from_byte(byte);
        }
    }
}
