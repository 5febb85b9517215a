//! The computer player: it watches the most urgent ball, guesses where it will arrive, and goes there.

use bevy::prelude::*;

use super::{Level, level::Skill};
use crate::{
    game::{Paddle, PongSystems, Rally, Random, Rules, Seed, Serving, Steering},
    physics::{Arena, Collider, Position, Side, SpawnOrder, Velocity, Wall, ticks},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        steer_by_computer.in_set(PongSystems::Controls).after(super::keyboard::steer_by_keys),
    );
}

/// Puts a paddle in the computer's hands.
#[derive(Component, Clone, Debug)]
pub struct Computer {
    level: Level,
    random: Random,
    watching: Option<SpawnOrder>,
    ticks_to_next_look: u32,
    /// Drawn once for each ball that comes, so that looking again does not make the paddle dither.
    intent: Option<Intent>,
    prediction: Option<Vec2>,
    /// Where it is taking the paddle, along its edge.
    target: f32,
}

/// Both in pixels along the edge.
#[derive(Clone, Copy, Debug)]
struct Intent {
    error: f32,
    aim: f32,
}

impl Computer {
    /// A player with a generator of its own, so that its luck does not change the serves.
    pub fn new(level: Level, seed: Seed, side: Side) -> Self {
        Self {
            level,
            random: Random::new(seed, 1 + side as u64),
            watching: None,
            ticks_to_next_look: 0,
            intent: None,
            prediction: None,
            target: 0.0,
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
            (self.watching, self.intent) = (ball, None);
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
    speed: f32,
    returns: u32,
}

fn steer_by_computer(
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
                speed: velocity.length(),
                returns: rally.returns,
            })
        });
        let threat =
            threats.min_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.ball.cmp(&b.ball)));

        if computer.looks(threat.as_ref().map(|threat| threat.ball), skill) {
            (computer.prediction, computer.target) = (None, 0.0);
            if let Some(threat) = threat {
                let straight_on = threat.straight_on.dot(along);
                let (arrival, bounces) =
                    if walls.iter().any(|wall| wall.0.axis() != paddle.side.axis()) {
                        fold(straight_on, (arena.half() - threat.collider.half()).dot(along))
                    } else {
                        (straight_on, 0.0)
                    };
                let Intent { error, aim } = computer.intent.unwrap_or_else(|| {
                    let opponent =
                        paddles.iter().filter(|(other, _)| other.side == paddle.side.opposite());
                    let opponent: f32 = opponent.map(|(_, at)| at.dot(along)).sum();
                    let spread = skill.error_on(threat.speed, bounces, threat.returns);
                    Intent {
                        error: computer.luck() * spread * rules.paddle_size.y,
                        aim: (arrival - opponent).signum() * skill.aim * own.size.dot(along),
                    }
                });
                computer.intent = Some(Intent { error, aim });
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
