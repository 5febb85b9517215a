//! The menus, the lobby and the viewer in a window of a phone's size.

use bevy::{
    text::{EditableText, TextLayoutInfo},
    ui::UiScale,
    ui_widgets::{Button, Slider},
};
use pong::{app::storage::Settings, replay::Replay};

use super::{pointer::*, *};
use crate::support::fixture;

pub const PHONES: [UVec2; 2] = [uvec2(360, 640), uvec2(640, 340)];

/// What is pinned to the arena, such as the players' names, is part of the match and shrinks with it.
#[track_caller]
pub fn assert_fits_a_finger(app: &mut App, what: &str) {
    for size in PHONES {
        resize(app, size);
        let is_across = |node: &ComputedNode, place: &UiGlobalTransform| {
            (place.translation.x - size.x as f32 / 2.0).abs() + node.size.x / 2.0
                <= size.x as f32 / 2.0 + 0.5
        };
        let mut targets = app.world_mut().query_filtered::<(Option<&Name>, &ComputedNode, &UiGlobalTransform), Or<(With<Button>, With<Slider>, With<EditableText>)>>();
        assert!(targets.iter(app.world()).count() > 0, "{what} has nothing to tap");
        for (name, node, place) in targets.iter(app.world()) {
            assert!(
                node.size.min_element() >= 44.0 && is_across(node, place),
                "{name:?} is {} in {what} at {size}",
                node.size
            );
        }
        let scale = app.resource::<UiScale>().0;
        let mut texts =
            app.world_mut()
                .query::<(&Text, &TextFont, &TextLayoutInfo, &ComputedNode, &UiGlobalTransform)>();
        for (text, font, lines, node, place) in texts.iter(app.world()) {
            let (FontSize::Px(height), is_pinned) =
                (font.font_size, place.matrix2 != Mat2::IDENTITY)
            else {
                panic!("{text:?} is not sized in pixels")
            };
            let is_readable = height * scale >= 14.0 && is_across(node, place);
            assert!(is_readable || is_pinned || node.is_empty(), "{text:?} in {what} at {size}");
            let is_whole =
                lines.glyphs.iter().all(|glyph| glyph.position.y <= node.size.y) || node.is_empty();
            assert!(is_whole, "{text:?} is cut off in {what} at {size}");
        }
    }
}

#[test]
fn every_menu_has_targets_of_44_pixels_and_text_of_14() {
    let mut ways = vec![
        &[][..],
        &["One player"],
        &["Doubles"],
        &["Doubles", "Play"],
        &["Stages"],
        &["Stages", "Warm-up"],
        &["More"],
        &["More", "Records"],
        &["More", "Replays"],
        &["More", "Replays", "Open a file"],
        &["More", "Settings"],
        &["More", "Settings", "Keys"],
    ];
    if cfg!(feature = "online") {
        ways.extend([
            &["Play online"][..],
            &["Play online", "Host a match"],
            &["Play online", "Join a match"],
            &["Play online", "Relay"],
        ]);
    }
    let mut app = launch(ScreensPlugin {
        opening: Opening::Title,
        settings_file: None,
        records_file: None,
        replays_folder: fixture("dig").parent().map(Into::into),
        seed: Seed(1),
    });
    for way in ways {
        way.iter().for_each(|row| app.choose(row));
        assert_fits_a_finger(&mut app, &format!("{way:?}"));
        way.iter().for_each(|_| app.tap(&[KeyCode::Escape]));
    }
}

#[test]
fn so_have_the_pause_menu_a_question_the_result_and_the_viewer() {
    let mut app = two_players();
    score_for(&mut app, Side::Left, 3);
    app.tap(&[KeyCode::Escape]);
    assert_fits_a_finger(&mut app, "the pause menu");
    app.choose("Restart");
    assert_fits_a_finger(&mut app, "a question");
    app.tap(&[KeyCode::Escape, KeyCode::Escape]);
    app.frames(90);
    finish(&mut app, Side::Left, 3);
    assert_fits_a_finger(&mut app, "the result");

    let mut app = desktop(
        Opening::Replay(Replay::open(fixture("dig")).unwrap().into(), fixture("dig")),
        None,
    );
    assert_fits_a_finger(&mut app, "the viewer");
}

#[test]
fn a_finger_drags_a_long_list_without_choosing_and_keys_scroll_it_too() {
    let mut app = desktop(Opening::Title, None);
    resize(&mut app, PHONES[1]);
    app.choose("One player");
    assert!(bounds(&mut app, "Back").min.y > 340.0);

    let start = bounds(&mut app, "Points to win").center() * vec2(0.6, 1.0);
    (0..2).for_each(|_| swipe(&mut app, start, Vec2::Y * -230.0));
    assert!(bounds(&mut app, "Back").min.y < 340.0 && app.resource::<Settings>().twists.is_empty());

    for row in ["Play", "Right paddle size"] {
        app.go_to(row);
        app.frames(2);
        let row = bounds(&mut app, row);
        assert!(row.min.y >= 0.0 && row.max.y <= 300.0, "{row:?}");
    }
}

#[test]
fn a_near_miss_of_the_left_arrow_does_not_step_the_other_way() {
    let mut app = desktop(Opening::Title, None);
    app.choose_under_more("Settings");
    let arrow = bounds(&mut app, "Volume ‹");
    tap_at(&mut app, vec2(arrow.min.x - 5.0, arrow.center().y));
    assert_eq!(app.resource::<Settings>().volume.get(), 80);
    tap_at(&mut app, vec2(arrow.max.x - 5.0, arrow.center().y));
    assert_eq!(app.resource::<Settings>().volume.get(), 70);
}

#[test]
fn the_second_half_of_a_double_tap_does_nothing_on_the_next_menu() {
    let mut app = desktop(Opening::Title, None);
    let spot = bounds(&mut app, "Two players").center();
    tap_at(&mut app, spot);
    let before = app.resource::<Settings>().clone();
    tap_at(&mut app, spot);
    assert!(app.shows("Points to win") && *app.resource::<Settings>() == before);
    app.frames(30);
    tap_at(&mut app, spot);
    assert_ne!(*app.resource::<Settings>(), before);
}

#[test]
fn a_tap_on_back_gives_up_waiting_for_a_key() {
    let mut app = desktop(Opening::Title, None);
    app.choose_under_more("Settings");
    app.choose("Keys");
    app.choose("Left player up");
    let back = bounds(&mut app, "Back").center();
    tap_at(&mut app, back);
    app.tap(&[KeyCode::KeyQ]);
    assert!(app.shows("Volume") && *app.resource::<Settings>() == default());
}

#[test]
fn a_notice_covers_nothing_and_a_tap_dismisses_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "volume = 'loud'").unwrap();
    let mut app = desktop(Opening::Title, Some(file.path().into()));
    resize(&mut app, PHONES[0]);
    app.choose("One player");
    let notice = bounds(&mut app, "Notice");
    let mut texts = app.world_mut().query::<(&Text, &ComputedNode, &UiGlobalTransform)>();
    let (_, node, place) =
        texts.iter(app.world()).find(|(text, ..)| text.0 == "One player").unwrap();
    assert!(notice.height() >= 44.0 && place.translation.y - node.size.y / 2.0 >= notice.max.y);

    tap_at(&mut app, notice.center());
    assert!(!app.shows("volume"));
}

#[test]
fn a_double_tap_on_a_key_still_waits_for_the_new_one() {
    let mut app = desktop(Opening::Title, None);
    app.choose_under_more("Settings");
    app.choose("Keys");
    let row = bounds(&mut app, "Left player down").center();
    (0..2).for_each(|_| tap_at(&mut app, row));
    app.tap(&[KeyCode::KeyQ]);
    assert_eq!(app.resource::<Settings>().left_down, KeyCode::KeyQ);
}

#[test]
fn the_court_behind_a_menu_follows_the_window() {
    let mut app = two_players();
    app.tap(&[KeyCode::Escape]);
    resize(&mut app, PHONES[0]);
    let camera = app.entities_with::<Camera2d>()[0];
    let Projection::Orthographic(lens) = app.get::<Projection>(camera) else { panic!() };
    assert_near(lens.scale, 800.0 / 360.0, 1e-4);
}
