//! The computer player: it watches the most urgent ball, guesses where it will arrive, and goes there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Level,
    level::Skill,
    prediction::{ComputerSystems, ComputerTurn, Prediction},
};
use crate::{
    game::{Paddle, PongSystems, Rally, Random, Rules, Seed, Steering},
    physics::{Arena, Collider, Position, Side, Velocity, Wall},
    state::{SpawnOrder, TICK, leave_unrecorded, save_where_found, ticks},
};

pub(super) fn plugin(app: &mut App) {
    // It has other paddles than any controller of yours, so their order does not matter.
    let in_a_tick = steer.in_set(ComputerSystems::Steer).ambiguous_with(PongSystems::Controls);
    app.register_type::<Computer>()
        .add_systems(FixedUpdate, in_a_tick)
        .add_systems(ComputerTurn, steer.in_set(ComputerSystems::Steer));
    save_where_found::<Computer>(app, "computer");
    leave_unrecorded::<Computer>(app);
}

/// Puts a paddle in the computer's hands.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Debug)]
#[reflect(Component)]
#[require(Prediction)]
pub struct Computer {
    level: Level,
    #[reflect(ignore)]
    random: Random,
    #[reflect(ignore)]
    watching: Option<SpawnOrder>,
    #[reflect(ignore)]
    ticks_to_next_look: u32,
    /// Drawn once for each ball that comes, so that looking again does not make the paddle dither.
    #[reflect(ignore)]
    guess: Option<Guess>,
    prediction: Option<Vec2>,
    /// Where it is taking the paddle, along its edge.
    target: f32,
    /// Where it waits when nothing is coming.
    home: f32,
}

/// The misjudgement and the aim for one ball, in pixels along the edge.
#[derive(Serialize, Deserialize, Clone, Copy, Debug)]
struct Guess {
    error: f32,
    aim: f32,
}

impl Computer {
    /// A player with a generator of its own, so that its luck does not change the serves.
    pub fn new(level: Level, seed: Seed, side: Side) -> Self {
        Self::in_seat(level, seed, side, 0, 0.0)
    }

    /// One of several on a side, counting from 0, each with its own luck and its own place.
    pub(super) fn in_seat(level: Level, seed: Seed, side: Side, seat: usize, home: f32) -> Self {
        Self {
            level,
            random: Random::new(seed, (1 + side as usize + seat * Side::ALL.len()) as u64),
            watching: None,
            ticks_to_next_look: 0,
            guess: None,
            prediction: None,
            target: home,
            home,
        }
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Where it believes that the ball it is watching will arrive.
    pub fn prediction(&self) -> Option<Vec2> {
        self.prediction
    }

    /// Whether it is time to look, which is one reaction time after a new ball or the last look.
    fn looks(&mut self, ball: Option<SpawnOrder>, skill: Skill) -> bool {
        let is_new = self.watching != ball;
        if is_new {
            (self.watching, self.guess) = (ball, None);
        } else if self.ticks_to_next_look > 0 {
            self.ticks_to_next_look -= 1;
            return false;
        }
        self.ticks_to_next_look = ticks(skill.reaction);
        !is_new
    }

    /// A roughly normal number with a standard deviation of 1.
    fn luck(&mut self) -> f32 {
        (0..3).map(|_| self.random.between(-1.0, 1.0)).sum()
    }
}

fn steer(
    (rules, arena): (Res<Rules>, Res<Arena>),
    mut computers: Query<(
        &mut Computer,
        &mut Steering,
        &Prediction,
        &Paddle,
        &Position,
        &Collider,
    )>,
    balls: Query<(&SpawnOrder, &Position, &Velocity, &Collider, &Rally)>,
    paddles: Query<(&Paddle, &Position)>,
    walls: Query<&Wall>,
) {
    for (mut computer, mut steering, prediction, paddle, position, own) in &mut computers {
        let (side, along, skill) = (paddle.side, paddle.side.along(), computer.level.skill());
        let coming =
            prediction.0.and_then(|approach| Some((approach, balls.get(approach.ball).ok()?)));

        if computer.looks(coming.map(|(_, (&order, ..))| order), skill) {
            (computer.prediction, computer.target) = (None, computer.home);
            if let Some((approach, (_, from, velocity, ball, rally))) = coming {
                let (arrival, bounces) = if walls.iter().any(|wall| wall.0.axis() != side.axis()) {
                    fold(approach.arrival, (arena.half() - ball.half()).dot(along))
                } else {
                    (approach.arrival, 0.0)
                };
                let Guess { error, aim } = computer.guess.unwrap_or_else(|| {
                    let opponent =
                        paddles.iter().filter(|(other, _)| other.side == side.opposite());
                    let opponent: f32 = opponent.map(|(_, at)| at.dot(along)).sum();
                    let turns = bounces + approach.difficulty;
                    let spread = skill.error_on(velocity.length(), turns, rally.returns);
                    Guess {
                        error: computer.luck() * spread * rules.paddle_size.y,
                        aim: (arrival - opponent).signum() * skill.aim * own.size.dot(along),
                    }
                });
                let face = (from.0 + velocity.0 * approach.seconds) * side.outward().abs();
                computer.guess = Some(Guess { error, aim });
                computer.prediction = Some(face + along * (arrival + error));
                computer.target = arrival + error - aim;
            }
        }

        let mut target = computer.target;
        if let (Some((approach, _)), Some(guess)) = (coming, computer.guess)
            && approach.swing > 0.0
        {
            // It waits short of its place, and sweeps through it as the ball arrives.
            let seconds = approach.seconds.min(approach.swing) - TICK;
            target -= guess.aim.signum() * paddle.speed * seconds;
        }
        let wanted = Steering::to_cover(target - position.dot(along), paddle);
        steering.0 = wanted.0.clamp(-skill.effort, skill.effort);
    }
}

/// Where a path to `far` ends if it is reflected at `±limit`, and after how many bounces.
fn fold(far: f32, limit: f32) -> (f32, f32) {
    let bounces = (far / (2.0 * limit)).round();
    let rest = far - bounces * 2.0 * limit;
    (if bounces % 2.0 == 0.0 { rest } else { -rest }, bounces.abs())
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn a_path_is_folded_back_at_each_wall() {
        assert_eq!(fold(80.0, 100.0), (80.0, 0.0));
        assert_eq!(fold(130.0, 100.0), (70.0, 1.0));
        assert_eq!(fold(-330.0, 100.0), (70.0, 2.0));
    }
}
