//! Bodies that meet with a restitution of 0.

use bevy::prelude::*;
use pong::{physics::NeverJoins, prelude::*, testing::*};

use crate::support::*;

/// Masses of 2 and 3 that have joined and move at (100, 20).
fn joined_pair(mut app: App) -> (App, [Entity; 2]) {
    let a = app.spawn((block(vec2(-21.0, 0.0), vec2(400.0, 50.0)), Mass(2.0), Restitution(0.0)));
    let b = app.spawn(cart(0.0, -100.0, 3.0));
    app.run_ticks(1);
    (app, [a, b])
}

#[test]
fn they_move_as_one_on_both_axes() {
    let (mut app, pair) = joined_pair(physics_app());
    assert_eq!(pair.map(|body| app.velocity(body)), [vec2(100.0, 20.0); 2]);
}

#[test]
fn a_later_hit_meets_their_summed_mass() {
    let (mut app, [a, b]) = joined_pair(physics_app());
    let apart = app.position(b) - app.position(a);
    let third = app.spawn(cart(60.0, -300.0, 5.0));
    app.run_ticks(30);
    assert_eq!([a, b].map(|body| app.velocity(body)), [vec2(-300.0, 20.0); 2]);
    assert_eq!(app.velocity(third), vec2(100.0, 0.0));
    assert_near(app.position(b) - app.position(a), apart, 1e-4);
}

#[test]
fn they_rebound_from_a_wall_together() {
    let (mut app, pair) = joined_pair(closed_arena(100.0, 600.0));
    app.run_ticks(60);
    assert_eq!(pair.map(|body| app.velocity(body)), [vec2(-100.0, 20.0); 2]);
}

#[test]
fn a_force_on_one_moves_both() {
    let (mut app, pair) = joined_pair(physics_app());
    app.insert(pair[0], Velocity(vec2(100.0, 120.0)));
    app.run_ticks(1);
    assert_eq!(pair.map(|body| app.velocity(body)), [vec2(100.0, 60.0); 2]);
}

#[test]
fn a_member_that_is_despawned_takes_its_mass_with_it() {
    let (mut app, [a, b]) = joined_pair(physics_app());
    app.despawn(a);
    app.spawn(cart(60.0, -300.0, 3.0));
    app.run_ticks(30);
    assert_eq!(app.velocity(b).x, -300.0);
}

#[test]
fn a_ball_never_joins() {
    let mut app = court();
    let ball = app.spawn(ball(vec2(-20.0, 0.0), vec2(400.0, 50.0)));
    let putty = app.spawn((cart(0.0, 0.0, 1.0), Restitution(0.0)));
    app.run_ticks(10);
    assert_eq!([app.velocity(ball), app.velocity(putty)], [vec2(200.0, 50.0), vec2(200.0, 0.0)]);
}

#[test]
fn a_group_follows_any_edit_to_its_middle_member() {
    let edits: [fn(&mut App, Entity); 5] = [
        |app, middle| app.despawn(middle),
        |app, middle| app.insert(middle, (Mass(f32::INFINITY), Velocity::default())),
        |app, middle| app.insert(middle, Ghost),
        |app, middle| app.insert(middle, Position(vec2(0.0, 200.0))),
        |app, middle| app.insert(middle, Collider::new(10.0, 10.0)),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let mut app = physics_app();
        let row = [(-21.0, 240.0), (0.0, 0.0), (21.0, -240.0)]
            .map(|(x, speed)| app.spawn((cart(x, speed, 1.0), Restitution(0.0))));
        app.run_ticks(2);
        assert_eq!(joined(&mut app), row);

        edit(&mut app, row[1]);
        app.insert(row[0], Velocity(vec2(0.0, 120.0)));
        app.run_ticks(2);
        assert_eq!(
            [row[0], row[2]].map(|it| app.velocity(it)),
            [vec2(0.0, 120.0), Vec2::ZERO],
            "edit {index}"
        );
        assert_eq!(joined(&mut app), []);
    }
}

#[test]
fn a_member_that_a_response_takes_away_takes_its_mass_out_of_the_same_tick() {
    let mut app = physics_app();
    let pair = [(-21.0, 240.0), (0.0, -240.0)]
        .map(|(x, speed)| app.spawn((cart(x, speed, 1.0), Restitution(0.0))));
    app.run_ticks(1);
    let ghost_it =
        |hit: On<Impact>, mut commands: Commands| _ = commands.entity(hit.entity).insert(Ghost);
    app.start().entity_mut(pair[0]).observe(ghost_it);
    // The first only touches the one member, from above. Then the second meets the other.
    app.spawn((block(vec2(-30.0, 20.0), vec2(0.0, -0.001)), Mass(1e-3), NeverJoins));
    let second = app.spawn((cart(21.0, -480.0, 1.0), NeverJoins));
    app.run_ticks(1);
    assert_eq!(app.velocity(second).x, -240.0);
}
