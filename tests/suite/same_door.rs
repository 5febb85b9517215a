//! The built-in twists and props, compiled here, where they can use only what any other crate can.

#[path = "../../src/props/mod.rs"]
#[allow(unused_imports)]
mod props;
#[path = "../../src/twists/mod.rs"]
#[allow(unused_imports)]
mod twists;

use bevy::prelude::*;
use pong::{
    prelude::*,
    replay::{Playback, Recorder, Replay, ReplayPlugin},
    stages,
    testing::*,
};

use crate::support::*;

fn with_our_copies() -> App {
    let mut app = pong_app();
    app.add_plugins((twists::TwistsPlugin, props::StagesPlugin, ReplayPlugin));
    app
}

#[test]
fn from_outside_the_crate_they_play_the_same_match() {
    let text = include_str!("stage-1.toml");
    let [ours, built_in] = [with_our_copies(), replay_app()].map(|mut app| {
        let mut plan = stages::parse_with(text, &Catalog::of(app.world())).unwrap();
        plan.twists = Twists(TWISTS.into());
        plan.players.replace_people(Level::Expert);
        plan.start(app.start());
        (0..ticks(40.0)).for_each(|_| step(app.start()));
        assert!(app.resource::<MatchStats>().returns > 5);
        app.snapshot()
    });
    assert_eq!(ours.differences(&built_in), [""; 0]);
}

#[test]
fn one_of_them_works_without_the_others() {
    let mut app = pong_app();
    let catalog = Catalog::of(app.add_plugins(pong::props::bricks::plugin).world());
    let stage = |key| stages::parse_with(&format!("[[body]]\nposition = [90, 0]\n{key}"), &catalog);
    assert!(stage("well = 5").unwrap_err().to_string().contains("unknown field `well`"));

    stage("brick = 1").unwrap().start(app.start());
    app.spawn(ball(vec2(60.0, 0.0), vec2(600.0, 0.0)));
    app.run_ticks(5);
    assert_eq!(app.entities_with::<pong::props::Brick>(), []);
}

#[test]
fn a_plugins_own_limit_refuses_a_replay() {
    let mut app = with_our_copies();
    app.init_resource::<Recorder>().run_ticks(5);
    (0..=Stage::MAX_PROPS).for_each(|_| _ = app.spawn(props::Wind(Vec2::X)));
    let replay = Replay::read(&Recorder::replay(app.start()).unwrap().to_bytes()[..]).unwrap();
    let error = Playback::start(app.start(), replay).unwrap_err().to_string();
    assert!(error.contains("more than 500 of `stage_wind`"), "{error}");
}

#[test]
fn looks_are_not_added_to_an_app_with_no_window() {
    let mut app = pong_app();
    app.add_presentation(|app: &mut App| _ = app.insert_resource(Seed(7)));
    assert_eq!(*app.resource::<Seed>(), Seed::default());
}
