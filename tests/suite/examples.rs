//! Each example's own code, with no window, showing what it is meant to show.

#[path = "../../examples/bricks.rs"]
mod bricks;
#[path = "../../examples/four_players.rs"]
mod four_players;
#[path = "../../examples/gravity_well.rs"]
mod gravity_well;
#[path = "../../examples/headless.rs"]
mod headless;
#[path = "../../examples/obstacles.rs"]
mod obstacles;
#[path = "../../examples/own_bot.rs"]
mod own_bot;
#[path = "../../examples/pile.rs"]
mod pile;
#[path = "../../examples/pong_wars.rs"]
mod pong_wars;
#[path = "../../examples/portals.rs"]
pub mod portals;
#[path = "../../examples/search_bot.rs"]
mod search_bot;
#[path = "../../examples/second_ball.rs"]
mod second_ball;
#[path = "../../examples/swarm.rs"]
mod swarm;

use std::collections::BTreeSet;

use bevy::prelude::*;
use pong::{lab::Totals, prelude::*, testing::*};

use crate::support::*;

fn with(example: fn(&mut App)) -> App {
    let mut app = pong_app();
    example(&mut app);
    app
}

#[test]
fn the_second_ball_is_complete_and_scores() {
    let mut app = with(second_ball::plugin);
    let second = app.entities_with::<Ball>()[1];
    assert_eq!(app.get::<Sprite>(second).custom_size, Some(Vec2::splat(15.0)));
    app.run_until(ticks(30.0), |app| app.take_points().iter().any(|point| point.ball == second));
    assert!(app.take_impacts().iter().flat_map(Impact::both_ways).any(|hit| hit.entity == second));
}

#[test]
fn obstacles_are_fixed_moving_dead_and_bouncy() {
    let mut app = with(obstacles::plugin);
    app.insert_resource(Players::computers(Level::Hard, Level::Hard));
    let mut met = BTreeSet::new();
    app.run_until(ticks(600.0), |app| {
        assert_sound(app);
        for hit in app.take_impacts().iter().flat_map(Impact::both_ways) {
            let Some(name) = app.world().get::<Name>(hit.other).map(Name::to_string) else {
                continue;
            };
            let e = hit.separating_speed() / hit.closing_speed();
            match name.as_str() {
                "dead" => assert!((e - 0.4).abs() < 1e-3),
                "bouncy" => assert!(e > 1.0),
                kind => {
                    assert_eq!(hit.after[1].length(), if kind == "moving" { 130.0 } else { 0.0 })
                }
            }
            met.insert(name);
        }
        met.len() == 4
    });
}

#[test]
fn a_well_bends_a_ball_towards_it_and_leaves_a_waiting_one_alone() {
    let mut app = with(gravity_well::plugin);
    let (waiting, well) = (app.ball(), app.entities_with::<gravity_well::Well>()[0]);
    let start = app.position(well) - vec2(60.0, 80.0);
    let passing = app.spawn(ball(start, vec2(300.0, 0.0)));
    app.run_ticks(30);
    assert!(app.velocity(passing).y > 50.0);
    assert_eq!(app.position(waiting), Vec2::ZERO);
}

#[test]
fn a_brick_turns_the_ball_and_goes_and_a_rematch_builds_the_wall_again() {
    let mut app = with(bricks::plugin);
    let count = |app: &mut App| app.entities_with::<bricks::Brick>().len();
    let whole = count(&mut app);
    let ball = app.spawn(ball(vec2(-100.0, 150.0), vec2(400.0, 0.0)));
    app.run_ticks(30);
    assert_eq!((count(&mut app), app.velocity(ball).x), (whole - 1, -400.0));
    start_match(app.world_mut());
    assert_eq!(count(&mut app), whole);
}

#[test]
fn all_four_players_return_the_ball_and_score() {
    let mut app = with(four_players::plugin);
    app.insert_resource(Players(
        Side::ALL.map(|side| (side, Player::Computer(Level::Normal))).into(),
    ));
    let mut hitters = BTreeSet::new();
    app.run_until(ticks(600.0), |app| {
        assert_sound(app);
        hitters.extend(
            app.entities_with::<Ball>()
                .into_iter()
                .filter_map(|ball| app.get::<Rally>(ball).last_hitter),
        );
        is_won(app)
    });
    assert_eq!(hitters.len(), 4);
    assert!(Side::ALL.into_iter().all(|side| app.score()[side] > 0));
}

#[test]
fn the_bot_beats_the_normal_computer_and_comes_back_for_the_rematch() {
    let mut app = with(own_bot::plugin);
    for _ in 0..2 {
        app.run_until(ticks(1200.0), is_won);
        assert_eq!(*app.world().resource::<Phase>(), Phase::Won(Side::Left));
        start_match(app.world_mut());
    }
}

fn the_search_bot_beats_expert_in_most(matches: u64) {
    let mut app = with(search_bot::plugin);
    let wins = left_wins(&mut app, matches);
    assert!(wins * 10 >= matches * 9, "it won {wins} of {matches}");
}

#[test]
fn the_search_bot_beats_expert_in_10_matches() {
    the_search_bot_beats_expert_in_most(10);
}

#[test]
#[ignore = "long; run in release"]
fn the_search_bot_beats_expert_in_1_000_matches() {
    the_search_bot_beats_expert_in_most(1_000);
}

#[test]
fn in_pong_wars_both_sides_take_ground_and_neither_wins() {
    let mut app = with(pong_wars::plugin);
    app.run_ticks(ticks(20.0));
    let mut tiles =
        app.world_mut().query_filtered::<(&pong_wars::Team, &Position), Without<Ball>>();
    let count = |(team, side): (pong_wars::Team, f32)| {
        tiles.iter(app.world()).filter(|(own, at)| **own == team && at.x * side > 0.0).count()
    };
    let [day_abroad, night_abroad] =
        [(pong_wars::Team::Day, 1.0), (pong_wars::Team::Night, -1.0)].map(count);
    assert!(
        (5..100).contains(&day_abroad) && (5..100).contains(&night_abroad),
        "{day_abroad} and {night_abroad}"
    );
    assert_eq!(app.world().resource::<InexactTicks>().0, 0);
}

#[test]
fn the_crates_pile_up_and_stop_falling() {
    let mut app = physics_app();
    app.add_plugins(pile::plugin).run_ticks(ticks(20.0));
    let crates = app.entities_with::<Mass>();
    let resting = crates.iter().filter(|&&body| app.velocity(body).y == 0.0).count() as u64;
    assert!(crates.len() as u64 == pile::CRATES && resting >= pile::CRATES - 2, "{resting} rest");
    assert_sound(&mut app);
}

#[test]
fn the_swarm_collides_exactly() {
    let mut app = physics_app();
    app.add_plugins(swarm::plugin);
    assert_eq!(app.entities_with::<Mass>().len(), 10_000);
    app.run_ticks(30);
    assert!(app.take_impacts().len() > 10_000);
    assert!(
        (Totals::in_world(app.world_mut()).energy / (10_000.0 * 300.0 * 300.0 / 2.0) - 1.0).abs()
            < 1e-6
    );
    assert_eq!(app.world().resource::<InexactTicks>().0, 0);
}

#[test]
fn headless_prints_each_point_and_the_winner() {
    let mut lines = Vec::new();
    headless::play(|line| lines.push(line));
    let [.., last_point, verdict] = &lines[..] else { panic!("it printed {lines:?}") };
    let points: usize =
        last_point.split('-').map(|side| side.trim().parse::<usize>().unwrap()).sum();
    assert!(
        points >= 11 && lines.len() == points + 1 && verdict.starts_with("Left wins"),
        "{lines:?}"
    );
}
