//! Who steers this player's paddle, and how both players' bytes reach the paddles.

use bevy::prelude::*;

use crate::{
    controls::{Computer, ComputerTurn, Intent, Opponent, OpponentList},
    definition::Game,
    game::{Action, Paddle, PartOfMatch, Steering},
    physics::{Position, Side},
    state::{Snapshot, SpawnOrder, run_startup, step},
};

/// What one player does in one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Input {
    pub steering: i8,
    pub is_pressed: bool,
}

/// Steers a paddle in an online match.
pub trait InputSource {
    /// Called once before each tick, with the prediction of the present, which it must not change.
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering;

    /// Called once after each call of [`steer`](Self::steer), for the same tick.
    fn action(&mut self) -> Action {
        Action(false)
    }
}

impl InputSource for Box<dyn InputSource> {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        self.as_mut().steer(world, paddle)
    }

    fn action(&mut self) -> Action {
        self.as_mut().action()
    }
}

impl InputSource for Intent {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        let found = world.entity(paddle).get_components::<(&Paddle, &Position)>();
        found.map_or_else(|_| default(), |(paddle, at)| self.take_steering(paddle, at.0))
    }

    fn action(&mut self) -> Action {
        self.take_action()
    }
}

/// It has the paddle only while it decides, so that a rollback does not undo what it has seen.
impl InputSource for Computer {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        world.entity_mut(paddle).insert(self.clone());
        world.run_schedule(ComputerTurn);
        let mut paddle = world.entity_mut(paddle);
        *self = paddle.take().expect("it has just been inserted");
        paddle.get().copied().unwrap_or_default()
    }

    fn action(&mut self) -> Action {
        Action(self.is_pressing())
    }
}

/// A bot that `add_opponent` has added. Its systems are part of a tick, so it runs each tick ahead of
/// time in a world of its own, and gives the steering that it used there.
pub struct BotInput {
    world: World,
    seat: fn(&mut EntityWorldMut),
    action: Action,
}

impl BotInput {
    /// `None` if the game has no such bot.
    pub fn new(game: &Game, bot: Opponent) -> Option<Self> {
        let world = std::mem::take(run_startup(&mut game.app()));
        Some(Self {
            seat: world.resource::<OpponentList>().seating(bot)?,
            world,
            action: default(),
        })
    }
}

impl InputSource for BotInput {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        // This leaves out whoever steers, so the bot keeps what it has seen.
        Snapshot::recordable(world).restore(&mut self.world).expect("both are one game's worlds");
        let side = world.get::<Paddle>(paddle).map(|paddle| paddle.side);
        let own = side.and_then(|side| first_paddle(&mut self.world, side));
        own.and_then(|own| {
            (self.seat)(&mut self.world.entity_mut(own));
            step(&mut self.world);
            self.action = *self.world.get(own)?;
            self.world.get(own).copied()
        })
        .unwrap_or_default()
    }

    fn action(&mut self) -> Action {
        self.action
    }
}

/// The host's paddle and the guest's. A plugin may have taken either away.
pub(super) fn paddles(world: &mut World) -> [Option<Entity>; 2] {
    [Side::Left, Side::Right].map(|side| first_paddle(world, side))
}

/// The paddle of a side's player, where a plugin has given that side more.
pub(crate) fn first_paddle(world: &mut World, side: Side) -> Option<Entity> {
    let mut all = world.query::<(Entity, &Paddle, &SpawnOrder, Has<PartOfMatch>)>();
    let own = all.iter(world).filter(|(_, paddle, ..)| paddle.side == side);
    own.min_by_key(|&(.., order, is_the_matchs)| (!is_the_matchs, order)).map(|(paddle, ..)| paddle)
}

/// `inputs` are those of the player on `side`, and then the other's.
pub(super) fn steer(
    world: &mut World,
    paddles: [Option<Entity>; 2],
    side: Side,
    inputs: [Input; 2],
) {
    for (side, input) in [side, side.opposite()].into_iter().zip(inputs) {
        if let Some(Ok(mut paddle)) =
            paddles[side as usize].map(|paddle| world.get_entity_mut(paddle))
        {
            paddle
                .get_mut()
                .into_iter()
                .for_each(|mut own| *own = Steering::from_byte(input.steering));
            paddle.get_mut().into_iter().for_each(|mut own| *own = Action(input.is_pressed));
        }
    }
}
