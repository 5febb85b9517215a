//! What a frame of an online match costs, and what a relay adds to 250 of them.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/online/pair.rs"]
mod pair;
mod relay;

use std::time::Instant;

use pong::prelude::*;

use self::pair::{Line, Pair};

fn main() {
    let all = [Twist::Multiball, Twist::Bumpers, Twist::PowerUps, Twist::Curve];
    println!("{:<40} {:>7} {:>7} {:>12}", "µs a frame", "median", "99th", "bytes/s sent");
    for (name, twists) in [("plain", &[][..]), ("every twist", &all)] {
        // At the last of these, the whole window is rolled back in every frame.
        for round_trip in [20.0, 250.0, 1100.0] {
            let plan = MatchPlan {
                twists: Twists(twists.iter().copied().collect()),
                ..pair::first_to(0, RuleSet::Modern)
            };
            let mut pair = Pair::new(plan, Level::Hard, Line::of(round_trip));
            pair.run_for(20.0);
            let frame = |_| {
                let start = Instant::now();
                pair.frame();
                start.elapsed().as_secs_f64() * 1e6
            };
            let [median, worst] = percentiles((0..10_000).map(frame).collect());
            let bytes = pair.gamers[0].sent.iter().sum::<usize>() as f64 / pair.now;
            println!(
                "{:<40} {median:>7.0} {worst:>7.0} {bytes:>12.0}",
                format!("{name}, round trip {round_trip} ms")
            );
        }
    }
    come_back();
    relay::measure();
}

/// The time for a player to have a ten-minute match back: the link's, and then the work of both games.
fn come_back() {
    println!(
        "\n{:<40} {:>7} {:>7} {:>9}",
        "ms to come back after ten minutes", "link", "work", "bytes"
    );
    for (name, is_analogue) in [("keys", false), ("a stick that moves in every frame", true)] {
        let mut pair = Pair::new(pair::first_to(0, RuleSet::Modern), Level::Hard, Line::of(100.0));
        let mut random = Random::new(Seed(1), 0);
        while pair.now < 600.0 {
            let who = pair.frame();
            pair.gamers[who].input_source.held = is_analogue.then(|| random.between(-1.0, 1.0));
        }
        let (tick, lost_at, start) = (pair.gamers[0].tick(), pair.now, Instant::now());
        pair.gamers[0].sent.clear();
        pair.restart(1);
        while pair.gamers[1].tick() < tick {
            pair.frame();
        }
        let (link, work) = ((pair.now - lost_at) * 1000.0, start.elapsed().as_secs_f64() * 1000.0);
        println!(
            "{name:<40} {link:>7.0} {work:>7.0} {:>9}",
            pair.gamers[0].sent.iter().sum::<usize>()
        );
    }
}

/// The 50th and the 99th.
fn percentiles(mut values: Vec<f64>) -> [f64; 2] {
    values.sort_by(f64::total_cmp);
    [50, 99].map(|rank| values[values.len() * rank / 100])
}
