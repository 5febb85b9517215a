//! The things that stand in a stage, each made from the text that describes it.

use bevy::prelude::*;
use pong::{prelude::*, props::*, stages, state::Warnings, testing::*, twists::Bumper};

use crate::support::*;

/// A stage with one body, and with no ball and no opponent's hand on its paddle.
fn with(keys: &str) -> (App, Entity) {
    let mut plan = stages::parse(&format!("points = 2\n[[body]]\n{keys}")).unwrap();
    (plan.rules.balls, plan.players) = (0, default());
    let mut app = staged(plan);
    let body = app.entities_with::<Collider>()[2];
    (app, body)
}

#[test]
fn a_brick_returns_the_ball_and_goes_on_its_last_hit() {
    let (mut app, brick) = with("position = [100, 0]\nbrick = 2");
    for left in [vec![brick], vec![]] {
        let rally = Rally { idle_ticks: 999, ..default() };
        let ball = app.spawn((ball(vec2(80.0, 0.0), vec2(600.0, 0.0)), rally));
        app.run_ticks(1);
        assert_eq!((app.velocity(ball).x, app.get::<Rally>(ball).idle_ticks), (-600.0, 1));
        assert_eq!(app.entities_with::<Brick>(), left);
        app.despawn(ball);
    }
}

#[test]
fn only_a_ball_chips_a_brick() {
    let (mut app, brick) = with("position = [100, 0]\nbrick = 1");
    app.spawn(cart(70.0, 600.0, 1.0));
    app.run_ticks(10);
    assert_eq!((app.take_impacts().len(), app.entities_with::<Brick>()), (1, vec![brick]));
}

#[test]
fn a_bumper_stands_still_and_adds_15_percent() {
    let (mut app, bumper) = with("position = [100, 0]\nbumper = true");
    let ball = app.spawn(ball(vec2(80.0, 0.0), vec2(400.0, 0.0)));
    app.run_ticks(2);
    assert_near(app.velocity(ball).x, -460.0, 1e-3);
    assert_eq!((app.entities_with::<Bumper>(), app.velocity(bumper)), (vec![bumper], Vec2::ZERO));
}

#[test]
fn a_well_pulls_hardest_half_way_out_and_not_at_all_beyond_its_rim() {
    for (x, pull) in [(50.0, -600.0), (-25.0, 450.0), (101.0, 0.0)] {
        let (mut app, _) = with("position = [0, 0]\nsize = [200, 200]\nwell = 600");
        let ball = app.spawn(ball(vec2(x, 0.0), Vec2::ZERO));
        app.run_ticks(1);
        assert_near(app.velocity(ball), vec2(pull * TICK, 0.0), 1e-4);
    }
}

#[test]
fn a_wind_pushes_what_is_in_it_but_not_a_ball_that_waits_and_not_past_the_speed_limit() {
    let (mut app, _) = with("position = [0, 0]\nsize = [600, 500]\nwind = [0, 1200]");
    let waiting = app.spawn((Ball, Serving { ticks_left: 99, towards: None }));
    let [inside, outside, fast] = [(-100.0, 0.0), (-320.0, 0.0), (100.0, 1000.0)]
        .map(|(x, speed)| app.spawn(ball(vec2(x, 0.0), vec2(0.0, speed))));
    app.run_ticks(12);
    for (ball, speed) in [(inside, 120.0), (outside, 0.0), (waiting, 0.0), (fast, 1000.0)] {
        assert_near(app.velocity(ball), vec2(0.0, speed), 1e-2);
    }
}

#[test]
fn drag_stops_a_body_in_speed_squared_over_twice_the_drag() {
    let (mut app, body) = with("position = [0, 0]\nvelocity = [120, 0]\ndrag = 120");
    app.run_ticks(ticks(2.0));
    assert_near(app.position(body).x, 60.0, 0.6);
    assert_eq!(app.velocity(body), Vec2::ZERO);
}

#[test]
fn a_crate_that_has_gone_far_enough_scores_goes_back_and_can_win_the_match() {
    for (speed, scorer) in [(600.0, Side::Left), (-600.0, Side::Right)] {
        let (mut app, cargo) = with("position = [30, 100]\ncargo = 98");
        for points in 1..=2 {
            app.insert(cargo, Velocity(vec2(speed, 0.0)));
            app.run_ticks(19);
            assert_eq!(app.score()[scorer], points - 1);
            app.run_ticks(1);
            assert_eq!((app.score()[scorer], app.take_points().len()), (points, 1));
            assert_eq!((app.position(cargo), app.velocity(cargo)), (vec2(30.0, 100.0), Vec2::ZERO));
        }
        assert_eq!(*app.resource::<Phase>(), Phase::Won(scorer));
    }
}

#[test]
fn a_stage_with_no_stages_plugin_gets_a_warning() {
    let mut app = pong_app();
    stages::LADDER[1].plan().start(app.start());
    assert!(app.resource::<Warnings>().given()[0].contains("StagesPlugin"));
}
