//! What a tick of the physics costs as the bodies grow in number, speed and size.

mod scene;

use bevy::prelude::*;
use pong::prelude::*;
use scene::{Gas, SIZE};

/// Every scene is run this often, in turns, so that a busy spell on the machine spoils one run of
/// each and not all the runs of one.
const ROUNDS: usize = 5;

fn main() {
    let scenes: [(&str, fn() -> App); 7] = [
        ("10,000 boxes", || Gas::new(10_000).app()),
        ("1,000 boxes", || Gas::new(1_000).app()),
        ("100,000 boxes", || Gas::new(100_000).app()),
        ("+ one at 100,000 px/s, mass 1", || with_odd_one(SIZE, 1.0, 100_000.0)),
        ("+ one at 100,000 px/s, mass 0.001", || with_odd_one(SIZE, 0.001, 100_000.0)),
        ("+ one of 1,000 px, mass 1", || with_odd_one(1_000.0, 1.0, 300.0)),
        ("+ one of 1,000 px, mass 10,000", || with_odd_one(1_000.0, 10_000.0, 300.0)),
    ];
    let mut runs = scenes.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((_, app), runs) in scenes.iter().zip(&mut runs) {
            let mut app = app();
            runs.push((scene::run(&mut app), app.world().resource::<InexactTicks>().0));
        }
    }
    runs.iter_mut()
        .for_each(|runs| runs.sort_by(|a, b| a.0.ms_per_tick.total_cmp(&b.0.ms_per_tick)));

    println!(
        "{:<34} {:>8} {:>9} {:>14} {:>8}",
        "median run", "ms/tick", "x 10,000", "energy change", "inexact"
    );
    let base = runs[0][ROUNDS / 2].0.ms_per_tick;
    for ((name, _), runs) in scenes.iter().zip(&runs) {
        let (run, inexact) = &runs[ROUNDS / 2];
        let (ms, change) = (run.ms_per_tick, (run.energy_kept - 1.0) * 100.0);
        println!("{name:<34} {ms:>8.3} {:>9.2} {change:>13.5}% {inexact:>8}", ms / base);
    }
    if let Ok(status) = std::fs::read_to_string("/proc/self/status") {
        status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|peak| println!("{peak}"));
    }
}

/// 10,000 boxes and one more at the centre. The arena grows by the room that it takes.
fn with_odd_one(size: f32, mass: f32, speed: f32) -> App {
    let mut gas = Gas::new(10_000 + (size * size * 0.1 / (SIZE * SIZE)) as usize);
    gas.boxes.retain(|&[at, _]| Vec2::from(at).abs().max_element() > (size + SIZE) / 2.0);
    let mut app = gas.app();
    app.world_mut().spawn((
        Collider::new(size, size),
        Mass(mass),
        Velocity(vec2(0.8, 0.6) * speed),
    ));
    app
}
