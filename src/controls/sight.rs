//! What the computer makes of the walls, and of the solid bodies that are in the ball's way.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Approach;
use crate::{
    game::{Ball, Paddle, Rally, Rules, Serving, Strike},
    physics::{Arena, Collider, Flight, Ghost, Lookahead, Position, Probe, Side, Wall},
    state::SpawnOrder,
};

/// It follows a ball through no more bounces than this.
const FORESIGHT: usize = 5;

#[derive(SystemParam)]
pub(super) struct Sight<'w, 's> {
    pub rules: Res<'w, Rules>,
    arena: Res<'w, Arena>,
    ahead: Lookahead<'w, 's>,
    balls: Query<'w, 's, (Entity, &'static SpawnOrder, &'static Rally), Without<Serving>>,
    paddles: Query<'w, 's, (&'static Paddle, &'static Position)>,
    walls: Query<'w, 's, &'static Wall>,
    obstacles: Query<'w, 's, (), (With<Collider>, Without<Ghost>, Without<Ball>, Without<Paddle>)>,
}

/// The line that a paddle's face slides along.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub side: Side,
    /// From the centre of the arena.
    pub distance: f32,
    /// The paddle's.
    pub length: f32,
}

/// A ball as it will reach a [`Face`].
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub ball: Probe,
    pub seconds: f32,
    /// How hard it is to judge, counted in bounces.
    pub difficulty: f32,
    /// In its rally so far.
    pub returns: u32,
}

impl Sight<'_, '_> {
    pub fn order_of(&self, ball: Entity) -> Option<SpawnOrder> {
        self.balls.get(ball).ok().map(|(_, &order, _)| order)
    }

    /// Where the paddles across the court are, taken together.
    pub fn opponents(&self, side: Side) -> f32 {
        let across = self.paddles.iter().filter(|(other, _)| other.side == side.opposite());
        across.map(|(_, position)| position.dot(side.along())).sum()
    }

    /// The ball that is coming or, if none is, the first that something will send back.
    pub fn next_ball(&self, face: Face, approach: Option<Approach>) -> Option<Arrival> {
        let Some(approach) = approach else {
            let rebounds = self.balls.iter().filter_map(|(ball, order, rally)| {
                let arrival = self.deflected(self.ahead.probe(ball)?, 0.0, face)?;
                Some((Arrival { returns: rally.returns, ..arrival }, order))
            });
            let first =
                rebounds.min_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds).then(a.1.cmp(b.1)));
            return first.map(|(arrival, _)| arrival);
        };
        let (ball, rally) =
            (self.ahead.probe(approach.ball)?, self.balls.get(approach.ball).ok()?.2);
        let arrival = self.deflected(ball, 0.0, face);
        let arrival = arrival.unwrap_or_else(|| self.between_walls(ball, approach, face.side));
        let difficulty = arrival.difficulty + approach.difficulty;
        Some(Arrival { difficulty, returns: rally.returns, ..arrival })
    }

    /// Whether a ball that is struck this far from the paddle's centre would bounce back off something.
    pub fn would_come_back(&self, arrival: Arrival, face: Face, offset: f32) -> bool {
        let (outward, along, ball) = (face.side.outward(), face.side.along(), arrival.ball);
        let leaving = self.rules.bounce.velocity(Strike {
            offset,
            paddle_length: face.length,
            ball_length: ball.collider.size.dot(along),
            speed: ball.velocity.length(),
            number: arrival.returns + 1,
        });
        leaving.is_some_and(|leaving| {
            let shot = Probe { velocity: along * leaving.y - outward * leaving.x, ..ball };
            self.deflected(shot, arrival.seconds, face).is_some()
        })
    }

    fn between_walls(&self, ball: Probe, approach: Approach, side: Side) -> Arrival {
        let along = side.along();
        let (place, bounces) = match self.walls.iter().any(|wall| wall.0.axis() != side.axis()) {
            true => fold(approach.arrival, (self.arena.half() - ball.collider.half()).dot(along)),
            false => (approach.arrival, 0.0),
        };
        let line = (ball.position + ball.velocity * approach.seconds) * side.outward().abs();
        let ball = Probe { position: line + along * place, ..ball };
        Arrival { ball, seconds: approach.seconds, difficulty: bounces, returns: 0 }
    }

    /// A ball that sets off after so many seconds, if it will reach a face by way of an obstacle.
    fn deflected(&self, ball: Probe, seconds: f32, face: Face) -> Option<Arrival> {
        if self.obstacles.is_empty() {
            return None;
        }
        let outward = face.side.outward();
        let line = face.distance - ball.collider.half().dot(outward.abs());
        let mut is_deflected = false;
        let flights = self.ahead.follow(ball, seconds).take(FORESIGHT + 1);
        for (bounces, Flight { seconds, probe, hit }) in flights.enumerate() {
            // To this face, or to its like across the court. A paddle there is touched at the same moment.
            let speed = probe.velocity.dot(outward);
            let to_a_line = (line.copysign(speed) - probe.position.dot(outward)) / speed;
            match hit.filter(|hit| hit.seconds < to_a_line - 1e-3) {
                Some(hit) if self.obstacles.contains(hit.entity) => is_deflected = true,
                Some(hit) if self.walls.contains(hit.entity) => {}
                None if is_deflected && speed > 0.0 && to_a_line > 0.0 => {
                    let ball =
                        Probe { position: probe.position + probe.velocity * to_a_line, ..probe };
                    let (seconds, difficulty) = (seconds + to_a_line, bounces as f32);
                    return Some(Arrival { ball, seconds, difficulty, returns: 0 });
                }
                _ => break,
            }
        }
        None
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
