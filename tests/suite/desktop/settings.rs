//! The settings file.

use std::fs;

use pong::app::storage::{Bounded, MatchType, Settings, SettingsFile};
use tempfile::TempDir;

use super::*;

fn file_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, text).unwrap();
    (folder, path)
}

/// This file stands for what players have stored, so it must always read the same.
#[test]
fn a_file_with_every_key_reads_whole() {
    let (_folder, path) = file_with(include_str!("settings-1.toml"));
    let expected = Settings {
        volume: Bounded::new(30),
        muted: true,
        full_screen: true,
        game_speed: Bounded::new(70),
        left_paddle: Bounded::new(150),
        right_paddle: Bounded::new(75),
        reduced_motion: true,
        high_contrast: true,
        light_lab: false,
        left_up: KeyCode::KeyQ,
        left_down: KeyCode::KeyA,
        right_up: KeyCode::Numpad8,
        right_down: KeyCode::Numpad2,
        players: Bounded::new(2),
        left_action: KeyCode::KeyD,
        right_action: KeyCode::ArrowLeft,
        opponent: Level::Expert.into(),
        rules: RuleSet::Arcade,
        points: Bounded::new(0),
        twists: [Twist::Multiball, Twist::Bumpers, Twist::PowerUps].into(),
        ..default()
    };
    assert_eq!(SettingsFile::new(path.clone()).load().unwrap(), expected);

    fs::remove_file(&path).unwrap();
    SettingsFile::new(path.clone()).save(&expected).unwrap();
    // Twists are now written in the order of their names.
    let expected = include_str!("settings-1.toml")
        .replace(r#""multiball", "bumpers""#, r#""bumpers", "multiball""#);
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_file_as_people_save_it_reads_and_missing_keys_take_their_defaults() {
    let (_folder, path) = file_with("\u{feff}volume = 30.0\r\nrules = 1972\r\nopponent = 'Hard'");
    let expected = Settings {
        volume: Bounded::new(30),
        rules: RuleSet::Arcade,
        opponent: Level::Hard.into(),
        ..default()
    };
    assert_eq!(SettingsFile::new(path).load().unwrap(), expected);
}

#[test]
fn saving_keeps_comments_unknown_keys_and_edits_made_meanwhile() {
    let text =
        "# Mine.\nvolume = 30 # not too loud\npoints = 5\nfuture = [1, 2]\n\n[extra]\nvolume = 1\n";
    let (folder, path) = file_with(text);
    let mut file = SettingsFile::new(path.clone());
    let settings = Settings { volume: Bounded::new(40), muted: true, ..file.load().unwrap() };
    fs::write(&path, text.replace("points = 5", "points = 7")).unwrap();
    file.save(&settings).unwrap();
    let expected = "# Mine.\nvolume = 40 # not too loud\npoints = 7\nfuture = [1, 2]\nmuted = true\n\n[extra]\nvolume = 1\n";
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_that_steers_with_the_buttons_usual_keys_keeps_them() {
    let (_folder, path) = file_with("left_up = 'KeyD'\nleft_down = 'KeyE'\nright_up = 'ArrowLeft'");
    let settings = SettingsFile::new(path).load().unwrap();
    assert_eq!([settings.left_up, settings.right_up], [KeyCode::KeyD, KeyCode::ArrowLeft]);
    assert_eq!([settings.left_action, settings.right_action], [KeyCode::ArrowRight, KeyCode::KeyF]);
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    for (line, cause) in [
        ("volume = ", "volume ="),
        ("volume = 101", "from 0 to 100"),
        ("game_speed = 'fast'", "from 50 to 150"),
        ("opponent = 'wizard'", r#""easy", "normal", "hard" or "expert""#),
        (
            "twists = ['curve', 'portals']",
            r#""bumpers", "power-ups", "curve", "smash" or "button-serve""#,
        ),
        ("left_action = 'KeyW'", "`left_up` and `left_action` are the same key"),
        ("left_up = 'W'", "\"KeyW\""),
        ("left_up = 'Escape'", "kept for pausing"),
        ("left_up = 'ArrowUp'", "`left_up` and `right_up` are the same key"),
    ] {
        let (_folder, path) = file_with(&format!("muted = true\n\n{line}\n"));
        let error = SettingsFile::new(path).load().unwrap_err().to_string();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn with_a_mistake_the_game_starts_says_so_and_never_overwrites_the_file() {
    let text = "# Mine.\nvolume = loud\n";
    let (_folder, path) = file_with(text);
    let mut app = desktop(Opening::Title, Some(path.clone()));
    assert!(app.shows("settings.toml: line 2"));
    app.choose("Two players");
    assert!(app.shows("not being saved") && app.shows("line 2"));
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_misspelled_key_is_kept_and_gets_a_notice() {
    let (_folder, path) = file_with("muted = true\nleft-paddle = 150\n");
    let mut app = desktop(Opening::Title, Some(path.clone()));
    app.choose("Two players");
    assert!(
        app.shows("line 2: `left-paddle` is not a setting") && app.shows("mean `left_paddle`?")
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "muted = true\nleft-paddle = 150\nplayers = 2\n");
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_notice() {
    let (_folder, not_a_folder) = file_with("");
    let mut app = desktop(Opening::Title, Some(not_a_folder.join("pong/settings.toml")));
    app.choose("Two players");
    assert!(app.shows("not being saved"));
}

#[test]
#[cfg(unix)]
fn a_linked_file_stays_linked() {
    let (folder, target) = file_with("");
    let link = folder.path().join("link.toml");
    std::os::unix::fs::symlink(&target, &link).unwrap();
    SettingsFile::new(link).save(&Settings { muted: true, ..default() }).unwrap();
    assert_eq!(fs::read_to_string(target).unwrap(), "muted = true\n");
}

#[test]
#[cfg(unix)]
fn links_to_a_file_that_does_not_exist_yet_are_followed() {
    let folder = tempfile::tempdir().unwrap();
    let [link, second, target] =
        ["link", "second", "new/target"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("second", &link).unwrap();
    std::os::unix::fs::symlink("new/target", &second).unwrap();
    SettingsFile::new(link.clone()).save(&Settings { muted: true, ..default() }).unwrap();
    assert!(link.is_symlink() && second.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), "muted = true\n");
}

#[test]
fn the_court_the_teams_and_each_kind_of_handicap_are_read_written_and_checked() {
    let text = "court = 'well'\nleft_team = ['Hard', 'human']\nleft_paddle = 150\n\
                [handicaps]\ntwo-players = [100, 200] # for Sundays\n";
    let (_folder, path) = file_with(text);
    let mut file = SettingsFile::new(path.clone());
    let mut settings = file.load().unwrap();
    let sizes = [MatchType::TwoPlayers, MatchType::Stages]
        .map(|kind| settings.handicaps_in(kind).map(Bounded::get));
    assert_eq!((sizes, file.warning()), ([[100, 200], [150, 100]], None));

    settings.right_team.pop();
    settings.handicaps.insert(MatchType::Online, [Bounded::new(50); 2]);
    file.save(&settings).unwrap();
    assert_eq!(SettingsFile::new(path.clone()).load().unwrap(), settings);
    assert!(fs::read_to_string(path).unwrap().contains("[100, 200] # for Sundays"));

    for (text, cause) in [
        ("left_team = []", "one player or two"),
        ("right_team = ['wizard']", "`wizard` is unknown"),
    ] {
        let (_folder, path) = file_with(text);
        assert!(SettingsFile::new(path).load().unwrap_err().to_string().contains(cause));
    }
}
