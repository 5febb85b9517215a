//! What a tick of the physics costs as the bodies grow in number, and with odd ones among them.

mod scene;

use bevy::{
    math::{DVec2, dvec2},
    prelude::*,
};
use pong::scene::{Scene, SceneBody};
use scene::{SIZE, gas, run};

/// Scenes that are compared are run this often, in turns, so that a busy spell on the machine spoils
/// one run of each and not all the runs of one.
const ROUNDS: usize = 3;

type Shape = fn(usize) -> Scene;

fn main() {
    let shapes: [(&str, Shape, usize, f32); 8] = [
        ("elastic gas, 10% cover", |count| gas(count, 0.1, 1.0), 10_000, 2.0),
        ("sticky gas, 10% cover", |count| gas(count, 0.1, 0.0), 1_000, 2.0),
        ("sticky gas, 50% cover", |count| gas(count, 0.5, 0.0), 1_000, 2.0),
        ("lossy gas, 90% cover", |count| gas(count, 0.9, 0.5), 1_000, 1.0),
        ("needles", needles, 1_000, 1.0),
        ("one long row", row, 1_000, 2.0),
        ("a tall stack", stack, 1_000, 2.0),
        ("bars at rest", bars, 20_000, 0.25),
    ];
    println!("{:<36} {:>7} {:>9} {:>9} {:>6}", "ms a tick", "bodies", "", "10 times", "ratio");
    for (name, shape, count, seconds) in shapes {
        let [few, many] = medians([shape(count), shape(10 * count)], seconds);
        println!("{name:<36} {count:>7} {few:>9.3} {many:>9.3} {:>6.1}", many / few);
    }

    println!("\n{:<36} {:>7}", "10,000, and one more", "ratio");
    for (name, size, mass, speed) in [
        ("at 100,000 px/s, mass 1", SIZE, 1.0, 100_000.0),
        ("at 100,000 px/s, mass 0.001", SIZE, 0.001, 100_000.0),
        ("of 1,000 px, mass 1", 1_000.0, 1.0, 300.0),
        ("of 1,000 px, mass 10,000", 1_000.0, 10_000.0, 300.0),
    ] {
        let [plain, odd] = medians([gas(10_000, 0.1, 1.0), with_odd_one(size, mass, speed)], 2.0);
        println!("{name:<36} {:>7.2}", odd / plain);
    }
    if let Ok(status) = std::fs::read_to_string("/proc/self/status") {
        status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|peak| println!("{peak}"));
    }
}

fn medians(scenes: [Scene; 2], seconds: f32) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (scene, times) in scenes.iter().zip(&mut times) {
            let (run, inexact) = run(scene, seconds);
            if inexact > 0 {
                println!(
                    "{inexact} inexact ticks, leaving {:.3} of the energy, in:",
                    run.energy_kept
                );
            }
            times.push(run.ms_per_tick);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

/// Each is 40 px by 0.4, and half of them stand upright.
fn needles(count: usize) -> Scene {
    let mut scene = gas(count, 0.02, 1.0);
    let columns = (count as f64).sqrt().ceil();
    let cell = scene.arena / columns;
    for (index, body) in scene.bodies.iter_mut().enumerate() {
        let corner = body.position + scene.arena / 2.0;
        body.position += ((corner / cell).floor() + 0.5) * cell - corner;
        body.size = if index % 2 == 0 { dvec2(40.0, 0.4) } else { dvec2(0.4, 40.0) };
    }
    scene
}

/// `count` bodies of a size, each a step on from the last, in an arena that just holds them.
fn line(count: usize, size: DVec2, step: DVec2, velocity: impl Fn(usize) -> DVec2) -> Scene {
    let body = |index| SceneBody {
        position: step * (index as f64 - (count - 1) as f64 / 2.0),
        velocity: velocity(index),
        size,
        restitution: 0.7,
        ..default()
    };
    let arena = (step * count as f64).max(size + 100.0);
    Scene { arena, bodies: (0..count).map(body).collect(), ..default() }
}

fn row(count: usize) -> Scene {
    let moving = gas(count, 0.1, 1.0).bodies;
    line(count, DVec2::splat(8.0), dvec2(16.0, 0.0), |index| moving[index].velocity * DVec2::X)
}

/// It has a pixel between each two, and so comes down on itself.
fn stack(count: usize) -> Scene {
    let scene = line(count, DVec2::splat(8.0), dvec2(0.0, 9.0), |_| DVec2::ZERO);
    Scene { gravity: dvec2(0.0, -1000.0), ..scene }
}

fn bars(count: usize) -> Scene {
    line(count, dvec2(19_000.0, 0.1), dvec2(0.0, 0.1), |_| DVec2::ZERO)
}

/// 10,000 boxes and one more at the centre. The arena grows by the room that it takes.
fn with_odd_one(size: f32, mass: f64, speed: f64) -> Scene {
    let mut scene = gas(10_000 + (size * size * 0.1 / (SIZE * SIZE)) as usize, 0.1, 1.0);
    scene.bodies.retain(|body| body.position.abs().max_element() > f64::from(size + SIZE) / 2.0);
    let (size, velocity) = (DVec2::splat(size.into()), dvec2(0.8, 0.6) * speed);
    scene.bodies.push(SceneBody { size, mass, velocity, ..default() });
    scene
}
