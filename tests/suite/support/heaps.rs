//! Seeded arrangements of boxes that stand on each other, and their energy.

use std::fmt;

use bevy::prelude::*;
use pong::prelude::*;

use super::closed_arena;

/// In metres, each way.
const ARENA: f32 = 4.0;
const BOX: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
enum Shape {
    Column,
    Pyramid,
    BrickWall,
    Planks,
    Crowd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pull {
    Gravity,
    /// A system gives every body the same acceleration.
    System,
    /// A system adds to gravity by a different amount for each body.
    Uneven,
}

/// What a system adds to a body's velocity in each second.
#[derive(Component)]
struct Acceleration(Vec2);

pub struct Heap {
    seed: u64,
    shape: Shape,
    pull: Pull,
    /// Units to a metre.
    scale: f32,
    /// Turns the floor into any of the four walls.
    turn: Vec2,
    /// In metres, before that turn.
    gravity: Vec2,
    restitutions: &'static [f32],
    heaviest: f32,
}

impl Heap {
    /// Every 15 seeds in a row have each shape under each kind of pull.
    pub fn new(seed: u64) -> Self {
        use {Pull::*, Shape::*};
        let (mut random, elastic) = (Random::new(Seed(seed), 0), &[1.0][..]);
        Self {
            seed,
            shape: [Column, Pyramid, BrickWall, Planks, Crowd][seed as usize % 5],
            pull: [Gravity, System, Uneven][seed as usize % 3],
            scale: random.pick(&[1.0, 100.0]).unwrap(),
            turn: random.pick(&[Vec2::X, Vec2::X, Vec2::Y, Vec2::NEG_Y]).unwrap(),
            gravity: vec2(random.pick(&[0.0, 0.0, 1.0, -4.0]).unwrap(), -9.81),
            restitutions: random
                .pick(&[elastic, elastic, elastic, &[1.0, 1.0, 1.0, 0.999, 0.7, 0.0]])
                .unwrap(),
            heaviest: random.pick(&[1.0, 10.0, 100.0]).unwrap(),
        }
    }

    pub fn is_elastic(&self) -> bool {
        self.restitutions == [1.0]
    }

    /// The middle of each box's underside, from the middle of the floor, and its size.
    fn boxes(&self, random: &mut Random) -> Vec<(Vec2, Vec2)> {
        let count = random.between(2.0, 5.0) as u32;
        let row = |level: u32, count: u32, width: f32, spacing: f32| {
            (0..count).map(move |place| {
                let x = (place as f32 - (count - 1) as f32 / 2.0) * spacing;
                (vec2(x, level as f32 * BOX), vec2(width, BOX))
            })
        };
        let mut boxes: Vec<_> = match self.shape {
            Shape::Column => (0..=count).flat_map(|level| row(level, 1, BOX, 0.0)).collect(),
            Shape::Pyramid => {
                (0..count).flat_map(|level| row(level, count - level, BOX, BOX)).collect()
            }
            Shape::BrickWall => {
                (0..count).flat_map(|level| row(level, 3 + level % 2, 0.4, 0.4)).collect()
            }
            Shape::Planks => row(0, count, BOX, 0.4)
                .chain(row(1, 1, 1.6, 0.0))
                .chain(row(2, 2, BOX, 0.6))
                .collect(),
            Shape::Crowd => (0..count).flat_map(|level| row(2 * level, 5, 0.3, 0.7)).collect(),
        };
        // This one is dropped on the rest.
        let size = vec2(random.between(0.1, 1.0), random.between(0.1, 0.3));
        boxes.push((vec2(random.between(-0.1, 0.1), random.between(1.5, 3.5)), size));
        boxes
    }

    pub fn app(&self) -> App {
        let mut random = Random::new(Seed(self.seed), 1);
        let place = |metres: Vec2| self.turn.rotate(metres) * self.scale;
        let mut app = closed_arena(ARENA * self.scale, ARENA * self.scale);
        app.add_systems(FixedUpdate, accelerate.in_set(PhysicsSystems::Forces));
        if self.pull != Pull::System {
            app.insert_resource(Gravity(place(self.gravity)));
        }
        for (underside, size) in self.boxes(&mut random) {
            let speed = if let Shape::Crowd = self.shape { 2.0 } else { 0.0 };
            let share = match self.pull {
                Pull::Gravity => 0.0,
                Pull::System => 1.0,
                Pull::Uneven => random.pick(&[0.0, -0.5, 0.3, 1.0]).unwrap(),
            };
            app.world_mut().spawn((
                Position(place(underside + vec2(0.0, (size.y - ARENA) / 2.0))),
                Velocity(place(vec2(random.between(-1.0, 1.0), random.between(-1.0, 1.0)) * speed)),
                Collider { size: place(size).abs() },
                Mass(self.heaviest.powf(random.between(0.0, 1.0))),
                Restitution(random.pick(self.restitutions).unwrap()),
                Acceleration(place(self.gravity * share)),
            ));
        }
        app
    }

    /// Kinetic and potential. A body that lies on the floor has none.
    pub fn energy(&self, app: &mut App) -> f64 {
        let (world, mut sum) = (app.world_mut(), 0.0);
        let mut bodies = world.query::<(&Mass, &Position, &Velocity, &Collider, &Acceleration)>();
        for (mass, position, velocity, collider, own) in bodies.iter(world) {
            let pull = world.resource::<Gravity>().0 + own.0;
            for axis in 0..2 {
                // A system's kick comes whole, so a moving body's `Velocity` is half of one behind.
                let is_behind = own.0[axis] != 0.0 && velocity[axis] != 0.0;
                let speed = velocity[axis] + if is_behind { pull[axis] * TICK / 2.0 } else { 0.0 };
                let reach = (ARENA * self.scale - collider.size[axis]) / 2.0;
                let height = reach - position[axis] * pull[axis].signum();
                sum += f64::from(mass.0 * (speed * speed / 2.0 + pull[axis].abs() * height));
            }
        }
        sum
    }
}

fn accelerate(mut bodies: Query<(&mut Velocity, &Acceleration)>) {
    bodies.iter_mut().for_each(|(mut velocity, own)| velocity.0 += own.0 * TICK);
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { shape, pull, gravity, restitutions, heaviest, .. } = self;
        write!(f, "{shape:?} under {pull:?} of {gravity}, masses to {heaviest}, e {restitutions:?}")
    }
}
