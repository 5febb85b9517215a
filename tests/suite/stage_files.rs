//! Reading a stage, and the commands that take one.

use bevy::prelude::*;
use pong::{prelude::*, props::*, stages, testing::*};
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::support::*;

const EVERY_KEY: &str = include_str!("stage-1.toml");

fn file(text: &str) -> NamedTempFile {
    let file = NamedTempFile::with_suffix("-stage.toml").unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

/// This file stands for what people have written, so it must always read the same.
#[test]
fn a_file_with_every_key_reads_whole() {
    let plan = stages::parse(EVERY_KEY).unwrap();
    let rules = Rules {
        points: 7.try_into().ok(),
        balls: 2,
        paddles: vec![Side::Left, Side::Right, Side::Right],
        handicaps: [1.5, 0.75, 1.0, 1.0],
        ..Rules::classic()
    };
    assert_eq!((plan.rules, plan.twists), (rules, Twists([Twist::Curve, Twist::PowerUps].into())));
    let opponents = [Level::Easy, Level::Hard].map(|level| (Side::Right, Player::Computer(level)));
    assert_eq!(plan.players.0[1..], opponents);
    assert_eq!([plan.stage.title, plan.stage.description], ["All of it", "One of each."]);

    let at = |x, y, keys: &[[&str; 2]]| Prop {
        position: Position(vec2(x, y)),
        velocity: default(),
        collider: Collider::new(20.0, 20.0),
        mass: None,
        restitution: default(),
        keys: keys.iter().map(|&[key, value]| (key.into(), value.into())).collect(),
    };
    let brick = |x, y| at(x, y, &[["brick", "3"]]);
    let cargo = Prop {
        velocity: Velocity(vec2(5.0, -6.0)),
        collider: Collider::new(30.0, 40.0),
        mass: Some(Mass(4.0)),
        restitution: Restitution(0.5),
        ..at(10.0, 100.0, &[["drag", "50"], ["cargo", "90"]])
    };
    let bumper = Prop { restitution: Restitution(1.15), ..at(-100.0, 0.0, &[["bumper", "true"]]) };
    let field = at(0.0, -200.0, &[["well", "-300"], ["wind", "[1, 2]"]]);
    let bricks = [brick(185.0, -25.0), brick(215.0, -25.0), brick(185.0, 25.0), brick(215.0, 25.0)];
    assert_eq!(plan.stage.props, [&[cargo][..], &bricks, &[bumper, field]].concat());

    let mut app = staged(stages::parse(EVERY_KEY).unwrap());
    let (cargo, field) = (app.entities_with::<Cargo>()[0], app.entities_with::<Well>()[0]);
    let brick = app.entities_with::<Brick>()[3];
    assert_eq!(*app.get::<Cargo>(cargo), Cargo { home: vec2(10.0, 100.0), distance: 90.0 });
    assert_eq!((app.get::<pong::props::Drag>(cargo).0, app.get::<Brick>(brick).0), (50.0, 3));
    assert_eq!((app.get::<Well>(field).0, app.get::<Wind>(field).0), (-300.0, vec2(1.0, 2.0)));
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let typed = EVERY_KEY.replace("points = 7", "points = 7.0").replace("\"hard\"", "'Hard'");
    let saved = format!("\u{feff}{}", typed.replace('\n', "\r\n"));
    assert_eq!(
        stages::open(file(&saved).path(), &default()).unwrap(),
        stages::parse(EVERY_KEY).unwrap()
    );
    assert_eq!(stages::parse("rules = 1972").unwrap().rules.bounce, Rules::arcade().bounce);
}

#[test]
fn a_mistake_names_the_file_the_line_the_key_and_the_cause() {
    let body = |keys| format!("[[body]]\nposition = [0, 0]\n{keys}");
    for (text, parts) in [
        ("oponent = 'easy'".into(), ["line 1", "unknown field `oponent`"]),
        ("\nopponent = 'wizard'".into(), ["line 2: `opponent`", "\"expert\""]),
        ("twists = ['spin']".into(), ["`twists`", "\"curve\""]),
        (String::new(), ["the file", "nothing in it"]),
        ("points = 0".into(), ["`points`", "from 1 to 99"]),
        ("points = 2.5".into(), ["`points`", "2.5"]),
        ("left_paddle = 1.5".into(), ["`left_paddle`", "per cent"]),
        (format!("title = '{}'", "x".repeat(41)), ["`title`", "40 characters"]),
        ("version = 2\nfuture = 1".into(), ["`version` is 2", "update the game"]),
        ("[body]\nposition = [0, 0]".into(), ["`body`", "two brackets"]),
        (body("name = 'a'\nmass = 0"), ["line 4: body 1 (\"a\"): `mass`", "positive"]),
        ("title = “Moat”".into(), ["line 1", "use straight quotes"]),
        (body("mass = 9,5"), ["line 3", "decimal point, as in 9.5"]),
        (body("mass = .5"), ["line 3", "a 0 before the decimal point"]),
        (body("velocity = [−5, 0]"), ["line 3", "hyphen"]),
        ("points\u{a0}= 3".into(), ["line 1", "no-break"]),
        (body("mass = 1e9"), ["line 3", "ratio"]),
        (body("brick = 0"), ["line 3: body 1: `brick`", "from 1 to 9"]),
        (body("well = nan"), ["`well`", "nan"]),
        (body("wind = [1, nan]"), ["line 3: body 1: `wind`", "nan"]),
        (body("bumper = 1"), ["`bumper` must be true or false", "is 1"]),
        (body("wind = [1, 2]\nbrick = 2"), ["line 4: body 1: `brick`", "does nothing to a wind"]),
        (body("well = 5\nmass = 2"), ["line 4", "does nothing to a well"]),
        (body("copies = [1, 31]"), ["line 3: body 1: `copies`", "outside the arena"]),
        (body("spacing = [5, 5]"), ["line 3", "without `copies`"]),
        (body("size = [800, 590]"), ["line 1", "no room to serve"]),
        ("opponent = []\nright_paddle = 50".into(), ["line 2", "no opponent"]),
        (format!("opponent = []\n{}", body("cargo = 9")), ["line 4", "needs an opponent"]),
        (body("copies = [30, 30]"), ["line 3", "limit of 500 bodies"]),
        (body("copies = [2, 2]\nspacing = [inf, 0]"), ["line 4", "`spacing`"]),
    ] {
        let stage = file(&text);
        for command in ["simulate --stage", "play --stage"] {
            assert_refuses(
                pong(command).arg(stage.path()),
                1,
                &["-stage.toml: ", parts[0], parts[1]],
            );
        }
    }
}

#[test]
fn a_file_that_is_not_utf_8_says_how_to_save_it() {
    let stage = file("");
    std::fs::write(&stage, b"title = 'Caf\xe9'").unwrap();
    assert_refuses(pong("simulate --stage").arg(stage.path()), 1, &["with the encoding UTF-8"]);
}

#[test]
fn a_stage_goes_by_its_name_its_number_or_its_file_and_the_line_says_who_won() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/stages/02-dig.toml");
    let run = |stage| output(pong("simulate --json --left expert --stage").arg(stage));
    let line = run("dig");
    assert_eq!(["2", "02-dig", "Dig In", path].map(run), [&line; 4].map(String::clone));
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["won"], true);
    assert!(
        output(&mut pong("simulate --json --left easy --stage doubles")).contains("\"won\":false")
    );
    assert!(!output(&mut pong("simulate --json --points 1")).contains("won"));
}

#[test]
fn an_unknown_stage_and_options_that_a_stage_sets_are_refused() {
    assert_refuses(&mut pong("simulate --stage 13"), 1, &["13", "warm-up", "survival"]);
    assert_refuses(&mut pong("simulate --stage dig --twist curve"), 2, &["--stage", "Add --right"]);
    assert_refuses(&mut pong("play --stage dig --points 3"), 2, &["--stage", "--points"]);
}

#[test]
fn simulate_gives_up_on_a_stage_that_shuts_the_ball_in() {
    let walls = "[[body]]\nposition = [0, 0]\nsize = [20, 600]\nmass = inf\ncopies = [2, 1]\nspacing = [600, 0]";
    let (stage, folder) = (file(walls), tempfile::tempdir().unwrap());
    assert_refuses(
        pong("simulate --stage").arg(stage.path()).arg("--record").arg(folder.path()),
        1,
        &["may never end"],
    );
    assert!(folder.path().join("0.pong").exists());
}
