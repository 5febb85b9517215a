//! The gases that every engine is timed on, and this engine's run of a scene.

use std::{f32::consts::TAU, time::Instant};

use bevy::{math::DVec2, prelude::*};
use pong::{
    lab::{Totals, spawn_scene},
    prelude::*,
    scene::{Scene, SceneBody},
};

pub const SIZE: f32 = 8.0;
pub const SPEED: f32 = 300.0;

pub struct Run {
    pub ms_per_tick: f64,
    /// Kinetic energy at the end over that at the start.
    pub energy_kept: f64,
}

/// Boxes of mass 1 on a jittered grid, which cover a share of a square arena.
pub fn gas(count: usize, cover: f32, restitution: f64) -> Scene {
    let side = (count as f32 * SIZE * SIZE / cover).sqrt();
    let columns = (count as f32).sqrt().ceil() as usize;
    let cell = side / columns as f32;
    let play = (cell - SIZE) * 0.48;
    let mut random = Random::new(Seed(1), 0);
    let bodies = (0..count).map(|index| {
        let centre = (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * cell;
        let nudge = vec2(random.between(-play, play), random.between(-play, play));
        SceneBody {
            position: (centre + nudge - side / 2.0).as_dvec2(),
            velocity: (Vec2::from_angle(random.between(0.0, TAU)) * SPEED).as_dvec2(),
            size: DVec2::splat(SIZE.into()),
            restitution,
            ..default()
        }
    });
    Scene { arena: DVec2::splat(side.into()), bodies: bodies.collect(), ..default() }
}

/// Times `step`, and also gives the number of inexact ticks.
pub fn run(scene: &Scene, seconds: f32) -> (Run, u64) {
    let mut app = App::new();
    let world = run_startup(app.add_plugins((MinimalPlugins, PhysicsPlugin)));
    spawn_scene(world, scene);
    let before = Totals::in_world(world).energy;
    let ms_per_tick = time(seconds, || step(world));
    let energy_kept = Totals::in_world(world).energy / before;
    (Run { ms_per_tick, energy_kept }, world.resource::<InexactTicks>().0)
}

/// The mean milliseconds that a tick takes.
pub fn time(seconds: f32, mut tick: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..ticks(seconds)).for_each(|_| tick());
    start.elapsed().as_secs_f64() * 1000.0 / f64::from(ticks(seconds))
}
