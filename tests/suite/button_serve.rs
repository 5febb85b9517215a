//! The twist `button-serve`.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

fn waiting(rules: Rules, players: Players) -> App {
    let twists = Twists([Twist::ButtonServe, Twist::Multiball].into());
    staged(MatchPlan { rules, twists, players, ..default() })
}

fn tap(app: &mut App, side: Side) {
    let paddle = app.paddle(side);
    for is_down in [true, false] {
        app.insert(paddle, Action(is_down));
        app.run_ticks(1);
    }
}

#[test]
fn under_any_rules_nothing_is_served_until_either_player_presses() {
    for (rules, side) in RULE_SETS.into_iter().zip([Side::Left, Side::Right, Side::Left]) {
        let mut app = waiting(rules.into(), default());
        app.run_ticks(ticks(8.0));
        let ball = app.ball();
        assert_eq!(app.velocity(ball), Vec2::ZERO);
        tap(&mut app, side);
        assert_ne!(app.velocity(ball), Vec2::ZERO, "{rules:?}");
    }
}

#[test]
fn a_press_just_after_a_point_does_not_serve_the_next_ball() {
    let mut app = waiting(default(), default());
    let ball = app.ball();
    app.run_ticks(130);
    tap(&mut app, Side::Left);
    app.insert(ball, Position(vec2(-500.0, 0.0)));
    app.run_ticks(5);
    tap(&mut app, Side::Left);
    app.run_ticks(300);
    assert_eq!((app.score()[Side::Right], app.velocity(ball)), (1, Vec2::ZERO));
}

#[test]
fn computers_alone_do_not_wait() {
    let mut app = waiting(default(), Players::computers(Level::Easy, Level::Expert));
    assert_eq!(play(&mut app, 0)[Side::Right], 11);
}
