//! The computer players.

use std::ops::Range;

use bevy::prelude::*;
use pong::{
    prelude::{Level::*, *},
    testing::*,
};

use crate::support::*;

fn computers(rules: RuleSet, left: Level, right: Level) -> App {
    let mut app = game(rules.into());
    app.insert_resource(Players::computers(left, right));
    app
}

fn each_level_beats_the_one_below(matches: u64) {
    for (better, worse) in [(Normal, Easy), (Hard, Normal), (Expert, Hard)] {
        let wins = left_wins(&mut computers(RuleSet::Modern, better, worse), matches);
        assert!(wins * 10 >= matches * 9, "{better:?} won {wins} of {matches}");
    }
}

/// The left's lead in points in each match.
fn leads(app: &mut App, seeds: Range<u64>) -> Vec<f64> {
    let lead = |score: Score| f64::from(score[Side::Left]) - f64::from(score[Side::Right]);
    seeds.map(|seed| lead(play(app, seed))).collect()
}

/// How many standard errors the mean lead is from nothing.
fn bias(leads: &[f64]) -> f64 {
    leads.iter().sum::<f64>().abs() / leads.iter().map(|lead| lead * lead).sum::<f64>().sqrt()
}

/// A fair game is further out than this once in 370 tries.
const MAX_BIAS: f64 = 3.0;

/// The bias over this many matches at each level. Ten wins or losses could hardly be told from
/// chance, so this goes by the margins of all four levels together.
fn bias_between_equals(rules: &Rules, matches: u64) -> f64 {
    let at_each_level = (0..).zip([Easy, Normal, Hard, Expert]).flat_map(|(index, level)| {
        let mut app = game(rules.clone());
        app.insert_resource(Players::computers(level, level));
        leads(&mut app, index * matches..(index + 1) * matches)
    });
    bias(&at_each_level.collect::<Vec<_>>())
}

fn equals_finish_in_time_and_split_evenly(matches: u64) {
    for rules in RULE_SETS {
        let bias = bias_between_equals(&rules.into(), matches);
        assert!(bias < MAX_BIAS, "{rules:?} is {bias} standard errors from even");
    }
}

#[test]
fn the_same_check_tells_when_one_paddle_is_a_third_longer() {
    let uneven = Rules { handicaps: [1.33, 1.0, 1.0, 1.0], ..default() };
    assert!(bias_between_equals(&uneven, 10) > MAX_BIAS);
}

#[test]
fn in_10_matches_each_level_beats_the_one_below() {
    each_level_beats_the_one_below(10);
}

#[test]
#[ignore = "long; run in release"]
fn in_1_000_matches_each_level_beats_the_one_below() {
    each_level_beats_the_one_below(1_000);
}

#[test]
fn in_10_matches_equals_finish_in_time_and_split_evenly() {
    equals_finish_in_time_and_split_evenly(10);
}

#[test]
#[ignore = "long; run in release"]
fn in_1_000_matches_equals_finish_in_time_and_split_evenly() {
    equals_finish_in_time_and_split_evenly(1_000);
}

/// A player on the left who predicts nothing, and presses a key towards where the ball was
/// `lag` seconds ago.
fn chaser_against(level: Level, lag: f32) -> App {
    let mut seen = std::collections::VecDeque::from(vec![0.0; ticks(lag) as usize]);
    let chase =
        move |balls: Query<&Position, With<Ball>>,
              mut paddles: Query<(&Position, &mut Steering), Without<Computer>>| {
            seen.extend(balls.iter().map(|ball| ball.y));
            let target = seen.pop_front().unwrap();
            for (paddle, mut steering) in &mut paddles {
                steering.0 = if (target - paddle.y).abs() < 10.0 {
                    0.0
                } else {
                    (target - paddle.y).signum()
                };
            }
        };
    let mut app = pong_app();
    app.insert_resource(Players(vec![(Side::Right, Player::Computer(level))]))
        .add_systems(FixedUpdate, chase.in_set(PongSystems::Controls));
    app
}

#[test]
fn easy_loses_to_a_beginner_who_only_chases_the_ball_late() {
    let wins = left_wins(&mut chaser_against(Easy, 0.2), 20);
    assert!(wins >= 16, "the beginner won {wins} of 20");
}

#[test]
fn expert_beats_that_beginner() {
    assert_eq!(left_wins(&mut chaser_against(Expert, 0.2), 5), 0);
}

#[test]
fn expert_can_be_beaten_by_a_player_who_reads_the_ball_and_never_tires() {
    fn read_the_ball(
        balls: Query<(&Position, &Velocity), With<Ball>>,
        mut paddles: Query<(&Paddle, &Position, &mut Steering), Without<Computer>>,
    ) {
        for ((ball, velocity), (paddle, at, mut steering)) in balls.iter().zip(&mut paddles) {
            let far = ball.y + velocity.y * (-357.5 - ball.x) / velocity.x;
            let arrival = ((far - 292.5).rem_euclid(1170.0) - 585.0).abs() - 292.5;
            let target = if velocity.x < 0.0 { arrival } else { 0.0 };
            *steering = Steering::to_cover(target - at.y, paddle);
        }
    }
    let mut app = pong_app();
    app.insert_resource(Players(vec![(Side::Right, Player::Computer(Expert))]))
        .add_systems(FixedUpdate, read_the_ball.in_set(PongSystems::Controls));
    assert_eq!(left_wins(&mut app, 3), 3);
}

fn facing(level: Level) -> (App, Entity) {
    let mut app = court();
    app.insert_resource(Players(vec![(Side::Right, Player::Computer(level))]));
    let paddle = app.paddle(Side::Right);
    (app, paddle)
}

#[test]
fn it_takes_time_to_react_then_goes_one_way_within_the_paddles_speed_and_stops() {
    let (mut app, paddle) = facing(Hard);
    // Off the top wall, to arrive at y = 185 after 2 s.
    app.spawn(ball(vec2(-342.5, 0.0), vec2(350.0, 200.0)));
    let speeds: Vec<f32> = (0..235)
        .map(|_| {
            app.run_ticks(1);
            app.velocity(paddle).y
        })
        .collect();
    assert!(speeds[..24].iter().chain(&speeds[150..]).all(|&speed| speed == 0.0));
    assert!(speeds.iter().all(|speed| (0.0..=400.0).contains(speed)));
    assert!((app.position(paddle).y - 185.0).abs() < 57.5);
}

#[test]
fn it_watches_the_ball_that_will_arrive_first() {
    let (mut app, paddle) = facing(Expert);
    app.spawn(ball(vec2(200.0, 200.0), vec2(50.0, 0.0)));
    app.spawn(ball(vec2(-200.0, -200.0), vec2(500.0, 0.0)));
    app.run_ticks(100);
    assert!(app.position(paddle).y < -140.0);
}

#[test]
fn expert_aims_away_from_its_opponent() {
    for opponent in [200.0, -200.0] {
        let (mut app, _) = facing(Expert);
        let left = app.paddle(Side::Left);
        app.insert(left, Position(vec2(-372.5, opponent)));
        let ball = app.spawn(ball(Vec2::ZERO, vec2(360.0, 0.0)));
        app.run_ticks(130);
        assert!(app.velocity(ball).x < 0.0 && app.velocity(ball).y * opponent < 0.0);
    }
}

#[test]
fn it_goes_to_where_a_block_will_send_the_ball() {
    let (mut app, paddle) = facing(Expert);
    // Without the shelf the ball would arrive at y = 178.75. It meets it at y = 50, and comes down to -78.75.
    app.spawn((Collider::new(300.0, 20.0), Position(vec2(100.0, 67.5))));
    app.spawn(ball(Vec2::ZERO, vec2(200.0, 100.0)));
    app.run_ticks(30);
    let prediction = app.get::<Computer>(paddle).prediction().unwrap();
    assert!(prediction.distance(vec2(357.5, -78.75)) < 20.0, "{prediction}");
}

#[test]
fn it_gets_ready_for_a_ball_that_is_going_away_but_will_bounce_back() {
    let (mut app, paddle) = facing(Expert);
    app.spawn((Collider::new(20.0, 80.0), Position(vec2(0.0, 200.0))));
    let ball = app.spawn(ball(vec2(300.0, 200.0), vec2(-300.0, 0.0)));
    app.run_ticks(100);
    assert!(app.velocity(ball).x < 0.0 && app.position(paddle).y > 150.0);
}

#[test]
fn expert_aims_round_a_block_that_would_send_its_shot_back() {
    let (mut app, _) = facing(Expert);
    let left = app.paddle(Side::Left);
    // It would rather go down, away from its opponent.
    app.insert(left, Position(vec2(-372.5, 200.0)));
    app.spawn((Collider::new(20.0, 280.0), Position(vec2(150.0, -160.0))));
    let ball = app.spawn(ball(Vec2::ZERO, vec2(360.0, 0.0)));
    app.run_ticks(130);
    assert!(app.velocity(ball).x < 0.0 && app.velocity(ball).y > 0.0);
}
