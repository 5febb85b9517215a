//! What a tick of Pong costs by each way of running it, and what a snapshot costs.
//!
//! Tests are built without optimisation, so try `run_ticks` with `--profile dev` too.

use std::{hint::black_box, time::Instant};

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

const CALLS: u32 = 2_000;
const ROUNDS: usize = 31;

type Way = fn(&mut App);

fn main() {
    let ways: [(&str, Way); 6] = [
        ("step_while", |app| {
            let mut calls = 0..CALLS;
            step_while(app.world_mut(), |_| calls.next().is_some());
        }),
        ("step", |app| (0..CALLS).for_each(|_| step(app.world_mut()))),
        ("run_ticks(n)", |app| app.run_ticks(CALLS)),
        ("run_ticks(1)", |app| (0..CALLS).for_each(|_| app.run_ticks(1))),
        ("snapshot", |app| (0..CALLS).for_each(|_| drop(black_box(app.snapshot())))),
        ("snapshot, and restore 30 ticks back", rewind),
    ];
    println!("{:<36} {:>9} {:>12}", "µs a call", "plain", "every twist");
    let twists = [Twist::Multiball, Twist::Bumpers, Twist::PowerUps, Twist::Curve];
    let mut apps = ways.map(|_| [&[][..], &twists].map(endless_match));
    let mut times = ways.map(|_| [Vec::new(), Vec::new()]);
    // Taking turns spreads any change in the machine's speed over them all.
    for _ in 0..ROUNDS {
        for (((_, way), apps), times) in ways.iter().zip(&mut apps).zip(&mut times) {
            for (app, times) in apps.iter_mut().zip(times) {
                app.run_ticks(500);
                let start = Instant::now();
                way(app);
                times.push(start.elapsed().as_secs_f64() * 1e6 / f64::from(CALLS));
            }
        }
    }
    for ((name, _), times) in ways.iter().zip(times) {
        let [plain, twisted] = times.map(median);
        println!("{name:<36} {plain:>9.2} {twisted:>12.2}");
    }
}

fn endless_match(twists: &[Twist]) -> App {
    let mut app = pong_app();
    app.add_plugins(TwistsPlugin)
        .insert_resource(Twists(twists.iter().copied().collect()))
        .insert_resource(Players::computers(Level::Normal, Level::Normal))
        .insert_resource(Rules { points: None, ..default() });
    app
}

/// Goes to and fro, so that every restore has something to undo.
fn rewind(app: &mut App) {
    let mut there = app.snapshot();
    (0..30).for_each(|_| step(app.world_mut()));
    for _ in 0..CALLS {
        let here = app.snapshot();
        app.restore(&there);
        there = here;
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
