//! Running on from the last certain tick, in a world of its own, to see where things will go.

use std::borrow::Cow;

use bevy::prelude::*;

use super::input_source::{self, Input, InputSource};
use crate::{
    definition::Game,
    game::{Ball, Paddle, Rules, Scored, Serving},
    physics::{Impact, Mass, Position, Side, Velocity, is_a_jump},
    state::{Snapshot, SpawnOrder, run_startup, step_while},
};

pub(super) struct PredictedWorld {
    world: World,
    /// The names of what it saves. The real world may save more, such as the lab's readings.
    parts: Vec<Cow<'static, str>>,
    bodies: QueryState<(Entity, &'static SpawnOrder, &'static Velocity, Has<Mass>, Has<Paddle>)>,
    paths: Vec<Path>,
}

/// Where a body goes.
pub(super) struct Path {
    /// In the real world.
    pub entity: Entity,
    /// A paddle's side.
    pub side: Option<Side>,
    /// The tick that the first point is after.
    pub start: u32,
    pub points: Vec<Vec2>,
    pub hits: Vec<Hit>,
    /// A ball's path stops where it is taken out of play.
    pub is_cut: bool,
    /// In the prediction's world.
    double: Entity,
    is_waiting: bool,
    /// At the last point.
    velocity: Vec2,
    /// The points that it was put at, and did not travel to.
    jumps: Vec<usize>,
}

/// An impact of the path's ball. Its entities are the prediction's.
pub(super) struct Hit {
    pub tick: u32,
    pub impact: Impact,
    /// What it hit, unless that was gone by the end of the tick.
    pub other: Option<SpawnOrder>,
    /// The side of that, if it is a paddle.
    pub paddle: Option<Side>,
}

/// The prediction's world, just before a tick.
pub(super) struct Guessed<'w> {
    world: &'w mut World,
    paddles: [Option<Entity>; 2],
}

impl Guessed<'_> {
    pub fn ask(&mut self, side: Side, input_source: &mut impl InputSource) -> Input {
        let paddle =
            self.paddles[side as usize].filter(|&paddle| self.world.get_entity(paddle).is_ok());
        paddle.map_or_else(default, |paddle| Input {
            steering: input_source.steer(self.world, paddle).to_byte(),
            is_pressed: input_source.action().0,
        })
    }

    pub fn steer(&mut self, side: Side, inputs: [Input; 2]) {
        input_source::steer(self.world, self.paddles, side, inputs);
    }
}

impl PredictedWorld {
    /// It has the plugins of the real world's `Game`.
    pub fn new(real: &World) -> Self {
        let mut app = real.get_resource::<Game>().cloned().unwrap_or_default().app();
        let mut world = std::mem::take(run_startup(&mut app));
        let parts = Snapshot::take(&mut world).parts.into_iter().map(|part| part.name).collect();
        Self { parts, bodies: world.query(), world, paths: Vec::new() }
    }

    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    /// Rolls back to `real`, which is after the tick `start`, and runs to the tick `end`.
    pub fn run(
        &mut self,
        real: &mut World,
        start: u32,
        end: u32,
        mut steer: impl FnMut(u32, &mut Guessed),
    ) {
        let (mut snapshot, entities) = Snapshot::take_with_entities(real);
        snapshot.parts.retain(|part| self.parts.binary_search(&part.name).is_ok());
        snapshot.restore(&mut self.world).expect("both worlds save these parts alike");
        // A guessed win would stop every other ball.
        self.world.resource_mut::<Rules>().points = None;
        let can_move =
            |&(_, _, velocity, has_mass, is_a_paddle): &(_, _, &Velocity, bool, bool)| {
                has_mass || is_a_paddle || velocity.0 != Vec2::ZERO
            };
        let paths = self.bodies.iter(&self.world).filter(can_move).filter_map(
            |(double, order, velocity, ..)| {
                Some(Path {
                    entity: entities[snapshot.orders.binary_search(order).ok()?],
                    side: self.world.get::<Paddle>(double).map(|paddle| paddle.side),
                    start,
                    points: Vec::with_capacity((end - start) as usize + 1),
                    hits: Vec::new(),
                    is_cut: false,
                    double,
                    is_waiting: true,
                    velocity: velocity.0,
                    jumps: Vec::new(),
                })
            },
        );
        self.paths = paths.collect();

        let paddles = input_source::paddles(&mut self.world);
        let mut impacts = self.world.resource::<Messages<Impact>>().get_cursor_current();
        let mut points = self.world.resource::<Messages<Scored>>().get_cursor_current();
        let mut tick = start;
        step_while(&mut self.world, |world| {
            for hit in impacts.read(world.resource()) {
                // Of two balls that meet, one is enough to make the sound.
                _ = self.paths.iter_mut().find_map(|path| path.note_hit(world, tick, hit));
            }
            let points: Vec<&Scored> = points.read(world.resource()).collect();
            self.paths.iter_mut().for_each(|path| path.extend(world, &points));
            tick += 1;
            if tick <= end {
                steer(tick, &mut Guessed { world, paddles });
            }
            tick <= end
        });
    }
}

impl Path {
    /// The tick that the last point is after.
    pub fn end(&self) -> u32 {
        self.start + self.points.len() as u32 - 1
    }

    /// Between two ticks, or at the nearer end.
    pub fn at(&self, tick: f64) -> Vec2 {
        let steps = tick.clamp(self.start.into(), self.end().into()) - f64::from(self.start);
        let [from, to] = [steps.floor(), steps.ceil()].map(|step| self.points[step as usize]);
        if self.jumps.contains(&(steps.ceil() as usize)) {
            to
        } else {
            from.lerp(to, steps.fract() as f32)
        }
    }

    fn note_hit(&mut self, world: &World, tick: u32, impact: &Impact) -> Option<()> {
        let impact = impact.both_ways().into_iter().find(|hit| hit.entity == self.double)?;
        (world.get::<Ball>(self.double).is_some() && !self.is_cut).then(|| {
            let paddle = world.get::<Paddle>(impact.other).map(|paddle| paddle.side);
            self.hits.push(Hit { tick, impact, other: world.get(impact.other).copied(), paddle });
        })
    }

    fn extend(&mut self, world: &World, points: &[&Scored]) {
        if self.is_cut {
            return;
        }
        let position = world.get::<Position>(self.double);
        let is_waiting = world.get::<Serving>(self.double).is_some();
        self.is_cut = position.is_none() || is_waiting && !self.is_waiting;
        self.is_waiting = is_waiting;
        let goal =
            points.iter().find(|point| point.ball == self.double).map(|point| point.position);
        let spot = if self.is_cut {
            goal.or(self.points.last().copied())
        } else {
            position.map(|position| position.0)
        };
        let velocity = world.get::<Velocity>(self.double).map_or(Vec2::ZERO, |velocity| velocity.0);
        let velocities = [std::mem::replace(&mut self.velocity, velocity), velocity];
        if self.points.last().zip(spot).is_some_and(|(&from, to)| is_a_jump([from, to], velocities))
        {
            self.jumps.push(self.points.len());
        }
        self.points.extend(spot);
    }
}
