//! The scene that every engine is timed on, and this engine's run of it.

use std::{f32::consts::TAU, time::Instant};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy};
use pong::{lab::Totals, prelude::*};

pub const SIZE: f32 = 8.0;
pub const SPEED: f32 = 300.0;
/// Five seconds.
pub const TICKS: u32 = 600;

/// Boxes of mass 1 that cover a tenth of a square arena.
pub struct Gas {
    pub side: f32,
    /// Position and velocity.
    pub boxes: Vec<[[f32; 2]; 2]>,
}

pub struct Run {
    pub ms_per_tick: f64,
    /// Energy at the end over energy at the start.
    pub energy_kept: f64,
}

impl Gas {
    pub fn new(count: usize) -> Self {
        let side = (count as f32 * SIZE * SIZE / 0.1).sqrt();
        let columns = (count as f32).sqrt().ceil() as usize;
        let cell = side / columns as f32;
        let play = (cell - SIZE) / 2.0 - 0.5;
        let mut random = Random::new(Seed(1), 0);
        let boxes = (0..count).map(|index| {
            let centre = (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * cell;
            let nudge = vec2(random.between(-play, play), random.between(-play, play));
            let velocity = Vec2::from_angle(random.between(0.0, TAU)) * SPEED;
            [(centre + nudge - side / 2.0).to_array(), velocity.to_array()]
        });
        Self { side, boxes: boxes.collect() }
    }

    pub fn app(&self) -> App {
        // Not the test kit's app, which would keep every impact.
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, PhysicsPlugin))
            .insert_resource(Arena { size: Vec2::splat(self.side) })
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        // The peers' `parallel` build turns on Bevy's threads, which only slow these schedules down.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        run_startup(&mut app).spawn_batch(Side::ALL.map(Wall));
        for &[position, velocity] in &self.boxes {
            app.world_mut().spawn((
                Position(position.into()),
                Velocity(velocity.into()),
                Collider::new(SIZE, SIZE),
                Mass(1.0),
            ));
        }
        app
    }
}

/// Times whole frames of one tick each.
pub fn run(app: &mut App) -> Run {
    let before = Totals::in_world(app.world_mut()).energy;
    let ms_per_tick = time(|| app.update());
    Run { ms_per_tick, energy_kept: Totals::in_world(app.world_mut()).energy / before }
}

/// The mean milliseconds that a tick takes.
pub fn time(mut tick: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..TICKS).for_each(|_| tick());
    start.elapsed().as_secs_f64() * 1000.0 / f64::from(TICKS)
}
