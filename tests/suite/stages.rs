//! The stages that come with the game.

use bevy::prelude::*;
use pong::{
    prelude::{Level::*, *},
    stages::{self, BuiltIn, LADDER, SURVIVAL},
    state::unsaved,
    testing::*,
};

use crate::support::*;

fn played_by(stage: BuiltIn, level: Level) -> App {
    let mut plan = stage.plan();
    plan.players.replace_people(level);
    staged(plan)
}

#[test]
fn the_ladder_is_the_files_in_the_folder_in_order_each_with_words_of_its_own() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/stages")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let from_files: Vec<_> =
        files.iter().map(|path| stages::open(path, &default()).unwrap().stage.title).collect();
    assert_eq!(from_files, LADDER.map(|stage| stage.plan().stage.title));
    let descriptions = LADDER.map(|stage| stage.plan().stage.description);
    assert_eq!(std::collections::BTreeSet::from(descriptions).len(), 12);
}

/// For each stage, the share of matches that the four levels win between them. Every match has to
/// end, with no inexact tick, and some have to be won.
fn shares_won(matches: u64) -> [f64; 12] {
    LADDER.map(|stage| {
        let levels = [Expert, Hard, Normal, Easy];
        let mut apps = levels.map(|level| played_by(stage, level));
        let wins = (0..matches).filter(|&seed| {
            let app = &mut apps[seed as usize % 4];
            let score = play(app, seed);
            assert_eq!(inexact_ticks(app), 0, "{} with seed {seed}", stage.name());
            assert_sound(app);
            score[Side::Left] > score[Side::Right]
        });
        let wins = wins.count();
        assert!(wins > 0, "{} was never won", stage.name());
        wins as f64 / matches as f64
    })
}

/// Ten matches cannot tell neighbours apart, so this compares them four at a time.
#[test]
fn in_10_matches_each_every_stage_ends_can_be_won_and_they_get_harder() {
    let thirds: Vec<f64> = shares_won(10).chunks(4).map(|four| four.iter().sum()).collect();
    assert!(thirds.is_sorted_by(|a, b| a > b), "{thirds:?}");
}

#[test]
#[ignore = "long; run in release"]
fn in_1_000_matches_each_every_stage_ends_can_be_won_and_is_harder_than_the_last() {
    let shares = shares_won(1_000);
    println!("{shares:?}");
    assert!(shares.is_sorted_by(|a, b| a > b), "{shares:?}");
}

#[test]
fn survival_ends_at_the_first_miss_and_a_better_player_lasts_longer() {
    let [easy, expert] = [Easy, Expert].map(|level| {
        let mut app = played_by(SURVIVAL, level);
        let returns = (0..10).map(|seed| {
            assert_eq!(play(&mut app, seed)[Side::Right], 1);
            app.resource::<MatchStats>().longest_rally
        });
        returns.sum::<u32>()
    });
    assert!(expert > 2 * easy, "{expert} against {easy}");
}

#[test]
fn the_crate_scores_some_of_the_points_in_its_stage() {
    let mut app = played_by(LADDER[5], Hard);
    let (mut by_the_crate, cargo) = (0, app.entities_with::<pong::props::Cargo>()[0]);
    app.insert_resource(Rules { points: None, ..LADDER[5].plan().rules });
    for _ in 0..20 {
        app.run_until(ticks(120.0), |app| {
            app.take_points()
                .pop()
                .inspect(|point| by_the_crate += u32::from(point.ball == cargo))
                .is_some()
        });
    }
    assert!((4..=16).contains(&by_the_crate), "{by_the_crate} of 20");
}

#[test]
fn every_stage_is_wholly_in_a_snapshot_and_goes_on_alike_in_another_app() {
    for stage in LADDER {
        let (mut app, mut other) = (played_by(stage, Hard), staged(default()));
        for _ in 0..4 {
            other.restore(&app.snapshot());
            for each in [&mut app, &mut other] {
                (0..500).for_each(|_| step(each.start()));
            }
            assert_eq!(other.snapshot().differences(&app.snapshot()), [""; 0], "{}", stage.name());
        }
        assert_eq!(unsaved(app.world()), [""; 0]);
    }
}
