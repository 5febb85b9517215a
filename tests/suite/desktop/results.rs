//! The end of a match: what is said, what is offered and what is kept.

use std::{fs, path::Path};

use KeyCode::{ArrowLeft, ArrowRight, Enter, Escape};
use pong::{
    app::storage::{Bounded, Mark, Records, RecordsFile, Settings, Tally},
    props::Stage,
};

use super::*;

pub fn launch_in(folder: &Path, opening: Opening) -> App {
    let records_file = Some(folder.join("records.toml"));
    launch(ScreensPlugin {
        opening,
        settings_file: None,
        records_file,
        replays_folder: None,
        seed: Seed(1),
    })
}

fn stored(folder: &Path) -> Records {
    RecordsFile::new(folder.join("records.toml")).sync().unwrap()
}

/// A star takes one.
fn return_a_ball(app: &mut App) {
    let ball = app.spawn(crate::support::ball(vec2(-355.0, 0.0), vec2(-400.0, 0.0)));
    app.frames(2);
    app.despawn(ball);
}

#[test]
fn two_players_get_match_point_a_rematch_and_a_tally_until_they_leave() {
    let mut app = two_players();
    assert!(!app.shows("MATCH POINT"));
    score_for(&mut app, Side::Left, 9);
    assert!(app.shows("MATCH POINT"));
    for (winner, tally) in [(Side::Left, "1–0"), (Side::Right, "1–1"), (Side::Left, "2–1")] {
        finish(&mut app, winner, 9);
        assert!(app.shows(&format!("{winner} wins")) && app.shows("Longest rally 9"));
        assert!(app.shows(tally) && !app.shows("px/s"));
        let seed = *app.resource::<Seed>();
        app.tap(&[Enter]);
        assert!(!app.is_paused() && app.score() == Score::default() && app.shows(tally));
        assert_ne!(*app.resource::<Seed>(), seed);
    }
    app.tap(&[Escape]);
    for row in ["Title screen", "Two players", "Play"] {
        app.choose(row);
    }
    assert!(!app.shows("Games"));
}

#[test]
fn a_key_that_is_still_held_from_the_match_does_not_run_down_the_result() {
    let mut app = two_players();
    app.hold_key(KeyCode::ArrowDown);
    finish(&mut app, Side::Left, 0);
    let key = app.key_down(KeyCode::ArrowDown, Key::ArrowDown);
    app.world_mut().write_message(KeyboardInput { repeat: true, ..key });
    app.frames(2);
    assert_eq!(app.focused(), "Rematch");
}

#[test]
fn a_key_that_is_still_being_tapped_skips_nothing_and_moves_no_focus() {
    let mut app = two_players();
    app.frames(200);
    (0..2).for_each(|_| score_for(&mut app, Side::Left, 0));
    let mut slow_taps = 0;
    for _ in 0..40 {
        app.tap(&[KeyCode::KeyW]);
        app.frames(7);
        slow_taps += u32::from(app.shows("REPLAY"));
    }
    assert!(slow_taps > 10 && app.focused() == "Rematch", "{slow_taps}");
    app.frames(40);
    app.tap(&[KeyCode::KeyW]);
    assert_eq!(app.focused(), "Quit");
}

#[test]
fn a_win_offers_the_next_level_and_a_loss_does_not_and_both_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launch_in(folder.path(), Opening::Title);
    app.tap(&[Enter, Enter]);
    finish(&mut app, Side::Left, 6);
    assert!(app.shows("You win") && app.shows("New best: a rally of 6"));
    assert_eq!(app.focused(), "Next level");
    app.tap(&[Enter]);
    assert!(app.shows("Hard computer"));

    finish(&mut app, Side::Right, 6);
    assert!(!app.shows("New best") && !app.shows("Next level"));
    app.choose("Change options");
    assert!(app.shows("Points to win") && app.shows("Left paddle size") && app.shows("Hard"));

    let plain = stored(folder.path()).plain;
    let tallies = [
        (Level::Normal.into(), Tally { wins: 1, losses: 0 }),
        (Level::Hard.into(), Tally { wins: 0, losses: 1 }),
    ];
    assert_eq!((plain.longest_rally, plain.levels), (6, tallies.into()));
}

#[test]
fn winning_a_stage_opens_the_next_for_good_and_only_a_clean_win_with_a_return_earns_the_star() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launch_in(folder.path(), Opening::Title);
    for row in ["Stages", "Dig In"] {
        app.choose(row);
    }
    assert!(app.shows("Win Warm-up to open this") && app.focused() == "Dig In");
    for row in ["Warm-up", "Play"] {
        app.choose(row);
    }
    finish(&mut app, Side::Left, 0);
    assert!(app.shows("Stage won") && !app.shows("clean"));
    app.choose("Rematch");
    return_a_ball(&mut app);
    finish(&mut app, Side::Left, 0);
    assert!(app.shows("New best: a clean win"));
    for row in ["Next stage", "Play"] {
        app.choose(row);
    }
    score_for(&mut app, Side::Right, 0);
    finish(&mut app, Side::Left, 0);
    assert!(app.shows("Stage won") && !app.shows("clean"));

    let marks = [("warm-up".into(), Mark::Clean), ("dig".into(), Mark::Won)];
    assert_eq!(stored(folder.path()).plain.stages, marks.into());
    let mut app = launch_in(folder.path(), Opening::Title);
    app.choose("Stages");
    app.tap(&[Enter, Enter]);
    assert_eq!(app.resource::<Stage>().title, "Traffic");
}

#[test]
fn a_handicap_a_slower_speed_or_a_freeze_still_opens_the_next_stage_and_is_marked() {
    let helps: [fn(&mut App); 3] = [
        |app| {
            app.go_to("Left paddle size");
            app.tap(&[ArrowRight]);
            app.choose("Play");
        },
        |app| {
            app.tap(&[Enter, Escape]);
            app.choose("Settings");
            app.go_to("Game speed");
            app.tap(&[ArrowLeft, Escape, Escape]);
            app.world_mut().resource_mut::<Settings>().game_speed = Bounded::new(100);
        },
        |app| app.tap(&[Enter, KeyCode::F3, KeyCode::F4, KeyCode::F3]),
    ];
    for help in helps {
        let folder = tempfile::tempdir().unwrap();
        let mut app = launch_in(folder.path(), Opening::Title);
        app.choose("Stages");
        app.tap(&[Enter]);
        help(&mut app);
        return_a_ball(&mut app);
        finish(&mut app, Side::Left, 3);
        assert!(app.shows("Assisted"));
        let records = stored(folder.path());
        assert!(records.is_open(1) && records.plain == default());
        app.tap(&[Escape]);
        assert!(app.shows("assisted ★"));
    }
}

#[test]
fn survival_keeps_its_best_even_if_the_game_is_closed_in_mid_rally() {
    let folder = tempfile::tempdir().unwrap();
    let open = || launch_in(folder.path(), Opening::Match(Box::new(pong::stages::SURVIVAL.plan())));
    let mut app = open();
    app.frames(70);
    let ball = app.ball();
    app.insert(ball, Rally { returns: 12, ..default() });
    app.frames(2);
    app.world_mut().write_message(AppExit::Success);
    app.frames(1);

    let mut app = open();
    for (returns, is_best) in [(12, false), (13, true)] {
        assert!(app.shows("Best 12"));
        finish(&mut app, Side::Right, returns);
        assert_eq!(app.shows("New best"), is_best);
        app.tap(&[Enter]);
    }
    let plain = stored(folder.path()).plain;
    assert_eq!([plain.survival, plain.longest_rally], [13, 0]);
}

#[test]
fn a_handicap_on_a_paddle_that_is_not_there_is_no_assistance() {
    let mut app = desktop(Opening::Title, None);
    app.insert_resource(Settings { right_paddle: Bounded::new(50), ..default() });
    for row in ["More", "Survival", "Play"] {
        app.choose(row);
    }
    finish(&mut app, Side::Right, 3);
    assert_eq!(app.resource::<Records>().plain.survival, 3);
}

#[test]
fn change_options_starts_from_the_match_that_was_just_played() {
    let plan = MatchPlan {
        rules: Rules { points: 1.try_into().ok(), ..Rules::arcade() },
        twists: Twists([Twist::Curve].into()),
        players: Players::against(Level::Expert),
        ..default()
    };
    let mut app = playing(plan.clone());
    finish(&mut app, Side::Right, 1);
    assert!(!app.shows("New best"));
    for row in ["Change options", "Play"] {
        app.choose(row);
    }
    assert_eq!(MatchPlan { seed: plan.seed, ..MatchPlan::of(app.world()) }, plan);
}

#[test]
fn computers_and_stages_from_files_leave_no_record() {
    let computers =
        MatchPlan { players: Players::computers(Level::Easy, Level::Easy), ..default() };
    for plan in [computers, pong::stages::parse("title = 'Warm-up'").unwrap()] {
        let folder = tempfile::tempdir().unwrap();
        let mut app = launch_in(folder.path(), Opening::Match(Box::new(plan)));
        finish(&mut app, Side::Left, 30);
        assert!(app.focused() == "Rematch" && !app.shows("New best"));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn with_a_newer_file_the_game_says_so_leaves_it_alone_and_still_opens_stages() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.toml");
    fs::write(&path, "version = 2").unwrap();
    let mut app = launch_in(folder.path(), Opening::Title);
    assert!(app.shows("Records are not being saved") && app.shows("newer"));
    app.choose("Stages");
    app.tap(&[Enter, Enter]);
    finish(&mut app, Side::Left, 0);
    app.tap(&[Escape]);
    app.choose("Dig In");
    assert_eq!(
        (app.focused(), fs::read_to_string(path).unwrap()),
        ("Play".into(), "version = 2".into())
    );
}

#[test]
fn a_winner_gets_confetti_unless_motion_is_reduced_and_it_clears() {
    let [with, without] = [false, true].map(|reduced_motion| {
        let mut app = two_players();
        app.insert_resource(Settings { reduced_motion, ..default() });
        finish(&mut app, Side::Left, 0);
        let at_first = app.entities_with::<Node>().len();
        app.frames(400);
        at_first - app.entities_with::<Node>().len()
    });
    assert!(with > 50 && without == 0, "{with} and {without}");
}

#[test]
fn a_match_that_a_plugin_ends_with_no_point_has_its_result() {
    let mut app = two_players();
    score_for(&mut app, Side::Left, 0);
    app.frames(10);
    app.insert_resource(Phase::Won(Side::Left));
    finish(&mut app, Side::Left, 0);
    assert!(app.shows("Left wins") && app.focused() == "Rematch");
}

#[test]
fn a_handicap_stays_with_the_kind_of_match_that_it_was_set_for() {
    let mut app = desktop(Opening::Title, None);
    app.choose("Two players");
    app.go_to("Right paddle size");
    app.tap(&[ArrowRight, ArrowRight, ArrowRight, ArrowRight, Escape]);
    let warm_up = pong::stages::LADDER[0].plan().rules.handicaps[1];
    for (way, size) in
        [(&["Stages", "Warm-up"][..], warm_up), (&["One player"], 1.0), (&["Two players"], 2.0)]
    {
        way.iter().chain(&["Play"]).for_each(|row| app.choose(row));
        assert_eq!(app.resource::<Rules>().handicaps[1], size);
        finish(&mut app, Side::Left, 0);
        assert_eq!(app.shows("Assisted"), size == 2.0);
        app.choose("Title screen");
    }
}

#[test]
fn no_footer_is_left_beside_the_pause_menu_or_the_result() {
    let mut app = two_players();
    assert!(app.shows("First to 2"));
    app.tap(&[Escape]);
    assert!(!app.shows("First to 2"));
    app.tap(&[Escape]);
    finish(&mut app, Side::Left, 0);
    assert!(!app.shows("First to 2"));
}
