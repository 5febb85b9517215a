//! Times the same boxes in several engines, in one run.
//!
//! `peers scenes PONG` times five scenes in Rapier and through the `pong` binary at that path.
//! `peers sizes N...` times a thin elastic gas of each size in all three engines.

mod avian;
mod command;
mod rapier;
#[path = "../../gas/scene.rs"]
mod scene;

use std::error::Error;

use bevy::math::{DVec2, dvec2};
use pong::scene::Scene;
use scene::{Run, gas};

type Engine = fn(&Scene, f32) -> Run;

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [what, binary] if what == "scenes" => scenes(binary),
        [what, counts @ ..] if what == "sizes" => sizes(counts),
        _ => Err("give `scenes PONG` or `sizes N...`".into()),
    }
}

/// Each figure is the median of three runs, taken in turns.
fn scenes(binary: &str) -> Result<(), Box<dyn Error>> {
    let falling = Scene { gravity: dvec2(0.0, -1000.0), ..gas(2_500, 0.3, 0.5) };
    let mut mixed = Scene { gravity: falling.gravity, ..gas(2_000, 0.3, 1.0) };
    for (index, body) in mixed.bodies.iter_mut().enumerate() {
        body.mass = [0.1, 1.0, 10.0][index % 3];
        body.restitution = if index % 10 == 0 { 0.5 } else { 1.0 };
    }
    println!("{:<34} {:>7} {:>7} {:>6} {:>8}", "ms a tick", "pong", "rapier", "lead", "inexact");
    for (name, scene, seconds) in [
        ("10,000, 10% cover, elastic", gas(10_000, 0.1, 1.0), 5.0),
        ("10,000, 50% cover, elastic", gas(10_000, 0.5, 1.0), 1.0),
        ("10,000, 50% cover, lossy", gas(10_000, 0.5, 0.5), 2.0),
        ("2,500, 30% cover, lossy, gravity", falling, 5.0),
        ("2,000, 30% cover, mixed, gravity", mixed, 5.0),
    ] {
        let (mut ours, mut theirs, mut inexact) = (Vec::new(), Vec::new(), 0);
        for _ in 0..3 {
            let ms_per_tick;
            (ms_per_tick, inexact) = command::run(binary, &scene, seconds)?;
            ours.push(ms_per_tick);
            theirs.push(rapier::run(&scene, seconds).ms_per_tick);
        }
        let [ours, theirs] = [ours, theirs].map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[1]
        });
        println!("{name:<34} {ours:>7.2} {theirs:>7.2} {:>6.2} {inexact:>8}", theirs / ours);
    }
    Ok(())
}

fn sizes(counts: &[String]) -> Result<(), Box<dyn Error>> {
    let engines: [(&str, Engine); 3] = [
        ("pong", |scene, seconds| scene::run(scene, seconds).0),
        ("rapier", rapier::run),
        ("avian", avian::run),
    ];
    println!("engine,boxes,ms_per_tick,energy_change_percent");
    for count in counts {
        let scene = gas(count.parse()?, 0.1, 1.0);
        for (name, run) in engines {
            let Run { ms_per_tick, energy_kept } = run(&scene, 5.0);
            println!("{name},{count},{ms_per_tick:.4},{:.5}", (energy_kept - 1.0) * 100.0);
        }
    }
    Ok(())
}

/// The centre and size of four thick boxes that close the arena.
fn walls(scene: &Scene) -> [([f32; 2], [f32; 2]); 4] {
    const THICKNESS: f32 = 100.0;
    let side = scene.arena.x as f32;
    let (out, long) = ((side + THICKNESS) / 2.0, side + 2.0 * THICKNESS);
    [
        ([-out, 0.0], [THICKNESS, long]),
        ([out, 0.0], [THICKNESS, long]),
        ([0.0, -out], [long, THICKNESS]),
        ([0.0, out], [long, THICKNESS]),
    ]
}

/// The peers have vector types of their own.
fn pair(vector: DVec2) -> [f32; 2] {
    vector.as_vec2().to_array()
}

/// The energy of the boxes at these squared speeds, as a share of what they started with.
fn energy_kept(scene: &Scene, squared_speeds: impl Iterator<Item = f32>) -> f64 {
    squared_speeds.map(f64::from).sum::<f64>()
        / (scene.bodies.len() as f64 * f64::from(scene::SPEED).powi(2))
}
