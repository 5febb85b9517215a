//! The lab by finger.

use super::*;
use crate::desktop::fingers::{PHONES, assert_fits_a_finger};

fn on_a_phone(scene: &str) -> App {
    let mut app = lab(scene);
    resize(&mut app, PHONES[0]);
    app
}

#[test]
fn every_panel_has_targets_of_44_pixels_and_text_of_14_and_leaves_room_for_the_arena() {
    let mut app = on_a_phone("pile");
    tap_on(&mut app, "▶▶");
    for panel in ["File", "Body", "Scene", "Impacts", "Formula", "Bodies", "Plots"] {
        tap_on(&mut app, panel);
        assert_fits_a_finger(&mut app, panel);
        let corner = app.resource::<Arena>().half();
        let arena = Rect::from_corners(on_screen(&mut app, -corner), on_screen(&mut app, corner));
        assert!(
            arena.height() > 110.0 && bounds(&mut app, "Timeline").height() >= 44.0,
            "{arena:?}"
        );
    }
    tap_on(&mut app, "Body");
    type_into(&mut app, "mass", "5");
    tap_on(&mut app, "Back");
    assert!(app.shows("not saved"));
    assert_fits_a_finger(&mut app, "the lab's question");
}

#[test]
fn a_swipe_scrolls_the_impacts_and_a_tap_picks_one() {
    let mut app = on_a_phone("cradle");
    (0..8).for_each(|_| tap_on(&mut app, "▶▶"));
    tap_on(&mut app, "Impacts");
    let (column, tick) = (text_with(&mut app, "time\n"), now(&app));
    let first_row = place_of(&app, column).min + vec2(20.0, 60.0);
    (0..4).for_each(|_| swipe(&mut app, first_row, Vec2::Y * 110.0));
    assert!(now(&app) == tick && app.shows("time\nbodies"));
    tap_at(&mut app, first_row);
    app.frames(3);
    assert!(app.shows("Row 1,"));
}

#[test]
fn a_swipe_that_starts_on_a_slider_scrolls_and_one_along_it_slides() {
    let mut app = on_a_phone("elastic");
    let before = bounds(&mut app, "mass slider");
    swipe(&mut app, before.center() + Vec2::X * 30.0, vec2(4.0, -48.0));
    let after = bounds(&mut app, "mass slider");
    assert!(after.min.y < before.min.y - 30.0 && app.shows("Momentum 200 "));
    swipe(&mut app, after.center(), Vec2::X * 40.0);
    assert!(!app.shows("Momentum 200 "));
}

#[test]
fn a_tap_that_slips_chooses_the_body_and_changes_nothing() {
    let mut app = lab("elastic");
    click(&mut app, "Impact ›");
    let (tick, second) = (now(&app), bodies(&mut app)[1]);
    let spot = app.position(second);
    let spot = on_screen(&mut app, spot);
    swipe(&mut app, spot, vec2(5.0, 4.0));
    assert!(now(&app) == tick && !app.shows("Save •") && chosen(&mut app) == "B");

    // The first body's arrow is half a second long, so its ring is now on the second.
    click(&mut app, "‹");
    type_into(&mut app, "x", "-100");
    let spot = on_screen(&mut app, Vec2::ZERO);
    swipe(&mut app, spot, vec2(5.0, 4.0));
    assert!(app.shows("Momentum 200 ") && chosen(&mut app) == "B");
}

fn chosen(app: &mut App) -> String {
    let name = widget(app, "name");
    app.get::<bevy::text::EditableText>(name).value().to_string()
}

#[test]
fn a_notice_covers_none_of_the_lab() {
    let mut app = lab("elastic");
    drop_file(&mut app, "Cargo.toml".as_ref());
    assert!(bounds(&mut app, "Undo").min.y >= bounds(&mut app, "Notice").max.y.max(44.0));
}

#[test]
fn any_layout_survives_a_sudden_change_to_the_smallest_window() {
    let mut app = lab("pile");
    for size in [uvec2(1600, 900), uvec2(800, 600), PHONES[0], PHONES[1]] {
        resize(&mut app, size);
        resize(&mut app, uvec2(160, 120));
        assert!(app.shows("Play"));
    }
}
