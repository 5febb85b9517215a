//! Choosing a court, and stages of the player's own.

use std::{fs, path::Path};

use KeyCode::{ArrowLeft, ArrowRight, Enter, Escape};
use pong::{app::storage::Records, props::Block};

use super::{pointer::drop_file, results::launch_in, *};

const MOAT: &str = "title = 'Moat'\n[[body]]\nposition = [200, 100]\nbrick = 1";

fn with_stages(files: &[(&str, &[u8])]) -> (tempfile::TempDir, App) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("stages")).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join("stages").join(name), bytes).unwrap();
    }
    let app = launch_in(folder.path(), Opening::Title);
    (folder, app)
}

fn drop_on(app: &mut App, path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    drop_file(app, path);
}

fn block(app: &mut App) -> Vec2 {
    let block = app.entities_with::<Block>()[0];
    app.position(block)
}

#[test]
fn a_court_is_previewed_played_and_mirrored_and_earns_no_record_against_one_player_or_two() {
    for players in ["One player", "Two players"] {
        let (_folder, mut app) = with_stages(&[("moat.toml", MOAT.as_bytes())]);
        app.choose(players);
        app.go_to("Court");
        app.tap(&[ArrowLeft]);
        assert!(app.shows("Moat") && block(&mut app).x == 200.0);
        app.choose("Play");
        assert!(app.shows("First to 11, by 2") && block(&mut app).x == 200.0);
        for x in [-200.0, 200.0] {
            finish(&mut app, Side::Left, 0);
            app.choose("Rematch");
            assert_eq!(block(&mut app), vec2(x, 100.0));
        }
        finish(&mut app, Side::Left, 0);
        app.choose("Change options");
        assert!(app.shows(players) && app.shows("Moat") && *app.resource::<Records>() == default());
    }
}

#[test]
fn a_courts_own_rules_are_shown_and_the_players_choice_comes_back_with_the_next_court() {
    let mut app = desktop(Opening::Title, None);
    app.choose("Two players");
    app.go_to("Court");
    app.tap(&[ArrowLeft]);
    assert!(app.shows("The Machine") && app.shows("1972") && !app.shows("Modern"));
    app.tap(&[ArrowRight]);
    assert!(app.shows("Plain") && app.shows("Modern"));
}

#[test]
fn a_broken_stage_is_named_with_its_mistake_and_hides_no_other() {
    let large = vec![b'#'; 1_000_001];
    let (_folder, mut app) = with_stages(&[
        ("a.toml", b"points = 3\nopponent = 'wizard'"),
        ("b.toml", b"title = 'Caf\xe9'"),
        ("c.toml", &large),
        ("._d.toml", b"\0"),
        ("Nameless.TOML", b"\xef\xbb\xbfpoints = 2\r\n"),
    ]);
    app.choose("Stages");
    for (file, mistake) in
        [("a.toml", "line 2: `opponent`"), ("b.toml", "UTF-8"), ("c.toml", "1 MB")]
    {
        app.choose(file);
        assert!(app.shows(mistake) && app.focused() == file, "{file}");
    }
    assert!(!app.shows("d.toml"));
    app.choose("Nameless");
    app.tap(&[Enter]);
    assert!(app.shows("Nameless   ·   First to 2"));
}

#[test]
fn a_dropped_stage_is_briefed_and_listed_and_a_file_that_could_be_a_scene_goes_by_the_menu() {
    let (folder, mut app) = with_stages(&[]);
    drop_on(&mut app, &folder.path().join("bad.toml"), "opponent = 'wizard'");
    assert!(app.shows("bad.toml: line 1: `opponent`"));
    drop_on(&mut app, &folder.path().join("moat.toml"), MOAT);
    assert!(app.focused() == "Play" && !app.shows("bad.toml") && block(&mut app).x == 200.0);
    app.tap(&[Escape]);
    assert_eq!(app.focused(), "Moat");

    let (either, text) = (folder.path().join("either.toml"), "[[body]]\nposition = [50, 0]");
    drop_on(&mut app, &either, text);
    assert!(app.focused() == "Play" && block(&mut app).x == 50.0);
    app.tap(&[Escape, Escape]);
    drop_on(&mut app, &either, text);
    assert!(app.shows("Momentum"));
}

#[test]
fn breakout_shows_its_lives_and_ends_in_a_win_or_in_having_none() {
    let text =
        "win = 'bricks'\nopponent = []\npoints = 2\n[[body]]\nposition = [200, 200]\nbrick = 1";
    let mut app = playing(pong::stages::parse(text).unwrap());
    assert!(app.shows("Lives 2"));
    finish(&mut app, Side::Right, 0);
    assert!(app.shows("Out of lives"));
    app.choose("Rematch");
    app.spawn(crate::support::ball(vec2(170.0, 200.0), vec2(400.0, 0.0)));
    app.frames(5);
    finish(&mut app, Side::Right, 0);
    assert!(app.shows("You win"));
}
