//! A stage as the court of any match, doubles, and a stage that is won by its bricks.

use bevy::prelude::*;
use pong::{
    prelude::{Level::*, *},
    props::{Block, Brick, Cargo, Wind},
    stages,
    testing::*,
};

use crate::support::*;

fn on(stage: &str) -> MatchPlan {
    MatchPlan::default().on_court(stages::open(stage.as_ref(), &default()).unwrap())
}

#[test]
fn a_court_brings_its_bodies_twists_and_rules_and_leaves_the_players_the_points_and_equal_paddles()
{
    let well = on("well");
    assert_eq!((well.stage.props.len(), well.rules, well.players), (2, default(), default()));
    assert_eq!(on("banana").twists, Twists([Twist::Curve].into()));
    let Rules { bounce, handicaps: [left, right, ..], points, .. } = on("machine").rules;
    assert_eq!((bounce, left, points), (Rules::arcade().bounce, right, Rules::default().points));
}

#[test]
fn on_a_court_of_two_opponents_each_person_has_a_partner() {
    let mut app = staged(on("doubles"));
    for side in [Side::Left, Side::Right] {
        let mut paddles = app.start().query::<(&Paddle, Has<Keyboard>, Has<Computer>)>();
        let team = paddles.iter(app.world()).filter(|(paddle, ..)| paddle.side == side);
        let mut team: Vec<_> = team.map(|(_, person, computer)| (person, computer)).collect();
        team.sort();
        assert_eq!(team, [(false, true), (true, false)]);
    }
}

#[test]
fn every_other_rematch_mirrors_a_court_with_its_wind_and_its_crate_and_none_mirrors_a_stage() {
    let text = "[[body]]\nposition = [100, 50]\nvelocity = [-30, 10]\ncargo = 90\n\
                [[body]]\nposition = [-200, 0]\nwind = [70, 20]";
    let stage = stages::parse(text).unwrap();
    let court = MatchPlan::default().on_court(stage.clone());
    for (plan, rematches, way) in
        [(&court, 0, 1.0), (&court, 1, -1.0), (&court, 2, 1.0), (&stage, 1, 1.0)]
    {
        let mut app = staged(plan.clone().after_rematches(rematches));
        let (cargo, wind, flip) =
            (app.entities_with::<Block>()[0], app.entities_with::<Wind>()[0], vec2(way, 1.0));
        assert_eq!(
            [app.position(cargo), app.get::<Cargo>(cargo).home],
            [vec2(100.0, 50.0) * flip; 2]
        );
        assert_eq!(
            [app.velocity(cargo), app.get::<Wind>(wind).0],
            [vec2(-30.0, 10.0) * flip, vec2(70.0, 20.0) * flip]
        );
    }
}

#[test]
fn a_computer_leaves_its_partners_half_to_them() {
    let players = Players::teams(&[None], &[Some(Expert.into()), None]);
    let mut app =
        staged(MatchPlan { rules: Rules { balls: 0, ..default() }, ..default() }.seat(players));
    let lower = app.entities_with::<Computer>()[0];
    for (y, expected) in [(250.0, 0.0), (-220.0, -220.0)] {
        let ball = app.spawn(ball(vec2(-100.0, y), vec2(300.0, 0.0)));
        app.run_ticks(170);
        assert!((app.position(lower).y - expected).abs() < 50.0, "{}", app.position(lower));
        app.despawn(ball);
    }
}

#[test]
fn the_command_line_plays_doubles_on_a_court() {
    let summary =
        output(&mut pong("simulate --stage well --left easy,hard --right normal --points 2"));
    assert!(summary.contains("Event Horizon") && summary.contains("easy and hard"), "{summary}");
    assert_refuses(&mut pong("simulate --left easy,easy,easy"), 2, &["one player or two"]);
    assert_refuses(&mut pong("simulate --stage survival --right easy"), 1, &["survival", "court"]);
}

#[test]
#[cfg(feature = "storage")]
fn a_stage_in_the_players_folder_goes_by_its_files_name() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(home.path().join("pong/stages")).unwrap();
    std::fs::write(home.path().join("pong/stages/moat.toml"), "title = 'Wet'\npoints = 1").unwrap();
    assert!(
        output(pong("simulate --stage moat").env("PONG_HOME", home.path()))
            .contains("Stage    Wet")
    );
}

/// The one in the manual.
fn breakout() -> MatchPlan {
    let manual = include_str!("../../docs/stages.md");
    let text = manual.split("```toml").find(|text| text.contains("\"Breakout\"")).unwrap();
    stages::parse(text.split("```").next().unwrap()).unwrap()
}

#[test]
fn breakout_is_won_by_its_last_brick_and_lost_by_its_last_life() {
    let mut plan = breakout();
    plan.stage.props.truncate(4);
    plan.players.replace_people(Expert);
    let mut app = staged(plan);
    let won = (0..20).any(|seed| play(&mut app, seed)[Side::Left] > 0);
    assert!(won && app.entities_with::<Brick>().is_empty());
    assert_eq!(*app.resource::<Phase>(), Phase::Won(Side::Left));

    let mut idle = staged(breakout());
    assert_eq!(play(&mut idle, 1)[Side::Right], 3);
    assert!(!idle.entities_with::<Brick>().is_empty());
}

#[test]
fn between_two_whoever_breaks_the_last_brick_wins_even_from_behind() {
    let stage = stages::parse("win = 'bricks'\n[[body]]\nposition = [0, 200]\nbrick = 1").unwrap();
    let mut app = staged(MatchPlan::default().on_court(stage));
    app.start().resource_mut::<Score>()[Side::Left] = 10;
    let rally = Rally { last_hitter: Some(Side::Right), ..default() };
    app.spawn((ball(vec2(50.0, 200.0), vec2(-400.0, 0.0)), rally));
    app.run_ticks(20);
    assert_eq!((*app.resource::<Phase>(), app.score()[Side::Right]), (Phase::Won(Side::Right), 12));
}

#[test]
fn a_stage_with_no_brick_cannot_be_won_by_them() {
    let error = stages::parse("points = 2\nwin = 'bricks'").unwrap_err().to_string();
    assert!(error.starts_with("line 2: `win`") && error.contains("no [[body]] has"), "{error}");
}
