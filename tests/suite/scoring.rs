//! Points, and winning.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

fn score_for(app: &mut App, side: Side) {
    let ball = app.spawn(ball(side.outward() * -500.0, Vec2::ZERO));
    app.run_system(scoring);
    app.despawn(ball);
}

fn phase(app: &App) -> Phase {
    *app.world().resource()
}

#[test]
fn ball_past_the_left_goal_scores_for_the_right() {
    let mut app = court();
    let ball = app.spawn(ball(vec2(-408.0, 30.0), vec2(-100.0, 0.0)));
    app.run_system(scoring);
    assert_eq!((app.score()[Side::Left], app.score()[Side::Right]), (0, 1));
    let goal = Goal { edge: Side::Left, scorer: Side::Right };
    assert_eq!(app.take_points(), [Scored { ball, goal, position: vec2(-408.0, 30.0) }]);
}

#[test]
fn both_goals_need_the_whole_ball_past_them() {
    for (x, points) in [(407.4, 0), (-407.4, 0), (407.6, 1), (-407.6, 1)] {
        let mut app = court();
        app.spawn(ball(vec2(x, 0.0), Vec2::ZERO));
        app.run_system(scoring);
        assert_eq!(app.take_points().len(), points, "at x = {x}");
    }
}

#[test]
fn a_point_counts_once_and_the_ball_waits_at_the_centre() {
    let mut app = court();
    let ball = app.spawn(ball(vec2(400.0, 200.0), vec2(600.0, 0.0)));
    app.run_ticks(60);
    assert_eq!(app.score()[Side::Left], 1);
    assert_eq!((app.position(ball), app.velocity(ball)), (Vec2::ZERO, Vec2::ZERO));
}

#[test]
fn first_to_eleven_wins() {
    let mut app = court();
    (0..10).for_each(|_| score_for(&mut app, Side::Left));
    assert_eq!(phase(&app), Phase::Playing);
    assert!(app.score().is_match_point(Side::Left, &Rules::modern()));
    score_for(&mut app, Side::Left);
    assert_eq!(phase(&app), Phase::Won(Side::Left));
}

#[test]
fn only_modern_rules_need_two_clear() {
    for (rules, after_11_10) in [
        (Rules::modern(), Phase::Playing),
        (Rules::classic(), Phase::Won(Side::Right)),
        (Rules::arcade(), Phase::Won(Side::Right)),
    ] {
        let mut app = game(Rules { balls: 0, ..rules });
        for side in [Side::Right, Side::Left].into_iter().cycle().take(21) {
            score_for(&mut app, side);
        }
        assert_eq!(phase(&app), after_11_10);
        score_for(&mut app, Side::Right);
        assert_eq!(phase(&app), Phase::Won(Side::Right));
    }
}

#[test]
fn an_endless_match_is_never_won() {
    let mut app = game(Rules { points: None, balls: 0, ..default() });
    (0..50).for_each(|_| score_for(&mut app, Side::Left));
    assert_eq!((app.score()[Side::Left], phase(&app)), (50, Phase::Playing));
}

#[test]
fn nothing_scores_after_the_winning_point_even_in_the_same_tick() {
    let mut app = game(Rules { points: 1.try_into().ok(), lead: 1, balls: 0, ..default() });
    app.spawn(ball(vec2(500.0, 0.0), Vec2::ZERO));
    app.spawn(ball(vec2(-500.0, 0.0), Vec2::ZERO));
    app.run_ticks(600);
    assert_eq!(app.take_points().len(), 1);
    assert_eq!(phase(&app), Phase::Won(Side::Left));
    assert_eq!(app.entities_with::<Serving>().len(), 2);
}

#[test]
fn any_edge_can_be_a_goal_for_anyone() {
    let goals = vec![Goal { edge: Side::Top, scorer: Side::Left }];
    let mut app = game(Rules { goals, walls: vec![], balls: 0, ..default() });
    app.spawn(ball(Vec2::ZERO, vec2(0.0, 400.0)));
    app.run_ticks(120);
    assert_eq!(app.score()[Side::Left], 1);
}
