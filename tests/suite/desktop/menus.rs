//! Getting around.

use GamepadButton::{DPadDown, DPadRight, East, South, Start};
use KeyCode::{ArrowLeft, ArrowRight, Enter, Escape};
use pong::app::storage::Settings;

use super::*;

fn computers(app: &mut App) -> Vec<Level> {
    app.entities_with::<Computer>()
        .into_iter()
        .map(|paddle| app.get::<Computer>(paddle).level())
        .collect()
}

#[test]
fn enter_enter_plays_the_computer() {
    let mut app = desktop(Opening::Title, None);
    assert_eq!(computers(&mut app).len(), 2);
    app.tap(&[Enter, Enter]);
    assert_eq!(computers(&mut app), [Level::Normal]);
    assert!(!app.is_paused() && app.shows("W / S  or  ↑ / ↓"));
}

#[test]
fn match_options_take_effect_and_are_remembered_at_the_next_launch() {
    let folder = tempfile::tempdir().unwrap();
    let launch = || desktop(Opening::Title, Some(folder.path().join("pong/settings.toml")));
    let mut app = launch();
    app.choose("Two players");
    app.go_to("Rules");
    app.tap(&[ArrowLeft]);
    app.choose("Bumpers");

    let mut app = launch();
    app.tap(&[Enter, Enter]);
    assert_eq!(*app.world().resource::<Rules>(), Rules::arcade());
    assert_eq!(
        (computers(&mut app).len(), app.entities_with::<pong::twists::Bumper>().len()),
        (0, 4)
    );
}

#[test]
fn a_gamepad_works_the_menus() {
    let mut app = desktop(Opening::Title, None);
    let pad = app.new_pad();
    app.press(pad, &[South, DPadDown, DPadRight, East, South, South]);
    assert_eq!(computers(&mut app), [Level::Hard]);
    app.press(pad, &[Start]);
    assert!(app.is_paused() && app.focused() == "Resume");
    app.press(pad, &[South]);
    assert!(!app.is_paused());
}

#[test]
fn the_match_beside_the_menus_is_clear_of_every_word_in_any_window() {
    let mut app = desktop(Opening::Title, None);
    let camera = app.entities_with::<Camera2d>()[0];
    for size in [uvec2(800, 600), uvec2(1920, 1080), uvec2(450, 1000)] {
        pointer::resize(&mut app, size);
        for menu in ["One player", "Stages", "More"] {
            for is_open in [false, true] {
                if is_open {
                    app.choose(menu);
                }
                app.frames(4);
                let place = *app.get::<GlobalTransform>(camera);
                let lens = app.get::<Camera>(camera);
                let [a, b] = [1.0, -1.0].map(|sign| {
                    lens.world_to_viewport(&place, sign * vec3(400.0, 300.0, 0.0)).unwrap()
                });
                let (arena, whole) =
                    (Rect::from_corners(a, b), Rect::from_corners(Vec2::ZERO, size.as_vec2()));
                assert!(
                    arena.width() > 0.25 * whole.width() && whole.union(arena) == whole,
                    "{arena:?}"
                );

                let mut texts =
                    app.world_mut().query::<(&Text, &ComputedNode, &UiGlobalTransform)>();
                for (text, node, at) in texts.iter(app.world()).filter(|it| !it.0.is_empty()) {
                    let words = Rect::from_center_size(at.translation, node.size);
                    assert!(
                        !overlaps(words, arena) && words.min.x >= 0.0 && words.max.x <= whole.max.x,
                        "{text:?} in {size}"
                    );
                }
            }
            app.tap(&[Escape]);
        }
    }
}

#[test]
fn a_key_that_is_in_use_is_traded_and_a_reserved_one_is_refused() {
    let mut app = two_players();
    app.tap(&[Escape]);
    for row in ["Settings", "Keys", "Left player up"] {
        app.choose(row);
    }
    app.tap(&[KeyCode::F11, KeyCode::F3]);
    assert!(app.shows("kept for the inspector") && !app.shows("F3 closes"));
    assert!(!app.world().resource::<Settings>().full_screen);
    app.tap(&[KeyCode::ArrowUp]);
    assert!(app.shows("“Right player up” is now W") && app.focused() == "Left player up");

    app.tap(&[Escape]);
    assert_eq!(app.focused(), "Keys");
    app.tap(&[Escape, Escape, KeyCode::ArrowUp]);
    assert!(app.height(Side::Left) > 0.0 && app.height(Side::Right) == 0.0);
}

#[test]
fn tab_is_bound_without_moving_the_focus_and_then_moves_it_again() {
    let mut app = desktop(Opening::Title, None);
    app.choose_under_more("Settings");
    app.choose("Keys");
    app.tap(&[KeyCode::Enter, KeyCode::Tab]);
    assert_eq!(app.resource::<Settings>().left_up, KeyCode::Tab);
    assert_eq!(app.focused(), "Left player up");
    app.tap(&[KeyCode::Tab]);
    assert_eq!(app.focused(), "Left player down");
}

#[test]
fn speed_handicap_and_full_screen_take_effect() {
    let mut app = desktop(Opening::Title, None);
    app.choose_under_more("Settings");
    app.go_to("Game speed");
    app.tap(&[ArrowLeft; 7]);
    app.tap(&[Escape]);
    assert_eq!(app.focused(), "Settings");
    app.tap(&[Escape]);
    app.choose("One player");
    app.go_to("Right paddle size");
    app.tap(&[ArrowRight, KeyCode::F11]);
    app.choose("Play");

    let (paddle, window) = (app.paddle(Side::Right), app.window());
    assert_eq!(app.get::<Collider>(paddle).size.y, 125.0);
    assert_eq!(app.world().resource::<Time<Virtual>>().relative_speed(), 0.5);
    assert_ne!(app.get::<Window>(window).mode, bevy::window::WindowMode::Windowed);
}

#[test]
fn muted_nothing_plays() {
    for muted in [false, true] {
        let mut app = desktop(Opening::Title, None);
        app.insert_resource(Settings { muted, ..default() }).tap(&[KeyCode::ArrowDown]);
        assert_eq!(app.entities_with::<pong::desktop::Voice>().is_empty(), muted);
    }
}

#[test]
fn going_round_every_screen_leaves_nothing_behind() {
    let mut app = desktop(Opening::Title, None);
    app.insert_resource(Settings { reduced_motion: true, muted: true, ..default() });
    let [first, second] = [(); 2].map(|()| {
        app.choose_under_more("Collision lab");
        app.tap(&[Enter, Escape]);
        app.choose("Stages");
        app.go_to("Back");
        app.tap(&[Escape]);
        app.choose("One player");
        app.tap(&[Enter, Escape]);
        app.choose("Title screen");
        app.world().iter_entities().count()
    });
    assert_eq!(first, second);
    assert_eq!(app.entities_with::<Collider>().len(), 3);
}

#[test]
fn the_title_leads_with_playing() {
    let mut app = desktop(Opening::Title, None);
    let mut rows = vec![app.focused()];
    while rows.last().is_some_and(|row| row != "Quit") {
        app.tap(&[KeyCode::ArrowDown]);
        rows.push(app.focused());
    }
    rows.retain(|row| row != "Play online" || !cfg!(feature = "online"));
    assert_eq!(rows, ["One player", "Two players", "Doubles", "Stages", "More", "Quit"]);
}

#[test]
fn a_way_out_of_a_match_asks_first_once_there_is_a_point_to_lose() {
    let mut app = two_players();
    score_for(&mut app, Side::Left, 0);
    app.tap(&[Escape]);
    for row in ["Quit", "Title screen", "Restart"] {
        app.choose(row);
        assert!(app.shows("This match will be lost") && app.focused() == "Cancel");
        app.tap(&[Enter]);
        assert!(app.shows("Paused") && app.score()[Side::Left] == 1);
    }
    app.choose("Restart");
    app.choose("Restart");
    assert!(!app.is_paused() && app.score() == Score::default());
}

#[test]
fn full_screen_by_its_key_is_kept_in_the_settings() {
    let mut app = desktop(Opening::Title, None);
    for is_on in [true, false] {
        app.tap(&[KeyCode::F11]);
        assert_eq!(app.resource::<Settings>().full_screen, is_on);
    }
}

#[test]
fn quit_quits() {
    let mut app = desktop(Opening::Title, None);
    app.go_to("Quit");
    app.hold_key(Enter);
    app.frames(1);
    assert_eq!(app.should_exit(), Some(AppExit::Success));
}
