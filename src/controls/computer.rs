//! The computer player: it watches the most urgent ball, guesses where it will arrive, and goes there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Level, level::Skill};
use crate::{
    game::{Paddle, Rally, Random, Rules, Seed, Serving, Steering},
    physics::{Arena, Collider, Position, Side, Velocity, Wall},
    state::{SpawnOrder, ticks},
};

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

/// A ball on its way to a paddle.
struct Threat {
    ball: SpawnOrder,
    seconds: f32,
    /// Where it would arrive if there were no walls.
    straight_on: Vec2,
    collider: Collider,
    velocity: Vec2,
    returns: u32,
}

pub(crate) fn steer_by_computer(
    (rules, arena): (Res<Rules>, Res<Arena>),
    mut computers: Query<(&mut Computer, &mut Steering, &Paddle, &Position, &Collider)>,
    balls: Query<(&SpawnOrder, &Position, &Velocity, &Collider, &Rally), Without<Serving>>,
    paddles: Query<(&Paddle, &Position)>,
    walls: Query<&Wall>,
) {
    for (mut computer, mut steering, paddle, position, own) in &mut computers {
        let (outward, along) = (paddle.side.outward(), paddle.side.along());
        let skill = computer.level.skill();

        let threats = balls.iter().filter_map(|(&ball, at, velocity, &collider, rally)| {
            let gap = (position.0 - at.0).dot(outward)
                - (own.half() + collider.half()).dot(outward.abs());
            let seconds = gap / velocity.dot(outward);
            (gap > 0.0 && velocity.dot(outward) > 0.0).then(|| Threat {
                ball,
                seconds,
                straight_on: at.0 + velocity.0 * seconds,
                collider,
                velocity: velocity.0,
                returns: rally.returns,
            })
        });
        let threat =
            threats.min_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.ball.cmp(&b.ball)));

        if computer.looks(threat.as_ref().map(|threat| threat.ball), skill) {
            (computer.prediction, computer.target) = (None, computer.home);
            if let Some(threat) = threat {
                let straight_on = threat.straight_on.dot(along);
                let (arrival, bounces) =
                    if walls.iter().any(|wall| wall.0.axis() != paddle.side.axis()) {
                        fold(straight_on, (arena.half() - threat.collider.half()).dot(along))
                    } else {
                        (straight_on, 0.0)
                    };
                let Guess { error, aim } = computer.guess.unwrap_or_else(|| {
                    let opponent =
                        paddles.iter().filter(|(other, _)| other.side == paddle.side.opposite());
                    let opponent: f32 = opponent.map(|(_, at)| at.dot(along)).sum();
                    let spread = skill.error_on(threat.velocity.length(), bounces, threat.returns);
                    Guess {
                        error: computer.luck() * spread * rules.paddle_size.y,
                        aim: (arrival - opponent).signum() * skill.aim * own.size.dot(along),
                    }
                });
                computer.guess = Some(Guess { error, aim });
                computer.prediction =
                    Some(threat.straight_on * outward.abs() + along * (arrival + error));
                computer.target = arrival + error - aim;
            }
        }

        let wanted = Steering::to_cover(computer.target - position.dot(along), paddle);
        steering.0 = wanted.0.clamp(-skill.effort, skill.effort);
    }
}

/// Where a straight path to `far` ends if it is reflected at `±limit`, and after how many bounces.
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
