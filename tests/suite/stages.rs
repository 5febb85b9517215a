//! The stages that come with the game.

use bevy::prelude::*;
use pong::{
    prelude::{Level::*, *},
    stages::{self, BuiltIn, LADDER, SURVIVAL},
    state::unsaved,
    testing::*,
};

use crate::support::{tally::*, *};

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

/// For each stage, the share of matches that the four levels win between them. It also checks that a player who
/// touches nothing hardly ever wins, and that few of the points against a level are its own shot coming back.
fn shares_won(matches: u32) -> [f64; 12] {
    LADDER.map(|stage| {
        let idle = tally(stage.plan(), None, 2 * matches).wins;
        assert!(idle * 100 < 2 * matches, "{} was won {idle} times with no move", stage.name());

        let levels =
            [Easy, Normal, Hard, Expert].map(|level| tally(stage.plan(), Some(level), matches));
        let sum = |figure: fn(&Tally) -> u32| levels.iter().map(figure).sum::<u32>();
        let own = levels.each_ref().map(|tally| (tally.own_shots, tally.points_against));
        println!(
            "{}: idle {idle}, won {:?}, own shots {own:?}",
            stage.name(),
            levels.each_ref().map(|tally| tally.wins)
        );
        // So few matches as CI plays cannot tell a third from a half.
        for (own, all) in own.into_iter().filter(|_| matches >= 100) {
            assert!(3 * own <= all, "in {}, {own} of {all} points were own shots", stage.name());
        }
        f64::from(sum(|tally| tally.wins)) / f64::from(4 * matches)
    })
}

/// So few matches cannot tell neighbours apart, so this compares them four at a time.
#[test]
fn in_3_matches_a_level_every_stage_ends_and_they_get_harder() {
    let thirds: Vec<f64> = shares_won(3).chunks(4).map(|four| four.iter().sum()).collect();
    assert!(thirds.is_sorted_by(|a, b| a > b) && thirds[2] > 0.0, "{thirds:?}");
}

#[test]
#[ignore = "long; run in release"]
fn in_250_matches_a_level_every_stage_is_fair_can_be_won_and_is_harder_than_the_last() {
    let shares = shares_won(250);
    assert!(shares.is_sorted_by(|a, b| a > b) && shares[11] > 0.0, "{shares:?}");
}

#[test]
fn in_the_warm_up_an_aimed_return_scores_at_least_twice_as_often_as_a_flat_one() {
    let [flat, aimed] = [0.0, 35.0].map(|aim| share_that_score(LADDER[0].plan(), aim, 100));
    assert!(aimed > 2.0 * flat && aimed > 0.4, "{aimed} against {flat}");
}

#[test]
fn in_the_first_two_stages_the_computer_seldom_misses_by_more_than_its_paddle() {
    for stage in &LADDER[..2] {
        let wide = misses(stage.plan(), 40).into_iter().filter(|&gap| gap > 1.0).count();
        assert!(wide <= 4, "{wide} of 40 in {}", stage.name());
    }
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
        assert_sound(&mut app);
        assert_eq!(unsaved(app.world()), [""; 0]);
    }
}
