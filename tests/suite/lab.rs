//! Scene files and the lab's headless mode.

use pong::{
    lab::BUILT_IN,
    scene::{Scene, SceneFile},
};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::support::*;

const TWO_BLOCKS: &str = r#"title = "Two blocks"
[[body]]
name = "light"
position = [-100, 0]
velocity = [200, 0]

[[body]]
position = [0, 0]
mass = inf
restitution = 0.5
"#;

fn file(text: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::with_suffix("-scene.toml").unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

fn run(scene: impl AsRef<std::ffi::OsStr>, seconds: f64) -> Value {
    let text = output(pong(&format!("lab --headless --json --seconds {seconds}")).arg(scene));
    assert_eq!(text.lines().count(), 1);
    serde_json::from_str(&text).unwrap()
}

#[test]
fn json_gives_the_end_state_in_the_files_order() {
    let expected = json!({
        "impacts": 1, "inexact_ticks": 0, "momentum": [-100.0, 0.0], "energy": 5000.0,
        "bodies": [
            {"name": "light", "position": [-80.0, 0.0], "velocity": [-100.0, 0.0], "mass": 1.0},
            {"name": null, "position": [0.0, 0.0], "velocity": [0.0, 0.0], "mass": null},
        ],
    });
    assert_eq!(run(file(TWO_BLOCKS).path(), 1.0), expected);
}

#[test]
fn seconds_round_to_the_nearest_tick_and_may_be_zero() {
    for (seconds, x) in [(0.0, -100.0), (0.004, -100.0), (0.024, -95.0)] {
        assert_eq!(run(file(TWO_BLOCKS).path(), seconds)["bodies"][0]["position"][0], x);
    }
}

#[test]
fn the_table_shows_a_name_and_does_not_obey_it() {
    let scene = file(TWO_BLOCKS.replace("light", r"é\u001b[2J\n"));
    let table = output(pong("lab --headless --seconds 1").arg(scene.path()));
    let row: Vec<_> = table.lines().nth(3).unwrap().split_whitespace().collect();
    assert_eq!(row, [r"é\u{1b}[2J\n", "1", "-80", "0", "-100", "0"]);
}

#[test]
fn decimals_a_byte_order_mark_and_crlf_read_the_same() {
    let saved =
        format!("\u{feff}{}", TWO_BLOCKS.replace("[200, 0]", "[2e2, 0.0]").replace('\n', "\r\n"));
    assert_eq!(
        SceneFile::open(file(saved).path(), &[]).unwrap().scene,
        Scene::parse(TWO_BLOCKS).unwrap()
    );
}

#[test]
fn a_mistake_names_the_file_the_line_the_key_and_the_cause() {
    for (mistake, parts) in [
        ("mass = ", ["line 6", "mass"]),
        ("mas = 2", ["line 6", "unknown field `mas`"]),
        ("mass = 0", ["line 6: body 1 (\"light\"): `mass`", "positive"]),
        ("mass = -inf", ["line 6", "`mass`"]),
        ("mass = nan", ["`mass`", "NaN"]),
        ("mass = \"2\"", ["`mass`", "must be a number"]),
        ("size = [0, 5]", ["`size`", "has 0"]),
        ("size = [5, nan]", ["`size`", "NaN"]),
        ("size = [1, 2, 3]", ["`size`", "two numbers"]),
        ("size = [900, 5]", ["`size`", "larger than the arena"]),
        ("size = [700, 5]", ["line 4", "`position` [-100, 0] puts the body outside the arena"]),
        ("restitution = -0.1", ["`restitution`", "-0.1"]),
        ("[[body]]", ["line 6: body 2", "`position` is missing"]),
    ] {
        let scene = file(TWO_BLOCKS.replace("\n\n", &format!("\n{mistake}\n")));
        assert_refuses(
            pong("lab --headless --seconds 1").arg(scene.path()),
            1,
            &["-scene.toml: ", parts[0], parts[1]],
        );
    }
}

#[test]
fn a_scene_that_cannot_be_read_says_why() {
    assert_refuses(&mut pong("lab no-such-scene"), 1, &["no-such-scene", "cradle"]);
    assert_refuses(pong("lab").arg(file(b"title = \"\xe9\"").path()), 1, &["UTF-8"]);
    let huge = file("");
    assert_refuses(pong("lab").arg(huge.path()), 1, &["no [[body]]"]);
    huge.as_file().set_len(65_000_000).unwrap();
    assert_refuses(pong("lab").arg(huge.path()), 1, &["limit of 64 MB"]);
}

#[test]
fn the_limits_are_accepted_and_what_is_past_them_is_refused() {
    let scene = |arena, speed, mass| {
        Scene::parse(&format!(
            "arena = [{arena}, 600]\nbody = [{{ position = [0, 0], velocity = [{speed}, 0], mass = 0.1 }}, \
             {{ position = [50, 0], mass = {mass} }}]"
        ))
    };
    assert!(scene(20_000, 100_000, 1e7).is_ok());
    for (past, key) in [
        (scene(20_001, 0, 1.0), "`arena`"),
        (scene(800, 100_001, 1.0), "`velocity`"),
        (scene(800, 0, 1.1e7), "`mass`"),
    ] {
        assert!(past.unwrap_err().to_string().contains(key));
    }
}

#[test]
fn ten_thousand_bodies_on_one_spot_are_refused_and_four_hundred_run() {
    let pile = |count| {
        (0..count)
            .map(|index| format!("[[body]]\nposition = [0, 0]\nvelocity = [{index}, 50]\n"))
            .collect::<String>()
    };
    assert!(Scene::parse(&pile(10_000)).unwrap_err().to_string().contains("on top of each other"));
    assert_eq!(run(file(pile(400)).path(), 0.1)["inexact_ticks"], 0);
}

#[test]
fn every_built_in_scene_has_its_words_and_runs_exactly() {
    for (name, text) in BUILT_IN {
        let scene = Scene::parse(text).unwrap();
        assert!(!scene.title.is_empty() && scene.description.ends_with('.'), "{name}");
        let end = run(name, 10.0);
        assert!(end["impacts"].as_u64() > Some(0) && end["inexact_ticks"] == 0, "{name}");
    }
}

#[test]
fn built_in_scenes_do_what_they_say() {
    let speeds = |name, seconds| -> Vec<f64> {
        let end = run(name, seconds);
        end["bodies"]
            .as_array()
            .unwrap()
            .iter()
            .map(|body| body["velocity"][0].as_f64().unwrap())
            .collect()
    };
    assert_eq!(speeds("elastic", 1.5), [0.0, 200.0]);
    assert_eq!(speeds("partial", 1.5), [50.0, 150.0]);
    assert_eq!(speeds("inelastic", 1.5), [50.0, 50.0]);
    assert_eq!(speeds("flubber", 1.5), [-100.0, 125.0]);
    assert_eq!(speeds("cradle", 1.5), [0.0, 0.0, 0.0, 200.0, 200.0]);
    assert!((speeds("wall", 2.0)[0] + 200.0 * 999.0 / 1001.0).abs() < 1e-3);
    assert_eq!(run("pi", 15.0)["impacts"], 314);
}

#[test]
fn gravity_in_a_file_brings_a_box_to_rest() {
    let scene = file(
        "gravity = [0, -9.81]\narena = [0.4, 0.3]\n[[body]]\nposition = [0, 0]\nsize = [0.05, 0.05]\nrestitution = 0.5",
    );
    let body = &run(scene.path(), 2.0)["bodies"][0];
    assert_eq!((&body["position"], &body["velocity"]), (&json!([0.0, -0.125]), &json!([0.0, 0.0])));

    let error = Scene::parse(&format!("gravity = -9.81\n{TWO_BLOCKS}")).unwrap_err().to_string();
    assert!(error.starts_with("line 1: `gravity` must be two numbers"), "{error}");
}

#[test]
fn a_drop_of_a_metre_has_the_textbooks_distance_and_energies() {
    let scene = file(
        "unit = 'm'\narena = [4, 4]\ngravity = [0, -9.81]\nbody = [{ position = [0, -0.95], size = [0.1, 0.1] }]",
    );
    let (report, fallen) = (run(scene.path(), 0.1), 9.81 * 0.1 * 0.1 / 2.0);
    for (number, expected) in [
        (&report["bodies"][0]["position"][1], -0.95 - fallen),
        (&report["energy"], 9.81 * fallen),
        (&report["potential_energy"], 9.81 * (1.0 - fallen)),
        (&report["total_energy"], 9.81),
    ] {
        assert!((number.as_f64().unwrap() - expected).abs() < 1e-5, "{number} is not {expected}");
    }
    let table = output(pong("lab --headless --seconds 0.1").arg(scene.path()));
    assert!(table.ends_with("+ potential    9.32882 J\n= total        9.81 J\n"), "{table}");
}

#[test]
fn the_table_gives_significant_figures_at_any_size() {
    for (mass, speed, row, energy) in [
        ("1e30", "100000", "1e30 0 0 100000 0", "5e39"),
        ("1e-9", "200", "1e-9 0 0 200 0", "2e-5"),
        ("6e24", "-0.00012345678", "6e24 0 0 -0.000123457 0", "4.57247e16"),
    ] {
        let scene = file(format!(
            "[[body]]\nname = 'a'\nposition = [-0.0, 0]\nvelocity = [{speed}, -0.0]\nmass = {mass}"
        ));
        let table = output(pong("lab --headless --seconds 0").arg(scene.path()));
        let words = table.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            words.contains(&format!("a {row} ")) && words.ends_with(&format!("energy {energy}")),
            "{table}"
        );
    }
}

#[test]
fn too_many_bodies_are_refused_before_they_are_parsed_however_they_are_spelled() {
    // The first line is not TOML, so an error from the parser would name that.
    for (start, each) in [("", "[[body]]\n"), ("", " [[ 'body' ]] # one\r\n"), ("body = [", "{},")]
    {
        let error = Scene::parse(&format!("?\n{start}{}", each.repeat(200_001))).unwrap_err();
        assert!(error.to_string().contains("past the limit of 200000 bodies"), "{error}");
    }
    for dotted in ["a.b = 1", "[body.a]", "body = [{ mass = 0.5, a . b = 1 }]"] {
        let error = Scene::parse(&format!("?\n{dotted}")).unwrap_err().to_string();
        assert_eq!(error, "line 2: no key of a scene or a stage has a dot in it");
    }
    for each in ["1,", "[],"] {
        let error = Scene::parse(&format!("?\nbody = [{}", each.repeat(2000))).unwrap_err();
        assert!(error.to_string().starts_with("line 2: there are far more"), "{error}");
    }
}

#[test]
fn an_error_about_something_very_long_is_short() {
    let long = "é".repeat(100_000);
    for mistake in [
        format!("mass = '{long}'"),
        format!("name = '{long}'\nmass = 0"),
        format!("'{long}' = 1"),
        "size = [1e300, 1]".into(),
    ] {
        let error =
            Scene::parse(&format!("[[body]]\nposition = [1e300, 0]\n{mistake}")).unwrap_err();
        assert!(error.to_string().chars().count() < 400, "{error}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_error_that_cannot_be_printed_is_still_exit_code_1() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pong"));
    command.args(["lab", "no-such-scene"]).stderr(std::fs::File::create("/dev/full").unwrap());
    assert_eq!(process::Process::start(&mut command).finish().0, Some(1));
}

#[test]
fn with_no_walls_bodies_leave_the_arena_and_still_meet_out_there() {
    let scene = file(
        "walls = false\nbody = [{ position = [300, 0], velocity = [200, 0] }, { position = [380, 0], velocity = [190, 0] }]",
    );
    // They meet after 6 s, at x = 1500, and trade velocities.
    let end = run(scene.path(), 10.0);
    assert_eq!((&end["impacts"], &end["bodies"][0]["position"][0]), (&json!(1), &json!(2260.0)));
}

#[test]
fn a_unit_labels_the_table_and_changes_no_number() {
    let (plain, metres) = (file(TWO_BLOCKS), file(format!("unit = 'm'\n{TWO_BLOCKS}")));
    assert_eq!(run(plain.path(), 1.0), run(metres.path(), 1.0));
    let table = output(pong("lab --headless --seconds 1").arg(metres.path()));
    for label in ["mass (kg)", "x (m)", "vx (m/s)", "[-100, 0] kg m/s", "5000 J"] {
        assert!(table.contains(label), "{table}");
    }
}

#[test]
fn a_mistake_in_a_key_of_the_whole_scene_says_what_it_must_be() {
    for (mistake, cause) in [
        ("unit = 'cm'", "`unit` must be \"m\""),
        ("walls = 'no'", "`walls` must be true or false"),
        ("restitution = -1", "`restitution` must be from 0"),
    ] {
        let error = Scene::parse(&format!("\n{mistake}\n{TWO_BLOCKS}")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 2: {cause}")), "{error}");
    }
}

#[test]
fn bodies_that_overlap_are_found_and_those_that_only_touch_are_not() {
    let scene = Scene::parse(
        "body = [{ position = [0, 0] }, { position = [20, 0] }, { position = [39, 19] }]",
    );
    assert_eq!(scene.unwrap().overlaps(), [[1, 2]]);
}
