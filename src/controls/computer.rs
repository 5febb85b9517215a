//! The computer player: it watches the most urgent ball, guesses where it will arrive, and goes there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Approach, Level,
    level::Skill,
    prediction::{ComputerSystems, ComputerTurn, Prediction},
    sight::{Face, Sight},
};
use crate::{
    game::{Action, Paddle, PongSystems, Random, Seed, Steering},
    physics::{Collider, Position, Side},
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
    /// How far it goes from there. The rest of the edge is its partners'.
    range: f32,
    is_pressing: bool,
}

/// What it will get wrong with one ball, and what it means to do.
#[derive(Serialize, Deserialize, Clone, Copy, Debug)]
struct Guess {
    /// In pixels along the edge.
    error: f32,
    /// From the paddle's centre to where it would like to strike.
    aim: f32,
    /// The seconds by which it will press the button too soon.
    haste: f32,
}

impl Computer {
    /// A player with a generator of its own, so that its luck does not change the serves.
    pub fn new(level: Level, seed: Seed, side: Side) -> Self {
        Self::in_seat(level, seed, side, 0)
    }

    /// One of several on a side, counting from 0, each with its own luck.
    pub(super) fn in_seat(level: Level, seed: Seed, side: Side, seat: usize) -> Self {
        Self {
            level,
            random: Random::new(seed, (1 + side as usize + seat * Side::ALL.len()) as u64),
            watching: None,
            ticks_to_next_look: 0,
            guess: None,
            prediction: None,
            target: 0.0,
            home: 0.0,
            range: f32::MAX,
            is_pressing: false,
        }
    }

    /// It waits at a place along its edge, and goes no further than `range` from there.
    pub(super) fn covering(self, home: f32, range: f32) -> Self {
        Self { target: home, home, range, ..self }
    }

    /// How well it plays.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Where it believes that the ball it is watching will arrive.
    pub fn prediction(&self) -> Option<Vec2> {
        self.prediction
    }

    /// Whether it is holding the button down.
    pub fn is_pressing(&self) -> bool {
        self.is_pressing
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

    /// Decides where to take the paddle.
    fn plan(&mut self, sight: &Sight, face: Face, approach: Option<Approach>) {
        (self.prediction, self.target) = (None, self.home);
        let Some(arrival) = sight.next_ball(face, approach) else { return };
        let (along, skill, ball) = (face.side.along(), self.level.skill(), arrival.ball);
        let place = ball.position.dot(along);

        let guess = self.guess.unwrap_or_else(|| {
            let steepness = ball.velocity.normalize_or_zero().dot(along).abs();
            let spread = skill.error_on(
                ball.velocity.length(),
                steepness,
                arrival.difficulty,
                arrival.returns,
            );
            let will_press = approach.is_some_and(|approach| approach.press.is_some());
            Guess {
                error: self.luck() * spread * sight.rules.paddle_size.y,
                aim: (place - sight.opponents(face.side)).signum() * skill.aim * face.length,
                haste: if will_press { self.luck() * skill.reaction / 4.0 } else { 0.0 },
            }
        });
        let wide = 0.3 * face.length.copysign(guess.aim);
        let aims = [guess.aim, -guess.aim, 0.0, wide, -wide].into_iter();
        let clear = aims
            .filter(|_| skill.aim > 0.0)
            .find(|&aim| !sight.would_come_back(arrival, face, aim));
        let aim = clear.unwrap_or(guess.aim);

        let reach = (face.length + ball.collider.size.dot(along)) / 2.0;
        let offset = narrowed(guess.error - aim, reach, face.length);
        self.guess = Some(guess);
        self.prediction = Some(ball.position + along * (offset + aim));
        self.target = self.home + (place + offset - self.home).max(-self.range).min(self.range);
    }

    /// A roughly normal number with a standard deviation of 1.
    fn luck(&mut self) -> f32 {
        (0..3).map(|_| self.random.between(-1.0, 1.0)).sum()
    }
}

fn steer(
    sight: Sight,
    mut computers: Query<(
        (&mut Computer, &mut Steering, &mut Action),
        (&Prediction, &Paddle, &Position, &Collider),
    )>,
) {
    for ((mut computer, mut steering, mut action), (prediction, paddle, position, own)) in
        &mut computers
    {
        let (side, skill, approach) = (paddle.side, computer.level.skill(), prediction.0);
        if computer.looks(approach.and_then(|approach| sight.order_of(approach.ball)), skill) {
            let distance = position.dot(side.outward()) - own.half().dot(side.outward().abs());
            let face = Face { side, distance, length: own.size.dot(side.along()) };
            computer.plan(&sight, face, approach);
        }

        let (mut target, mut is_pressing) = (computer.target, false);
        if let Some((approach, guess)) = approach.zip(computer.guess) {
            if approach.swing > 0.0 {
                // It waits short of its place, and sweeps through it as the ball arrives.
                let seconds = approach.seconds.min(approach.swing) - TICK;
                target -= guess.aim.signum() * paddle.speed * seconds;
            }
            is_pressing =
                approach.press.is_some_and(|early| approach.seconds <= early + guess.haste);
        }
        let wanted = Steering::to_cover(target - position.dot(side.along()), paddle);
        steering.0 = wanted.0.clamp(-skill.effort, skill.effort);
        // With no use for the button, it leaves that to a test.
        if std::mem::replace(&mut computer.is_pressing, is_pressing) != is_pressing {
            action.0 = is_pressing;
        }
    }
}

/// Brings a paddle that will miss nearer to the ball, so that it misses by less than half its length.
fn narrowed(offset: f32, reach: f32, length: f32) -> f32 {
    let (gap, widest) = (offset.abs() - reach, length / 2.0);
    if gap > 0.0 { (reach + widest * gap / (widest + gap)).copysign(offset) } else { offset }
}

#[cfg(test)]
mod tests {
    use super::narrowed;

    #[test]
    fn a_hit_stays_as_it_is_and_a_miss_stays_a_miss_but_a_near_one() {
        assert_eq!(narrowed(-40.0, 57.5, 100.0), -40.0);
        assert_eq!(narrowed(107.5, 57.5, 100.0), 82.5);
        assert!((-107.5..-100.0).contains(&narrowed(-5000.0, 57.5, 100.0)));
    }
}
