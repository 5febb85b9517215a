//! The computer player: it watches the most urgent ball, guesses where it will arrive, and goes there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Level, level::Skill, threat::Threats};
use crate::{
    game::{
        Paddle, Random, Rules, Seed, Steering,
        twists::{Curve, Twist, Twists},
    },
    physics::{Collider, Position, Side},
    state::{SpawnOrder, TICK, ticks},
};

/// The seconds for which a paddle is moving before it strikes, to put a curve on the ball.
const SWING: f32 = 0.05;

/// Puts a paddle in the computer's hands.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Debug)]
#[reflect(Component)]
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

/// Both in pixels along the edge.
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

pub(crate) fn steer_by_computer(
    (rules, twists): (Res<Rules>, Res<Twists>),
    mut computers: Query<(&mut Computer, &mut Steering, &Paddle, &Position, &Collider)>,
    threats: Threats,
    paddles: Query<(&Paddle, &Position)>,
) {
    for (mut computer, mut steering, paddle, position, &own) in &mut computers {
        let (along, skill) = (paddle.side.along(), computer.level.skill());
        let threat = threats.most_urgent(paddle.side, position.0, own);

        if computer.looks(threat.as_ref().map(|threat| threat.ball), skill) {
            (computer.prediction, computer.target) = (None, computer.home);
            if let Some(threat) = &threat {
                let (spot, bounces) = threats.arrival(threat, paddle.side, skill.curves);
                let arrival = spot.dot(along);
                let Guess { error, aim } = computer.guess.unwrap_or_else(|| {
                    let opponent =
                        paddles.iter().filter(|(other, _)| other.side == paddle.side.opposite());
                    let opponent: f32 = opponent.map(|(_, at)| at.dot(along)).sum();
                    let turns = bounces
                        + skill.bounces_to_a_curve() * threat.curve.map_or(0.0, Curve::strength);
                    let spread = skill.error_on(threat.velocity.length(), turns, threat.returns);
                    Guess {
                        error: computer.luck() * spread * rules.paddle_size.y,
                        aim: (arrival - opponent).signum() * skill.aim * own.size.dot(along),
                    }
                });
                computer.guess = Some(Guess { error, aim });
                computer.prediction = Some(spot + along * error);
                computer.target = arrival + error - aim;
            }
        }

        let mut target = computer.target;
        if let (Some(threat), Some(guess)) = (&threat, computer.guess)
            && skill.curves
            && twists.contains(&Twist::Curve)
        {
            // It waits short of its place, and sweeps through it as the ball arrives.
            target -= guess.aim.signum() * paddle.speed * (threat.seconds.min(SWING) - TICK);
        }
        let wanted = Steering::to_cover(target - position.dot(along), paddle);
        steering.0 = wanted.0.clamp(-skill.effort, skill.effort);
    }
}
