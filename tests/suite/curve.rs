//! The curve twist.

use bevy::prelude::*;
use pong::{prelude::*, testing::*, twists::Curve};

use crate::support::*;

/// A straight return that bends on a circle of 1,680 px over the 715 px between the faces.
const FULL_BEND: f32 = 159.7;

/// Mirror bounces, so that where the ball meets the paddle makes no difference.
fn court_with(twists: &[Twist]) -> App {
    let mut app = game(Rules { balls: 0, ..Rules::classic() });
    app.add_plugins(TwistsPlugin).insert_resource(Twists(twists.iter().copied().collect()));
    app
}

/// The left paddle, steered as given, returns a ball that comes level at this height.
fn struck(app: &mut App, steering: f32, height: f32, speed: f32) -> Entity {
    let paddle = app.paddle(Side::Left);
    app.insert(paddle, (Position(vec2(-372.5, height)), Steering(steering)));
    let ball = app.spawn(ball(vec2(-357.0, height), vec2(-speed, 0.0)));
    app.run_ticks(1);
    ball
}

fn height_at_the_far_face(app: &mut App, ball: Entity) -> f32 {
    let far = app.paddle(Side::Right);
    app.insert(far, Ghost);
    app.run_until(ticks(5.0), |app| app.position(ball).x >= 357.5);
    let (position, velocity) = (app.position(ball), app.velocity(ball));
    position.y - (position.x - 357.5) * velocity.y / velocity.x
}

#[test]
fn the_same_stroke_bends_a_return_by_the_same_amount_at_any_speed_and_keeps_that_speed() {
    for speed in [300.0, 600.0, 1000.0] {
        for (steering, bend) in [(1.0, FULL_BEND), (-1.0, -FULL_BEND), (0.5, 77.0), (0.0, 0.0)] {
            let mut app = court_with(&[Twist::Curve]);
            let ball = struck(&mut app, steering, 0.0, speed);
            assert_near(height_at_the_far_face(&mut app, ball), bend, 2.5);
            assert_near(app.velocity(ball).length(), speed, 0.05);
        }
    }
}

#[test]
fn without_the_twist_a_moving_paddle_bends_nothing() {
    let mut app = court_with(&[]);
    let ball = struck(&mut app, 1.0, 0.0, 400.0);
    assert_eq!(height_at_the_far_face(&mut app, ball), 0.0);
}

#[test]
fn a_wall_mirrors_the_rest_of_the_arc() {
    let mut app = court_with(&[Twist::Curve]);
    let ball = struck(&mut app, 1.0, 220.0, 400.0);
    assert_near(height_at_the_far_face(&mut app, ball), 2.0 * 292.5 - 220.0 - FULL_BEND, 3.0);
}

#[test]
fn a_ball_bends_to_65_degrees_and_no_further() {
    let mut app = open_court();
    let velocity = Vec2::from_angle(60_f32.to_radians()) * 500.0;
    let curve = Curve(Vec2::Y / 1680.0);
    let ball = app.spawn((Velocity(velocity), curve));
    app.run_ticks(240);
    assert_near(app.velocity(ball).to_angle().to_degrees(), 65.0, 0.1);
    let at = app.position(ball);
    assert_near(curve.sideways(velocity, at.x).y, at.y, 1.0);
}

fn open_court() -> App {
    let mut app = game(Rules { balls: 0, walls: vec![], ..default() });
    app.add_plugins(TwistsPlugin);
    app
}

#[test]
fn a_still_paddle_and_a_serve_each_take_the_curve_off() {
    for far_height in [FULL_BEND, -200.0] {
        let mut app = court_with(&[Twist::Curve]);
        let far = app.paddle(Side::Right);
        app.insert(far, Position(vec2(372.5, far_height)));
        let ball = struck(&mut app, 1.0, 0.0, 600.0);
        assert_eq!(app.entities_with::<Curve>(), [ball]);
        app.run_ticks(ticks(1.5));
        assert_eq!(app.entities_with::<Curve>(), []);
        assert_eq!(app.score()[Side::Left], u32::from(far_height < 0.0));
    }
}

#[test]
fn hard_and_expert_read_a_curve_and_the_others_expect_a_straight_ball() {
    for (level, reads) in
        [(Level::Easy, false), (Level::Normal, false), (Level::Hard, true), (Level::Expert, true)]
    {
        let first_guesses = (0..60).map(|seed| {
            let mut app = court_with(&[Twist::Curve]);
            app.insert_resource(Players(vec![(Side::Right, Player::Computer(level))]))
                .insert_resource(Seed(seed));
            struck(&mut app, 1.0, 0.0, 100.0);
            let far = app.paddle(Side::Right);
            app.run_until(120, |app| app.get::<Computer>(far).prediction().is_some());
            app.get::<Computer>(far).prediction().unwrap().y
        });
        let mean = first_guesses.sum::<f32>() / 60.0;
        assert_near(mean, if reads { FULL_BEND } else { 15.0 }, if reads { 8.0 } else { 30.0 });
    }
}

#[test]
fn hard_and_expert_put_a_full_curve_on_most_returns_and_normal_on_few() {
    for (level, uses) in [(Level::Normal, false), (Level::Hard, true), (Level::Expert, true)] {
        let mut app = game(Rules { points: None, ..default() });
        app.add_plugins(TwistsPlugin)
            .insert_resource(Twists([Twist::Curve].into()))
            .insert_resource(Players::computers(level, level));
        let mut curved = 0;
        for returns in 1..=40 {
            app.run_until(ticks(60.0), |app| app.resource::<MatchStats>().returns == returns);
            let ball = app.entities_with::<Curve>().pop();
            curved += u32::from(ball.is_some_and(|ball| app.get::<Curve>(ball).strength() > 0.8));
        }
        assert!(if uses { curved >= 28 } else { curved <= 12 }, "{level:?} curved {curved} of 40");
    }
}
