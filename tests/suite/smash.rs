//! The twist `smash`.

use bevy::prelude::*;
use pong::{
    prelude::{Level::*, *},
    testing::*,
    twists::{Smash, Smashed},
};

use crate::support::*;

/// The tick in which the ball of [`incoming`] meets the left paddle.
const CONTACT: u32 = 120;

fn incoming(rules: Rules) -> (App, Entity) {
    let rules = Rules { balls: 0, ..rules };
    let mut app = staged(MatchPlan { rules, twists: Twists([Twist::Smash].into()), ..default() });
    let ball = app.spawn(ball(vec2(41.0, 0.0), vec2(-400.0, 0.0)));
    (app, ball)
}

/// The speed of that ball's return, if the button is down in these ticks.
fn speed_after(is_down: impl Fn(u32) -> bool) -> f32 {
    let (mut app, ball) = incoming(default());
    press(&mut app, CONTACT + 20, is_down);
    app.velocity(ball).x.round()
}

fn press(app: &mut App, ticks: u32, is_down: impl Fn(u32) -> bool) {
    let paddle = app.paddle(Side::Left);
    for tick in 1..=ticks {
        app.insert(paddle, Action(is_down(tick)));
        app.run_ticks(1);
    }
}

const PLAIN: f32 = 420.0;
const SMASHED: f32 = 672.0;

#[test]
fn a_press_from_a_tenth_of_a_second_before_the_ball_to_just_after_it_is_a_smash() {
    let speeds = [-14, -11, 0, 4, 8]
        .map(|offset| speed_after(|tick| tick == CONTACT.strict_add_signed(offset)));
    assert_eq!(speeds, [PLAIN, SMASHED, SMASHED, SMASHED, PLAIN]);
}

#[test]
fn after_a_press_that_misses_another_counts_only_once_the_paddle_has_recovered() {
    let twice = |gap| speed_after(|tick| tick == CONTACT - gap || tick == CONTACT);
    assert_eq!([twice(80), twice(90)], [PLAIN, SMASHED]);
}

#[test]
fn holding_and_mashing_the_button_smash_nothing() {
    assert_eq!(speed_after(|_| true), PLAIN);
    for period in 2..60 {
        assert_eq!(speed_after(|tick| tick % period == 1), PLAIN, "every {period} ticks");
    }
}

#[test]
fn the_next_return_has_the_pace_that_it_would_have_had() {
    for (rules, speed) in [(Rules::modern(), 441.0), (Rules::classic(), 400.0)] {
        let (mut app, ball) = incoming(rules);
        press(&mut app, CONTACT + 1, |tick| tick == CONTACT);
        assert_eq!(app.entities_with::<Smashed>(), [ball]);
        app.run_until(240, |app| app.velocity(ball).x < 0.0);
        assert_eq!(
            (app.velocity(ball).x.round(), app.entities_with::<Smashed>()),
            (-speed, vec![])
        );
    }
}

#[test]
fn a_partner_far_from_the_ball_cannot_smash_it() {
    let (mut app, ball) = incoming(Rules { paddles: vec![Side::Left; 2], ..default() });
    let [lower, upper] = app.entities_with::<Paddle>()[..] else { panic!() };
    app.insert(lower, Position(vec2(-372.5, 0.0)));
    app.run_ticks(CONTACT - 1);
    app.insert(upper, Action(true));
    app.run_ticks(10);
    assert_eq!(app.velocity(ball).x.round(), PLAIN);
}

#[derive(Resource, Default)]
struct Smashes([u32; 2]);

fn with_smashes(left: Level, right: Level) -> App {
    let (twists, players) = (Twists([Twist::Smash].into()), Players::computers(left, right));
    let mut app = staged(MatchPlan { twists, players, ..default() });
    app.init_resource::<Smashes>().add_referee(
        |mut smashes: MessageReader<Smash>, mut count: ResMut<Smashes>| {
            smashes.read().for_each(|smash| count.0[smash.side as usize] += 1);
        },
    );
    app
}

#[test]
fn hard_and_expert_smash_most_balls_and_the_others_none() {
    for (left, right) in [(Normal, Hard), (Easy, Expert)] {
        let mut app = with_smashes(left, right);
        play(&mut app, 1);
        let ([none, many], returns) =
            (app.resource::<Smashes>().0, app.resource::<MatchStats>().returns);
        assert!(none == 0 && 4 * many > returns, "{none} and {many} of {returns}");
    }
}

/// The share of the points that `normal` wins against itself, when its button is worked by a rule. That is given
/// the tick, and the seconds until the ball arrives.
fn points_won(matches: u64, is_down: fn(u64, f32) -> bool) -> f64 {
    let press = move |now: Res<TickCount>,
                      mut paddles: Query<(&Paddle, &Prediction, &mut Action)>| {
        for (_, prediction, mut action) in
            paddles.iter_mut().filter(|(paddle, ..)| paddle.side == Side::Left)
        {
            action.0 = is_down(now.0, prediction.0.map_or(f32::MAX, |approach| approach.seconds));
        }
    };
    let mut app = with_smashes(Normal, Normal);
    app.add_systems(FixedUpdate, press.in_set(PongSystems::Serve));
    let scores: Vec<_> = (0..matches).map(|seed| play(&mut app, seed)).collect();
    let points = |side| scores.iter().map(|score| f64::from(score[side])).sum::<f64>();
    points(Side::Left) / (points(Side::Left) + points(Side::Right))
}

fn timing_wins_and_nothing_else_does(matches: u64) {
    let ways: [fn(u64, f32) -> bool; 4] =
        [|_, _| false, |_, seconds| seconds < 0.05, |_, _| true, |tick, _| tick % 20 < 8];
    let [never, timed, held, mashed] = ways.map(|way| points_won(matches, way));
    println!("never {never:.3}, timed {timed:.3}, held {held:.3}, mashed {mashed:.3}");
    assert!(timed > never + 0.1 && held <= never && mashed <= never);
}

#[test]
fn in_10_matches_good_timing_beats_never_pressing_and_holding_or_mashing_does_not() {
    timing_wins_and_nothing_else_does(10);
}

#[test]
#[ignore = "long; run in release"]
fn in_1_000_matches_good_timing_beats_never_pressing_and_holding_or_mashing_does_not() {
    timing_wins_and_nothing_else_does(1_000);
}
