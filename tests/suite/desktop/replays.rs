//! Replays on screen.

use std::{fs, path::Path};

use KeyCode::{
    ArrowLeft, ArrowRight, Comma, Enter, Equal, Escape, Minus, PageDown, PageUp, Period,
};
use pong::{
    app::storage::{Bounded, Keeping, Records, ReplayStore, Settings},
    replay::{MatchKind, Playback, Replay},
};

use super::{pointer::type_into, *};
use crate::support::fixture;

fn launch_in(folder: &Path, opening: Opening) -> App {
    let replays_folder = Some(folder.into());
    launch(ScreensPlugin {
        opening,
        settings_file: None,
        records_file: None,
        replays_folder,
        seed: Seed(1),
    })
}

/// A person who stands still, against the computer, to two points.
fn short_match() -> Opening {
    let rules = Rules { points: 2.try_into().ok(), lead: 1, ..default() };
    Opening::Match(Box::new(MatchPlan {
        rules,
        players: Players::against(Level::Hard),
        ..default()
    }))
}

fn viewing(name: &str) -> App {
    desktop(Opening::Replay(Replay::open(fixture(name)).unwrap().into(), fixture(name)), None)
}

fn tick(app: &mut App) -> u32 {
    app.resource::<Playback>().tick()
}

fn play_until(app: &mut App, mut done: impl FnMut(&mut App) -> bool) {
    assert!((0..6000).any(|_| {
        app.frames(1);
        done(app)
    }));
}

/// The one replay in a folder, once it has got this far.
fn saved(folder: &Path, is_ready: impl Fn(&Replay) -> bool) -> Replay {
    crate::support::process::wait_for("a replay", || {
        let file = ReplayStore(folder.into()).list().unwrap().pop()?;
        Some(Replay::open(file.path).unwrap()).filter(&is_ready)
    })
}

#[test]
fn a_match_is_saved_at_each_point_and_as_the_window_closes_and_is_exact() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launch_in(folder.path(), short_match());
    app.tap(&[KeyCode::KeyW]);
    play_until(&mut app, |app| app.score() != Score::default());
    saved(folder.path(), |replay| replay.points().len() == 1);

    app.frames(20);
    let window = app.window();
    app.despawn(window);
    app.frames(1);
    assert!(app.should_exit().is_some());
    let file = ReplayStore(folder.path().into()).list().unwrap().pop().unwrap();
    let (replay, mut headless) = (Replay::open(file.path).unwrap(), replay_app());
    Playback::start(headless.start(), replay).unwrap();
    Playback::run_to(headless.start(), u32::MAX).unwrap();
    assert_eq!(*headless.resource::<TickCount>(), *app.resource());
    assert_eq!(headless.resource::<Playback>().first_difference(), None);
}

#[test]
fn matches_between_computers_and_those_with_no_point_and_no_return_are_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let plan = MatchPlan { players: Players::computers(Level::Easy, Level::Easy), ..default() };
    for opening in [Opening::Title, Opening::Match(Box::new(plan)), short_match()] {
        let mut app = launch_in(folder.path(), opening);
        app.frames(10);
        app.world_mut().write_message(AppExit::Success);
        app.frames(1);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_notice_and_play_goes_on() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut app = launch_in(not_a_folder.path(), short_match());
    score_for(&mut app, Side::Left, 0);
    crate::support::process::wait_for("the notice", || {
        app.frames(1);
        app.shows("Replays are not being saved").then_some(())
    });
    assert!(!app.is_paused());
}

#[test]
fn the_winning_point_is_shown_again_slowly_and_then_the_result_offers_the_match() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launch_in(folder.path(), short_match());
    play_until(&mut app, |app| app.shows("Enter skips"));
    let (before, score) = (tick(&mut app), app.resource::<Playback>().replay().summary().score);
    assert_ne!(app.score(), score);
    app.frames(60);
    assert_near((tick(&mut app) - before) as f32, 0.35 * 120.0, 1.0);
    play_until(&mut app, |app| app.focused() == "Rematch");
    let records = app.resource::<Records>().clone();

    for clip in ["Watch the best rally", "Watch the whole match"] {
        app.choose(clip);
        assert!(app.score() != score && !app.is_paused() && app.shows("Take over left"));
        play_until(&mut app, |app| app.is_paused());
        app.tap(&[Escape]);
        assert_eq!((app.score(), app.focused()), (score, "Rematch".into()));
    }
    assert_eq!(*app.resource::<Records>(), records);
    assert_eq!(records.plain.levels[&Level::Hard.into()].losses, 1);
    app.tap(&[Enter, KeyCode::KeyW]);
    assert!(app.height(Side::Left) > 0.0 && app.score() == Score::default());
}

#[test]
fn the_list_turns_pages_opens_a_replay_and_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let (store, replay) =
        (ReplayStore(folder.path().into()), Replay::open(fixture("modern")).unwrap());
    // At noon, so that it is the same day in nearly any time zone.
    let on = |day: i64| replay.clone().started_at(day * 86_400 - 43_200);
    (1..=2).for_each(|day| store.save(&format!("{day}.pong"), &on(day)).unwrap());
    (0..60).for_each(|copy| {
        fs::write(folder.path().join(format!("x{copy}.pong")), on(11).to_bytes()).unwrap()
    });
    let mut app = launch_in(folder.path(), Opening::Title);
    app.choose_under_more("Replays");
    assert!(app.shows("1 to 60 of 62") && app.shows("11 Jan") && app.shows("Hard v Normal"));
    app.tap(&[KeyCode::ArrowUp, KeyCode::ArrowUp, KeyCode::ArrowUp, Enter]);
    assert!(app.shows("61 to 62 of 62") && !app.shows("11 Jan"));
    app.tap(&[Enter]);
    app.choose("Keep");
    assert!(app.shows("★ Kept"));
    assert_eq!(store.keeping(&folder.path().join("2.pong")), Keeping::Kept);
    app.tap(&[Escape]);
    assert!(app.shows("61 to 62 of 62") && app.shows("★ 3–"));
}

#[test]
fn the_list_names_a_replays_stage_and_shows_its_court() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("dig"), folder.path().join("a.pong")).unwrap();
    let mut app = launch_in(folder.path(), Opening::Title);
    app.choose_under_more("Replays");
    assert!(app.focused() == "Dig In" && !app.entities_with::<pong::props::Brick>().is_empty());
}

#[test]
fn keys_and_a_pad_step_skip_go_from_point_to_point_and_change_the_speed() {
    let mut app = viewing("modern");
    let run_ups: Vec<_> =
        app.resource::<Playback>().replay().points().iter().map(|it| it.tick - 360).collect();
    app.tap(&[Enter]);
    let start = tick(&mut app);
    for (key, expected) in [
        (Period, start + 1),
        (ArrowRight, start + 121),
        (Comma, start + 120),
        (ArrowLeft, start),
        (PageDown, run_ups[0]),
        (PageDown, run_ups[1]),
        (PageUp, run_ups[0]),
    ] {
        app.tap(&[key]);
        assert_eq!(
            (tick(&mut app), app.resource::<TickCount>().0),
            (expected, expected.into()),
            "{key:?}"
        );
    }
    let pad = app.new_pad();
    app.press(pad, &[GamepadButton::RightTrigger, GamepadButton::DPadRight]);
    assert_eq!(tick(&mut app), run_ups[1] + 120);

    app.press(pad, &[GamepadButton::LeftTrigger, GamepadButton::LeftTrigger, GamepadButton::South]);
    for (key, ticks) in [(Minus, 4.0), (Equal, 256.0)] {
        app.tap(&[key; 8]);
        let before = tick(&mut app);
        app.frames(16);
        assert_near((tick(&mut app) - before) as f32, ticks, 1.0);
    }
}

#[test]
fn the_inspector_freezes_and_steps_a_replay() {
    let mut app = viewing("dig");
    app.tap(&[KeyCode::F3, KeyCode::F4]);
    let before = tick(&mut app);
    app.tap(&[KeyCode::F5]);
    assert!(tick(&mut app) == before + 1 && app.shows("Inexact ticks"));
}

#[test]
fn taking_over_gives_either_paddle_from_that_moment_and_leaves_no_record() {
    for (side, button) in [(Side::Left, "Take over left"), (Side::Right, "Take over right")] {
        let mut app = viewing("twists");
        app.tap(&[Enter]);
        // Both paddles are under a power here.
        Playback::seek(app.start(), 6013).unwrap();
        let moment = Playback::moment(app.start());
        app.choose(button);
        assert_eq!(Playback::moment(app.start()).differences(&moment), [""; 0]);

        let [own, other] = [side, side.opposite()].map(|side| app.paddle(side));
        assert_eq!(
            [app.entities_with::<Keyboard>(), app.entities_with::<Computer>()],
            [[own], [other]]
        );
        app.hold_key(KeyCode::KeyS);
        app.frames(90);
        assert_eq!(app.get::<Steering>(own).0, -1.0);
        app.release_key(KeyCode::KeyS);

        finish(&mut app, side, 30);
        assert!(app.shows("You win") && *app.resource::<Records>() == default());
    }
}

#[test]
fn tries_at_one_shot_share_a_file_and_a_rematch_keeps_the_replays_own_paddles() {
    let (folder, replay) = (tempfile::tempdir().unwrap(), Replay::open(fixture("modern")).unwrap());
    let mut app = launch_in(folder.path(), Opening::Replay(replay.into(), fixture("modern")));
    app.insert_resource(Settings { left_paddle: Bounded::new(200), ..default() });
    app.choose("Take over left");
    for _ in 0..3 {
        score_for(&mut app, Side::Left, 0);
        app.tap(&[Escape]);
        app.choose("Restart");
    }
    finish(&mut app, Side::Left, 0);
    assert!(app.shows("Practice") && !app.shows("Next level"));
    app.tap(&[Enter]);
    let paddle = app.paddle(Side::Left);
    assert_eq!(app.get::<Collider>(paddle).size.y, 100.0);

    score_for(&mut app, Side::Left, 0);
    app.tap(&[Escape]);
    ["Title screen", "More", "Replays"].into_iter().for_each(|row| app.choose(row));
    assert!(app.shows("1 to 2 of 2") && app.shows("Player v Normal, practice, unfinished"));
}

#[test]
fn a_dropped_replay_opens_and_a_dropped_mistake_leaves_the_match_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = launch_in(folder.path(), short_match());
    score_for(&mut app, Side::Left, 0);
    let mistake = Path::new(env!("CARGO_MANIFEST_DIR")).join("README.md");
    for (path_buf, words) in [
        (mistake, "README.md: it is not a Pong replay"),
        (fixture("dig"), "Dig In"),
        (fixture("survival"), "Survival"),
    ] {
        let (window, is_a_replay) = (app.window(), words.len() < 10);
        app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        app.frames(4);
        if words == "Dig In" {
            assert!(app.shows("This match will be lost"));
            app.choose("Open it");
        }
        assert_eq!([app.shows(words), app.shows("Take over left")], [true, is_a_replay]);
    }
    assert!(!app.shows("Take over right"));
    assert_eq!(saved(folder.path(), |_| true).summary().plan.rules.points, 2.try_into().ok());
}

#[test]
fn a_replay_is_opened_from_anywhere_saved_under_another_name_and_deleted_after_a_question() {
    let (store, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let replay = Replay::open(fixture("modern")).unwrap().of_kind(MatchKind::Online(Side::Right));
    ReplayStore(store.path().into()).save("a.pong", &replay).unwrap();
    let mut app = launch_in(store.path(), Opening::Title);
    app.choose_under_more("Replays");
    app.choose("Hard v Normal, online");
    app.choose("Save as");
    type_into(&mut app, "Path", elsewhere.path().join("ours").to_str().unwrap());
    let copy = elsewhere.path().join("ours.pong");
    assert_eq!(Replay::open(&copy).unwrap(), replay);

    for (answer, is_there) in [("Cancel", true), ("Delete", false)] {
        ["Delete", answer].into_iter().for_each(|name| app.choose(name));
        assert_eq!(store.path().join("a.pong").exists(), is_there);
    }
    assert!(app.shows("will be listed here"));
    app.choose("Open a file");
    type_into(&mut app, "Path", copy.to_str().unwrap());
    assert!(app.shows("Take over left") && !app.shows("Delete"));
}

#[test]
fn the_next_point_is_never_shown_from_before_the_last_one() {
    let mut app = playing(MatchPlan {
        rules: Rules { points: 2.try_into().ok(), lead: 1, ..default() },
        ..default()
    });
    app.frames(200);
    score_for(&mut app, Side::Left, 0);
    app.frames(60);
    finish(&mut app, Side::Left, 0);
    app.choose("Watch the whole match");
    app.tap(&[Enter, PageDown, PageDown]);
    assert_eq!(app.score()[Side::Left], 1);
}

#[test]
fn an_arrow_shows_where_the_ball_is_going_until_a_take_over_starts() {
    let mut app = viewing("modern");
    app.tap(&[Enter]);
    Playback::seek(app.start(), 200).unwrap();
    app.choose("Take over left");
    let lines = |app: &mut App| {
        let mut named = app.world_mut().query::<(&Name, &Transform)>();
        let lines = named.iter(app.world()).filter(|(name, _)| name.as_str() == "Heading");
        lines.map(|(_, place)| place.translation.xy()).collect::<Vec<_>>()
    };
    let (ball, arrow) = (app.ball(), lines(&mut app));
    let way = app.velocity(ball).normalize();
    assert!(
        arrow.len() == 3
            && arrow.iter().all(|&line| (line - app.position(ball)).normalize().dot(way) > 0.99)
    );
    app.frames(90);
    assert_eq!(lines(&mut app), []);
}
