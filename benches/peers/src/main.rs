//! Times the same gas of boxes in three engines, in one run.
//!
//! Arguments are the numbers of boxes to try.

mod avian;
mod rapier;
#[path = "../../gas/scene.rs"]
mod scene;

use std::num::ParseIntError;

use scene::{Gas, Run};

type Engine = fn(&Gas) -> Run;

fn main() -> Result<(), ParseIntError> {
    let counts: Vec<usize> =
        std::env::args().skip(1).map(|count| count.parse()).collect::<Result<_, _>>()?;
    let engines: [(&str, Engine); 3] = [
        ("pong", |gas| scene::run(&mut gas.app())),
        ("rapier", rapier::run),
        ("avian", avian::run),
    ];

    println!("engine,boxes,ms_per_tick,energy_change_percent");
    for count in counts {
        let gas = Gas::new(count);
        for (name, run) in engines {
            let Run { ms_per_tick, energy_kept } = run(&gas);
            println!("{name},{count},{ms_per_tick:.4},{:.5}", (energy_kept - 1.0) * 100.0);
        }
    }
    Ok(())
}

/// The centre and size of four thick boxes that close the arena.
fn walls(gas: &Gas) -> [([f32; 2], [f32; 2]); 4] {
    const THICKNESS: f32 = 100.0;
    let (out, long) = ((gas.side + THICKNESS) / 2.0, gas.side + 2.0 * THICKNESS);
    [
        ([-out, 0.0], [THICKNESS, long]),
        ([out, 0.0], [THICKNESS, long]),
        ([0.0, -out], [long, THICKNESS]),
        ([0.0, out], [long, THICKNESS]),
    ]
}

/// The energy of the boxes at these squared speeds, as a share of what they started with.
fn energy_kept(gas: &Gas, squared_speeds: impl Iterator<Item = f32>) -> f64 {
    squared_speeds.map(f64::from).sum::<f64>()
        / (gas.boxes.len() as f64 * f64::from(scene::SPEED).powi(2))
}
