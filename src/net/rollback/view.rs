//! Drawing each thing at a time of its own.
//!
//! This player's paddle is in the present, and the other's at a tick that is certain. The other can
//! touch a ball only at the far end, so a ball is between the two times, in proportion to how far
//! across it is, and never past an arrival there that is still a guess. Any other body that moves
//! is drawn by the same rule, at whichever point of it is nearest a ball, so the two meet as they are seen.

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{clock::Clock, prediction::Path};
use crate::{
    game::{Ball, Rules},
    physics::{Collider, Impact, Side},
    state::SpawnOrder,
};

/// A ball that has fallen behind its time goes at most this many times its speed.
const FASTEST: f64 = 3.0;

/// The ticks in which a correction that could not be avoided falls to a third.
const EASING: f64 = 10.0;

/// What to show in one frame. Each impact is given exactly once. Points and all other messages are the
/// world's own, since it runs only the ticks that are certain.
#[derive(Debug, Default)]
pub struct View {
    /// Where to draw each body that moves.
    pub places: Vec<Place>,
    /// The impacts that the balls, as they are drawn, have just come to.
    pub impacts: Vec<Impact>,
}

/// Where a body is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The body.
    pub entity: Entity,
    /// The moment that it is shown at.
    pub tick: f64,
    /// Its centre.
    pub position: Vec2,
}

pub(super) struct Viewer {
    side: Side,
    /// The x of a ball that touches this player's paddle.
    near: f32,
    balls: EntityHashMap<Drawn>,
}

/// How a ball was drawn in the last frame.
#[derive(Clone, Copy)]
struct Drawn {
    tick: f64,
    /// On its path, unless it had come to the end of that.
    spot: Option<Vec2>,
    /// What is left of past corrections.
    offset: Vec2,
}

impl Viewer {
    pub fn new(rules: &Rules, side: Side) -> Self {
        let depth = (rules.paddle_size.x + rules.ball_size.x) / 2.0;
        let near = (rules.paddle_position(side) - side.outward() * depth).x;
        Self { side, near, balls: default() }
    }

    /// `ticks` have passed in this frame, and the other's steering is `known` up to a tick.
    pub fn draw(
        &mut self,
        world: &mut World,
        paths: &[Path],
        clock: &Clock,
        ticks: f64,
        known: u32,
        view: &mut View,
    ) {
        self.balls.retain(|&ball, _| paths.iter().any(|path| path.entity == ball));
        let (balls, others): (Vec<_>, Vec<_>) =
            paths.iter().partition(|path| world.get::<Ball>(path.entity).is_some());
        let ball_count = balls.len();
        for (number, path) in balls.into_iter().chain(others).enumerate() {
            let place = |tick, offset| Place {
                entity: path.entity,
                tick,
                position: path.at(tick) + offset,
            };
            if let Some(side) = path.side {
                view.places
                    .push(place(if side == self.side { clock.now } else { clock.far }, Vec2::ZERO));
                continue;
            }
            let new = Drawn { tick: path.start.into(), spot: None, offset: Vec2::ZERO };
            let last = self.balls.get(&path.entity).copied().unwrap_or(new);
            let latest = self.last_sure_tick(path, known).min(last.tick + FASTEST * ticks);
            let earliest = last.tick.max(clock.far);
            let mut tick = self.time_for(path, clock, earliest, latest);
            if number >= ball_count {
                let own = place(tick, Vec2::ZERO);
                tick = self
                    .time_beside(world, clock, own, &view.places[..ball_count])
                    .min(latest)
                    .max(earliest);
            }
            let correction =
                last.spot.map_or(Vec2::ZERO, |spot| last.offset + spot - path.at(last.tick));
            let offset = correction * (-ticks / EASING).exp() as f32;

            let is_out = path.is_cut && tick.max(clock.far) > f64::from(path.end() - 1);
            let spot = (!is_out).then(|| path.at(tick));
            self.balls.insert(path.entity, Drawn { tick, spot, offset });
            view.places.push(place(tick, offset));
            view.impacts.extend(hits_between(world, path, last.tick, tick));
        }
    }

    /// From 0 at the other's paddle to 1 at this player's.
    fn nearness(&self, spot: Vec2) -> f64 {
        f64::from((spot.x / self.near + 1.0) / 2.0).clamp(0.0, 1.0)
    }

    /// The tick before the first in which the other's unknown steering could matter to a ball.
    fn last_sure_tick(&self, path: &Path, known: u32) -> f64 {
        let is_at_the_far_end = |&tick: &u32| {
            let is_struck = |paddle| paddle == Some(self.side.opposite());
            self.nearness(path.at(tick.into())) == 0.0
                || path.hits.iter().any(|hit| hit.tick == tick && is_struck(hit.paddle))
        };
        (known + 1..=path.end())
            .find(is_at_the_far_end)
            .map_or(path.end(), |first| first - 1)
            .into()
    }

    /// As near to the nearest ball's time as a body's width allows.
    fn time_beside(&self, world: &World, clock: &Clock, body: Place, balls: &[Place]) -> f64 {
        let distance = |ball: &Place| ball.position.distance_squared(body.position);
        let Some(ball) = balls.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            return body.tick;
        };
        let half_width =
            |place: &Place| world.get::<Collider>(place.entity).map_or(0.0, |own| own.half().x);
        let share = (half_width(&body) + half_width(ball)) / (2.0 * self.near);
        let slack = ((clock.now - clock.far) * f64::from(share)).abs();
        ball.tick.min(body.tick + slack).max(body.tick - slack)
    }

    /// Bisects for the tick at which the ball's place across the court calls for that same tick. `earliest`
    /// wins if the bounds cross.
    fn time_for(&self, path: &Path, clock: &Clock, mut earliest: f64, mut latest: f64) -> f64 {
        let suiting = |tick| clock.far + (clock.now - clock.far) * self.nearness(path.at(tick));
        if earliest >= latest || suiting(latest) >= latest {
            return earliest.max(latest);
        }
        while latest - earliest > 0.001 {
            let middle = earliest.midpoint(latest);
            if suiting(middle) > middle {
                earliest = middle;
            } else {
                latest = middle;
            }
        }
        earliest
    }
}

/// A tick's impacts are shown as it begins to be drawn, with the real world's entities.
fn hits_between(world: &mut World, path: &Path, from: f64, to: f64) -> Vec<Impact> {
    let begun = from.ceil() as u32 + 1..=to.ceil() as u32;
    let hits = path.hits.iter().filter(|hit| begun.contains(&hit.tick));
    hits.map(|hit| {
        let mut all = world.query::<(Entity, &SpawnOrder)>();
        let other = all.iter(world).find(|&(_, &order)| Some(order) == hit.other);
        let other = other.map_or(Entity::PLACEHOLDER, |(entity, _)| entity);
        Impact { entity: path.entity, other, ..hit.impact }
    })
    .collect()
}
