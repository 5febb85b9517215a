//! Moving through time, and reading what happened.

use bevy::{
    input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    window::WindowEvent,
};

use super::*;

#[test]
fn the_next_impact_is_found_listed_and_explained() {
    let mut app = lab("partial");
    click(&mut app, "Impact ›");
    for words in [
        "time\n1.0500",
        "before\nx  200, 0",
        "after\n50, 150",
        "lost\n7500",
        "(150 − 50) / (200 − 0) = 0.5",
        "((1 − 0.5×1)×200 + (1 + 0.5)×1×0) / (1 + 1) = 50",
        "½×1×1 / (1 + 1)×[(1 − 0.5²)(200 − 0)²] = 7500",
        "p = mv\n50\n150",
        "energy\n1250\n11250",
        "moving at 100",
    ] {
        assert!(app.shows(words), "{words}");
    }
    click(&mut app, "Impact ›");
    assert!(app.shows("1 is B, and 2 is right wall") && app.shows("(1 + 1)×0 − 1×150 = -150"));
    click(&mut app, "‹ Impact");
    assert!(app.shows("1.05 s") || app.shows("1.06 s"));
    click(&mut app, "‹ Impact");
    assert_eq!(now(&app), 0);
}

#[test]
fn impacts_of_one_moment_are_gone_through_one_by_one_and_a_row_can_be_picked() {
    let mut app = lab("cradle");
    for pair in ["1 is B, and 2 is C", "Row 2,", "Row 3,"] {
        click(&mut app, "Impact ›");
        assert!(app.shows(pair), "{pair}");
    }
    let column = text_with(&mut app, "time\n");
    let first_row = place_of(&app, column).min + vec2(5.0, 25.0) * app.resource::<UiScale>().0;
    drag(&mut app, &[first_row]);
    assert!(app.shows("Row 1,"));
}

#[test]
fn the_timeline_is_scrubbed_forwards_and_back() {
    let mut app = lab("elastic");
    let bar = bounds(&mut app, "Timeline");
    for (share, speeds) in [(0.2, [0.0, 200.0]), (0.05, [200.0, 0.0])] {
        drag(&mut app, &[bar.center(), bar.min + bar.size() * vec2(share, 0.5)]);
        assert_near(now(&app) as f32, 1200.0 * share, 1.5);
        assert_eq!(
            bodies(&mut app).into_iter().map(|it| app.velocity(it).x).collect::<Vec<_>>(),
            speeds
        );
    }
    for seconds in [10, 20] {
        drag(&mut app, &[bar.center(), bar.max + 9.0, bar.max + 20.0, bar.max + 30.0]);
        assert_eq!(now(&app), seconds * 120);
    }
}

#[test]
fn plots_have_numbered_axes_and_a_legend_and_the_clock_stays_on_one_line() {
    let mut app = lab("pi");
    let clock = text_with(&mut app, "0.00 s");
    let height = place_of(&app, clock).height();
    click(&mut app, "Play");
    app.set_refresh_rate(4.0);
    app.frames(50);
    for words in ["Impacts 314", "— light", "— heavy", "Total", "Momentum, x", "14 s", "2e7"] {
        assert!(app.shows(words), "{words}");
    }
    assert_eq!(place_of(&app, clock).height(), height);
}

#[test]
fn at_1280_by_720_in_metres_no_table_and_no_formula_is_cut_short() {
    for scene in ["pi", "partial", "wall"] {
        let mut app = lab(scene);
        ["Scene", "In m, kg and J", "Impact ›", "Impact ›"]
            .into_iter()
            .for_each(|name| click(&mut app, name));
        resize(&mut app, uvec2(1280, 720));
        for words in [
            "time (s)\n",
            "bodies\n",
            "after (m/s)\n",
            "lost (J)\n",
            "p = mv (kg m/s)\n",
            "energy (J)\n",
            "lost = ",
        ] {
            let text = text_with(&mut app, words);
            let (whole, seen) = (place_of(&app, text), in_sight(&app, text));
            let height = if words == "lost = " { whole.height() } else { 0.0 };
            assert!(
                seen.width() >= whole.width().max(20.0) - 1.0 && seen.height() >= height - 1.0,
                "{scene}, {words}: {seen:?} of {whole:?}"
            );
        }
    }
}

#[test]
fn a_large_number_is_whole_or_has_a_power_of_ten() {
    let mut app = lab("elastic");
    type_into(&mut app, "mass", "2");
    for (speed, energy) in [("125", "Energy 15625"), ("5001", "Energy 2.501e7")] {
        type_into(&mut app, "vx", speed);
        assert!(app.shows(energy), "{energy}");
    }
}

#[test]
fn a_touchpad_scrolls_the_list_by_its_pixels_and_picks_nothing() {
    let mut app = lab("pi");
    click(&mut app, "Play");
    app.set_refresh_rate(4.0);
    app.frames(50);
    click(&mut app, "Play");
    let (column, tick) = (text_with(&mut app, "time\n"), now(&app));
    let rows = |app: &mut App| Vec::from_iter(app.get::<Text>(column).lines().map(String::from));
    let (before, window, spot) = (rows(&mut app), app.window(), place_of(&app, column).center());
    point_at(&mut app, spot);
    for _ in 0..8 {
        let (unit, phase) = (MouseScrollUnit::Pixel, TouchPhase::Moved);
        app.frames(1);
        app.world_mut().write_message(WindowEvent::from(MouseWheel {
            unit,
            x: 0.0,
            y: 4.0,
            window,
            phase,
        }));
    }
    app.frames(2);
    // 32 pixels are two rows.
    assert_eq!((&rows(&mut app)[3..], now(&app)), (&before[1..before.len() - 2], tick));
}

#[test]
fn under_gravity_the_energy_is_kinetic_and_potential_and_coming_to_rest_has_a_row() {
    let mut app = lab("pile");
    assert!(app.shows("+ potential") && app.shows("— potential"));
    let is_on_a_rest = (0..400).any(|_| {
        click(&mut app, "Impact ›");
        app.shows("come to rest together")
    });
    assert!(is_on_a_rest && app.shows("\nrest"));
    assert!(!lab("elastic").shows("+ potential"));
}
