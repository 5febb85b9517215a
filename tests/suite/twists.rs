//! Multiball, bumpers and power-ups.

use bevy::prelude::*;
use pong::{
    prelude::*,
    testing::*,
    twists::{Bumper, Effect, ExtraBall, Pickup, Power},
};

use crate::support::*;

fn with(twist: Twist, rules: Rules) -> App {
    let mut app = game(rules);
    app.add_plugins(TwistsPlugin).insert_resource(Twists([twist].into()));
    app
}

/// A game in which the left player has just taken a power.
fn left_takes(power: Power) -> App {
    let mut app = with(Twist::PowerUps, Rules { balls: 0, ..default() });
    app.spawn((Pickup(power), Position(vec2(0.0, 100.0))));
    let rally = Rally { last_hitter: Some(Side::Left), ..default() };
    let ball = app.spawn((ball(vec2(-40.0, 100.0), vec2(400.0, 0.0)), rally));
    app.run_until(ticks(1.0), |app| app.entities_with::<Pickup>().is_empty());
    app.despawn(ball);
    app
}

fn lengths(app: &mut App) -> Vec2 {
    let [left, right] = [Side::Left, Side::Right].map(|side| app.paddle(side));
    vec2(app.get::<Collider>(left).size.y, app.get::<Collider>(right).size.y)
}

#[test]
fn multiball_adds_a_ball_that_leaves_when_it_scores() {
    let mut app = with(Twist::Multiball, Rules { balls: 0, paddles: vec![], ..default() });
    app.run_ticks(ticks(6.0));
    assert_eq!(app.entities_with::<ExtraBall>().len(), 1);
    app.run_until(ticks(3.0), |app| !app.take_points().is_empty());
    assert_eq!(app.entities_with::<Ball>(), []);
}

#[test]
fn a_bumper_adds_15_percent_to_the_speed_towards_its_face() {
    let mut app = with(Twist::Bumpers, Rules { balls: 0, ..default() });
    let bumper = app.entities_with::<Bumper>()[0];
    let start = app.position(bumper) + vec2(50.0, 0.0);
    let ball = app.spawn(ball(start, vec2(-400.0, 100.0)));
    app.run_ticks(12);
    assert_near(app.velocity(ball), vec2(460.0, 100.0), 1e-3);
}

#[test]
fn no_serve_hits_a_bumper() {
    for (seed, rules) in
        (0..60).zip([Rules::modern(), Rules::classic(), Rules::arcade()].into_iter().cycle())
    {
        let mut app = with(Twist::Bumpers, Rules { serve_delay: 0.0, ..rules });
        app.insert_resource(Seed(seed)).run_ticks(80);
        assert_eq!(app.take_impacts(), [], "seed {seed}");
    }
}

#[test]
fn paddles_change_length_for_ten_seconds() {
    for (power, expected) in
        [(Power::Longer, vec2(150.0, 100.0)), (Power::Shorter, vec2(100.0, 200.0 / 3.0))]
    {
        let mut app = left_takes(power);
        app.run_ticks(ticks(9.9));
        assert_near(lengths(&mut app), expected, 1e-3);
        app.run_ticks(ticks(1.0));
        assert_eq!(lengths(&mut app), vec2(100.0, 100.0));
    }
}

#[test]
fn a_power_scales_a_paddles_own_size_and_gives_it_back() {
    let mut app = left_takes(Power::Longer);
    let [left, right] = [Side::Left, Side::Right].map(|side| app.paddle(side));
    app.insert(left, Collider::new(30.0, 60.0));
    app.insert(right, Collider::new(8.0, 222.0));
    for length in [90.0, 60.0] {
        app.run_ticks(ticks(6.0));
        assert_eq!(app.get::<Collider>(left).size, vec2(30.0, length));
        assert_eq!(app.get::<Collider>(right).size, vec2(8.0, 222.0));
    }
}

#[test]
fn a_token_is_taken_at_any_speed() {
    for start in (50..150).step_by(7) {
        let mut app = with(Twist::PowerUps, Rules { balls: 0, ..default() });
        app.spawn((Pickup(Power::Longer), Position(vec2(0.0, 100.0))));
        let rally = Rally { last_hitter: Some(Side::Left), ..default() };
        app.spawn((ball(vec2(-start as f32, 100.0), vec2(30_000.0, 0.0)), rally));
        app.run_ticks(1);
        assert_eq!(app.entities_with::<Effect>().len(), 1, "from {start} px away");
    }
}

#[test]
fn a_paddle_grows_neither_through_a_wall_nor_into_a_ball() {
    let mut app = left_takes(Power::Longer);
    let paddle = app.paddle(Side::Left);
    app.insert(paddle, Position(vec2(-372.5, 245.0)));
    app.spawn(ball(vec2(-372.5, 170.0), Vec2::ZERO));
    app.run_ticks(120);
    assert_sound(&mut app);
    assert!(lengths(&mut app).x > 115.0);
}

#[test]
fn a_shield_saves_once() {
    let mut app = left_takes(Power::Shield);
    let saved = app.spawn(ball(vec2(-380.0, 200.0), vec2(-400.0, 0.0)));
    app.spawn(ball(vec2(-340.0, -200.0), vec2(-400.0, 0.0)));
    app.run_ticks(60);
    assert_eq!(app.velocity(saved), vec2(400.0, 0.0));
    assert_eq!(app.score()[Side::Right], 1);
    assert_eq!(app.entities_with::<Effect>(), []);
}

/// Goes round every mix of twists, rule sets and levels.
fn matches_with_twists_are_sound(matches: usize) {
    let levels = [Level::Expert, Level::Hard, Level::Normal, Level::Easy];
    let mut app = with(Twist::Bumpers, default());
    app.insert_resource(Twists::default());
    let bodies_at_first = app.entities_with::<PartOfMatch>().len();
    app.run_ticks(1);
    let entities_at_first = app.world().entity_count();

    for index in 0..matches {
        let chosen =
            (0..4).filter(|bit| (index * 7 % 15 + 1) >> bit & 1 == 1).map(|bit| TWISTS[bit]);
        let rules = [Rules::modern(), Rules::classic(), Rules::arcade()][index / 2 % 3].clone();
        app.insert_resource(Twists(chosen.collect()))
            .insert_resource(rules)
            .insert_resource(Players::computers(levels[index % 4], levels[index / 4 % 4]))
            .insert_resource(Seed(index as u64));
        start_match(app.world_mut());

        let ball = app.ball();
        app.run_until(ticks(1200.0), |app| {
            assert_sound(app);
            assert!(app.position(ball).x.abs() < 410.0, "match {index} lost its ball");
            is_won(app)
        });
        assert!(app.world().resource::<MatchStats>().returns > 0, "match {index} had no return");
        app.take_impacts();

        app.insert_resource(Twists::default());
        start_match(app.world_mut());
        assert_eq!(app.entities_with::<PartOfMatch>().len(), bodies_at_first);
        assert_eq!(
            app.world().entity_count(),
            entities_at_first,
            "match {index} left something behind"
        );
    }
    assert_eq!(app.world().resource::<InexactTicks>().0, 0);
}

#[test]
fn in_10_matches_with_twists_nothing_is_lost_stuck_or_left_behind() {
    matches_with_twists_are_sound(10);
}

#[test]
#[ignore = "long; run in release"]
fn in_1_000_matches_with_twists_nothing_is_lost_stuck_or_left_behind() {
    matches_with_twists_are_sound(1_000);
}
