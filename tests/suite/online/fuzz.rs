//! Reports that have been garbled on their way into a real match.

use bevy::prelude::*;
use pong::{
    net::{ConnectionEvent, ConnectionState},
    prelude::*,
};

use super::pair::{Line, Pair};

pub fn garble(bytes: &mut Vec<u8>, random: &mut Random) {
    let mut below = |limit: usize| random.between(0.0, limit as f32) as usize;
    for _ in 0..=below(3) {
        let (place, byte) = (below(bytes.len()), below(256) as u8);
        match below(6) {
            _ if bytes.is_empty() => bytes.push(byte),
            0 | 1 => bytes[place] = byte,
            2 => bytes[place] = bytes[place].wrapping_add(byte % 5).wrapping_sub(2),
            // The largest number that a field can hold.
            3 => _ = bytes.splice(place..=place, [0xff, 0xff, 0xff, 0xff, 0x0f]),
            4 => bytes.insert(place, byte),
            _ => bytes.truncate(place),
        }
    }
}

/// Each match goes on until a player is closed down, and must never panic or run ahead of its clock.
fn survive_garbled_reports(count: usize) {
    let (mut garbled, mut matches, mut random) = (0, 0, Random::new(Seed(1), 0));
    while garbled < count {
        matches += 1;
        let plan = MatchPlan {
            seed: Seed(matches),
            twists: Twists([Twist::Multiball].into()),
            ..default()
        };
        let mut pair = Pair::new(plan, Level::Easy, Line::of(60.0));
        pair.run_for(random.between(0.0, 0.5).into());
        let is_open = |pair: &Pair| {
            pair.gamers.iter().all(|it| *it.session.state() == ConnectionState::Together)
        };
        while is_open(&pair) {
            let to = 1 - pair.frame();
            if let Some((_, ConnectionEvent::Report(bytes))) = pair.gamers[to].inbox.back_mut() {
                garble(bytes, &mut random);
                garbled += 1;
            }
            assert!(pair.gamers[to].tick() as f64 <= pair.now * 127.0 && pair.now < 60.0);
        }
    }
    assert!(matches > 10);
}

#[test]
fn garbled_reports_end_a_match_and_never_the_program() {
    survive_garbled_reports(1000);
}

#[test]
#[ignore = "run in release"]
fn no_panic_in_100_000_garbled_reports() {
    survive_garbled_reports(100_000);
}
