//! Whole matches.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

#[test]
fn minimal_plugins_and_pong_plugin_are_the_whole_game() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PongPlugin));
    assert!(!app.is_plugin_added::<bevy::input::InputPlugin>());
    let bodies = app.entities_with::<Sprite>();
    let boxes: Vec<_> = bodies
        .into_iter()
        .map(|body| (app.position(body), app.get::<Collider>(body).size))
        .collect();
    let paddle = vec2(15.0, 100.0);
    assert_eq!(
        boxes,
        [(vec2(-372.5, 0.0), paddle), (vec2(372.5, 0.0), paddle), (Vec2::ZERO, Vec2::splat(15.0))]
    );

    app.run_until(ticks(600.0), is_won);
    let score = app.score();
    let (left, right) = (score[Side::Left], score[Side::Right]);
    assert!(left.max(right) >= 11 && left.abs_diff(right) >= 2);
    assert_eq!(app.take_points().len() as u32, left + right);
}

#[test]
fn a_rematch_starts_afresh_and_keeps_your_own_entities() {
    let mut app = game(Rules { points: 2.try_into().ok(), ..default() });
    let mine = app.spawn(ball(vec2(0.0, 100.0), vec2(300.0, 0.0)));
    app.run_until(ticks(120.0), is_won);
    let before = app.world().entity_count();

    start_match(app.world_mut());
    assert_eq!(app.score(), Score::default());
    assert_eq!(*app.world().resource::<MatchStats>(), MatchStats::default());
    assert_eq!(app.world().entity_count(), before);
    app.run_until(ticks(2.0), |app| app.velocity(mine) != Vec2::ZERO);
}

#[test]
fn the_same_rally_mirrored_gives_the_mirrored_result() {
    let [there, mirrored] = [1.0, -1.0].map(|x| {
        let mut app = court();
        app.spawn(ball(vec2(100.0 * x, 0.0), vec2(500.0 * x, 0.25)));
        let mut point = None;
        let ticks = app.run_until(ticks(60.0), |app| {
            point = app.take_points().pop();
            point.is_some()
        });
        let point = point.unwrap();
        (
            ticks,
            point.position * vec2(x, 1.0),
            point.goal.scorer.outward().x * x,
            app.take_impacts().len(),
        )
    });
    assert_eq!(there, mirrored);
    assert!(there.3 >= 2, "the rally should have had some returns");
}

#[test]
fn the_stats_count_ticks_returns_and_speed() {
    let mut app = court();
    // 357.5 px at 357.5 px/s, then 715 px at 5% more, which takes 1.9 s.
    app.spawn(ball(Vec2::ZERO, vec2(357.5, 0.0)));
    app.run_ticks(360);
    let stats = *app.world().resource::<MatchStats>();
    assert_eq!((stats.ticks, stats.returns, stats.longest_rally), (360, 2, 2));
    assert!((stats.top_speed - 357.5 * 1.05 * 1.05).abs() < 0.01);
}

#[test]
fn a_handicap_changes_one_paddles_length() {
    let mut app = game(Rules { handicaps: [1.5, 1.0, 1.0, 1.0], ..default() });
    let lengths = [Side::Left, Side::Right].map(|side| {
        let paddle = app.paddle(side);
        app.get::<Collider>(paddle).size.y
    });
    assert_eq!(lengths, [150.0, 100.0]);
}
