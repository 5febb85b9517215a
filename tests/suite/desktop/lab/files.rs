//! Opening, saving and exporting, and losing nothing without asking.

use std::{fs, path::Path};

use bevy::window::WindowCloseRequested;
use tempfile::TempDir;

use super::*;

const CART: &str = "# Weighed on Monday\n[[body]]\nposition = [0, 0]\nmass = 2 # in kg\n";

/// The lab, on a file whose mass has been changed to 3.
fn edited_cart() -> (App, TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cart.toml");
    fs::write(&path, CART).unwrap();
    let mut app = lab(path.to_str().unwrap());
    type_into(&mut app, "mass", "3");
    (app, folder, path)
}

fn answer_with(app: &mut App, path: &Path) {
    type_into(app, "Path", path.to_str().unwrap());
}

#[test]
fn saving_changes_the_number_and_keeps_the_comments() {
    let (mut app, _folder, path) = edited_cart();
    click(&mut app, "Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), CART.replace('2', "3"));
    assert!(app.shows("Saved cart.toml") && !app.shows("Save •"));
    ["Undo", "Save"].into_iter().for_each(|it| click(&mut app, it));
    assert_eq!(fs::read_to_string(&path).unwrap(), CART);
}

#[test]
fn what_is_saved_runs_the_same_when_it_is_opened_and_exports_what_the_command_line_prints() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = lab("partial");
    ["Copy", "‹", "Remove"].into_iter().for_each(|it| click(&mut app, it));
    type_into(&mut app, "vy", "33.3");
    click(&mut app, "Save");
    answer_with(&mut app, &folder.path().join("mine"));
    app.run_ticks(600);
    let state = |app: &mut App| {
        Vec::from_iter(bodies(app).into_iter().map(|it| [app.position(it), app.velocity(it)]))
    };
    let (first_time, path) = (state(&mut app), folder.path().join("mine.toml"));

    ["A gas", "Open"].into_iter().for_each(|it| click(&mut app, it));
    app.choose("mine.toml");
    app.frames(3);
    assert!(!app.shows("half the speed"));
    app.run_ticks(600);
    assert_eq!(state(&mut app), first_time);

    ["Export CSV", "Save it"].into_iter().for_each(|it| click(&mut app, it));
    let printed =
        crate::support::output(crate::support::pong("lab --headless --seconds 5 --csv").arg(&path));
    assert!(printed.lines().count() > 2);
    assert_eq!(fs::read_to_string(path.with_extension("csv")).unwrap(), printed);
}

#[test]
fn nothing_that_would_lose_an_edit_happens_without_asking() {
    let (mut app, _folder, path) = edited_cart();
    let replay = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replays/classic.pong");
    let ways: [&dyn Fn(&mut App); 7] = [
        &|app| click(app, "A gas"),
        &|app| click(app, "cart.toml"),
        &|app| click(app, "New scene"),
        &|app| app.tap(&[KeyCode::Escape]),
        &|app| drop_file(app, &path),
        &|app| drop_file(app, &replay),
        &|app| {
            let window = app.window();
            app.world_mut().write_message(WindowCloseRequested { window });
        },
    ];
    for way in ways {
        way(&mut app);
        app.frames(4);
        assert!(app.shows("not saved"));
        app.choose("Cancel");
        app.frames(3);
        assert!(!app.shows("not saved") && app.shows("mass\n3") && app.should_exit().is_none());
    }
    ["Counting pi", "Discard changes"].into_iter().for_each(|it| click(&mut app, it));
    assert!(app.shows("reaches 314") && fs::read_to_string(&path).unwrap() == CART);
}

#[test]
fn saving_on_the_way_out_goes_on_out() {
    let (mut app, _folder, path) = edited_cart();
    ["Title screen", "Save changes"].into_iter().for_each(|it| click(&mut app, it));
    assert!(app.shows("One player") && fs::read_to_string(path).unwrap().contains("mass = 3"));
}

#[test]
fn a_file_that_has_been_changed_meanwhile_is_replaced_only_when_that_is_asked_for() {
    let (mut app, _folder, path) = edited_cart();
    fs::write(&path, "# someone's notes").unwrap();
    for (answer, is_replaced) in [("Cancel", false), ("Replace it", true)] {
        ["Save", answer].into_iter().for_each(|it| click(&mut app, it));
        assert_eq!(fs::read_to_string(&path).unwrap().contains("mass = 3"), is_replaced);
    }
}

#[test]
fn a_file_that_cannot_be_written_or_read_says_why_and_the_edits_stay() {
    let (mut app, folder, path) = edited_cart();
    click(&mut app, "Save as");
    answer_with(&mut app, &path.join("inside-a-file.toml"));
    assert!(app.shows("inside-a-file.toml: "));
    app.choose("Cancel");
    app.frames(3);

    let bad = folder.path().join("bad.txt");
    fs::write(&bad, "[[body]]\nmas = 1").unwrap();
    drop_file(&mut app, &bad);
    assert!(app.shows("bad.txt: line 2: body 1: unknown field `mas`") && app.shows("mass\n3"));
}

#[test]
fn a_scene_that_is_dropped_on_the_title_opens_in_the_lab() {
    let (_, _folder, path) = edited_cart();
    let mut app = desktop(Opening::Title, None);
    drop_file(&mut app, &path);
    assert!(app.shows("cart.toml") && bodies(&mut app).len() == 1);
}

#[test]
fn saving_on_the_way_to_the_same_file_shows_what_was_saved() {
    let (mut app, _folder, path) = edited_cart();
    ["cart.toml", "Save changes"].into_iter().for_each(|it| click(&mut app, it));
    assert!(app.shows("mass\n3"));
    type_into(&mut app, "mass", "4");
    drop_file(&mut app, &path);
    app.choose("Save changes");
    app.frames(3);
    assert!(app.shows("mass\n4") && fs::read_to_string(path).unwrap().contains("mass = 4"));
}

#[test]
fn a_bare_name_is_saved_as_toml_in_the_folder_that_was_offered() {
    let (mut app, folder, _) = edited_cart();
    click(&mut app, "Save as");
    type_into(&mut app, "Path", "e=0.5");
    assert!(folder.path().join("e=0.5.toml").exists());
}

#[test]
fn closing_the_window_asks_about_what_has_been_typed_and_not_entered() {
    let mut app = lab("elastic");
    click(&mut app, "mass");
    keys(&mut app, "42");
    let window = app.window();
    app.world_mut().write_message(WindowCloseRequested { window });
    app.frames(5);
    assert!(app.shows("not saved") && app.should_exit().is_none());
    let discard = widget(&mut app, "Discard changes");
    app.world_mut().trigger(bevy::ui_widgets::Activate { entity: discard });
    app.frames(1);
    assert!(app.should_exit().is_some());
}

#[test]
fn a_second_try_after_a_save_has_failed_goes_to_the_same_path() {
    let folder = tempfile::tempdir_in(".").unwrap();
    let path = Path::new(folder.path().file_name().unwrap()).join("x.toml");
    fs::write(&path, CART).unwrap();
    let mut app = lab(path.to_str().unwrap());
    type_into(&mut app, "mass", "3");
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    click(&mut app, "Save");
    assert!(app.shows("x.toml: the file is read-only"));

    fs::set_permissions(&path, writable).unwrap();
    ["Save it", "Replace it"].into_iter().for_each(|row| app.choose(row));
    assert!(fs::read_to_string(path).unwrap().contains("mass = 3"));
}

#[test]
fn the_games_own_dialog_goes_through_folders_and_says_if_there_is_no_such_file() {
    let (mut app, folder, _) = edited_cart();
    fs::create_dir(folder.path().join("more")).unwrap();
    click(&mut app, "Save as");
    ["more/", "Save it"].into_iter().for_each(|row| app.choose(row));
    assert!(folder.path().join("more/cart.toml").exists());

    click(&mut app, "Open");
    type_into(&mut app, "Path", "trolley");
    assert!(app.shows("There is no trolley.toml there"));
    ["../", "cart.toml"].into_iter().for_each(|row| app.choose(row));
    app.frames(3);
    assert!(app.shows("mass\n2"));
}

#[test]
fn keys_that_are_typed_into_a_dialog_do_nothing_to_the_scene() {
    let (mut app, ..) = edited_cart();
    click(&mut app, "Save as");
    app.tap(&[KeyCode::ArrowDown, KeyCode::Delete, KeyCode::Period, KeyCode::Escape]);
    assert!(bodies(&mut app).len() == 1 && now(&app) == 0 && app.focused() == "Play");
}
