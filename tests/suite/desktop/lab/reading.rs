//! Moving through time, and reading what happened.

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
    let clock = text_with(&mut app, "0.00 s");
    let line = (0..2).fold(clock, |node, _| app.get::<ChildOf>(node).0);
    let bar = app.get::<Children>(line)[0];
    let bar = place_of(&app, bar);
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
    click(&mut app, "Run");
    app.set_refresh_rate(4.0);
    app.frames(50);
    for words in ["Impacts 314", "— light", "— heavy", "Total", "Momentum, x", "14 s", "2e7"] {
        assert!(app.shows(words), "{words}");
    }
    assert_eq!(place_of(&app, clock).height(), height);
}

#[test]
fn no_number_in_a_table_is_cut_short() {
    let mut app = lab("pi");
    ["Scene", "In m, kg and J", "Impact ›"].into_iter().for_each(|it| click(&mut app, it));
    resize(&mut app, 1280.0, 720.0);
    for heading in
        ["time (s)\n", "after (m/s)\n", "lost (J)\n", "p = mv (kg m/s)\n", "energy (J)\n"]
    {
        let column = text_with(&mut app, heading);
        let (text, clip) = (place_of(&app, column), app.get::<CalculatedClip>(column).clip);
        assert!(
            text.width() > 20.0 && text.max.x <= clip.max.x + 1.0,
            "{heading}: {text:?} in {clip:?}"
        );
    }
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
