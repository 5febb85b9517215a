//! Answering an impact or a point, as a system or as an observer.

use bevy::prelude::*;
use pong::{prelude::*, testing::*};

use crate::support::*;

#[test]
fn a_response_adds_to_the_paddles_return_whatever_other_plugins_there_are() {
    fn smash(mut impacts: MessageReader<Impact>, mut balls: Query<&mut Velocity, With<Ball>>) {
        for hit in impacts.read().flat_map(Impact::both_ways) {
            if let Ok(mut velocity) = balls.get_mut(hit.entity) {
                velocity.0 += hit.normal * 200.0;
            }
        }
    }
    let response: fn(&mut App) =
        |app| _ = app.add_systems(Pass, smash.in_set(PassSystems::Responses));
    let game: fn(&mut App) = |app| _ = app.add_plugins(PongPlugin);
    let twists: fn(&mut App) = |app| _ = app.add_plugins(TwistsPlugin);
    for plugins in [&[game, response][..], &[response, game], &[game, twists, response]] {
        let mut app = App::new();
        app.add_plugins(MinimalPlugins);
        plugins.iter().for_each(|add| add(&mut app));
        let ball = app.spawn(ball(vec2(350.0, 0.0), vec2(400.0, 0.0)));
        app.run_ticks(5);
        assert_near(app.velocity(ball), vec2(-620.0, 0.0), 1e-3);
    }
}

/// A ball that meets a block half way through its first tick, and is then given a component.
fn after_a_response_inserts(component: impl Bundle + Clone) -> (Vec2, usize) {
    let mut app = court();
    let ball = app.spawn(ball(vec2(-67.5, 100.0), vec2(12_000.0, 0.0)));
    app.spawn(block(vec2(0.0, 100.0), Vec2::ZERO));
    let insert = move |mut commands: Commands| _ = commands.entity(ball).insert(component.clone());
    app.add_systems(Pass, insert.in_set(PassSystems::Responses)).run_ticks(1);
    (app.position(ball), app.take_impacts().len())
}

#[test]
fn a_body_that_a_response_makes_a_ghost_goes_on_as_it_rebounded() {
    assert_eq!(after_a_response_inserts(Ghost), (vec2(-67.5, 100.0), 1));
}

#[test]
fn a_ball_that_a_response_takes_out_of_play_waits_at_the_centre() {
    let serving = Serving::to_anyone(&default());
    assert_eq!(after_a_response_inserts(serving), (Vec2::ZERO, 1));
}

#[test]
fn so_does_a_ball_that_the_impact_does_not_name() {
    let mut app = court();
    let other = app.spawn(ball(vec2(100.0, 100.0), vec2(600.0, 0.0)));
    app.spawn(ball(vec2(0.0, 292.0), vec2(0.0, 600.0)));
    let take = move |mut commands: Commands, rules: Res<Rules>| {
        commands.entity(other).insert(Serving::to_anyone(&rules));
    };
    app.add_systems(Pass, take.in_set(PassSystems::Responses)).run_ticks(1);
    assert_eq!(app.position(other), Vec2::ZERO);
}

#[derive(Resource, Default)]
struct Seen(Vec<(Entity, Vec2)>);

#[test]
fn each_body_observes_an_impact_from_its_own_side_even_if_the_other_despawns_it() {
    let mut app = physics_app();
    app.init_resource::<Seen>();
    let pair = [app.spawn(cart(-21.0, 240.0, 1.0)), app.spawn(cart(0.0, 0.0, 1.0))];
    let bystander = app.spawn(cart(200.0, 0.0, 1.0));
    for body in [pair[0], pair[1], bystander] {
        let observer = |hit: On<Impact>, mut commands: Commands, mut seen: ResMut<Seen>| {
            seen.0.push((hit.entity, hit.normal));
            commands.entity(hit.other).despawn();
        };
        app.start().entity_mut(body).observe(observer);
    }
    app.run_ticks(2);
    assert_eq!(app.resource::<Seen>().0, [(pair[0], Vec2::NEG_X), (pair[1], Vec2::X)]);
    assert_eq!(app.entities_with::<Mass>(), [bystander]);
}

#[test]
fn an_observer_adds_to_the_paddles_return_within_the_tick() {
    let mut app = court();
    let ball = app.spawn(ball(vec2(357.5, 0.0), vec2(400.0, 0.0)));
    app.start().entity_mut(ball).observe(|hit: On<Impact>, mut balls: Query<&mut Velocity>| {
        balls.get_mut(hit.entity).unwrap().x -= 180.0;
    });
    app.run_ticks(1);
    assert_near(app.position(ball).x, 357.5 - 600.0 / 120.0, 1e-3);
}

#[test]
fn a_point_is_observed_on_its_ball() {
    let mut app = court();
    app.init_resource::<Seen>();
    let [watched, other] = [500.0, -500.0].map(|x| app.spawn(ball(vec2(x, 0.0), Vec2::ZERO)));
    let observer = |point: On<Scored>, mut commands: Commands, mut seen: ResMut<Seen>| {
        seen.0.push((point.ball, point.position));
        commands.entity(point.ball).despawn();
    };
    app.start().entity_mut(watched).observe(observer);
    app.run_ticks(1);
    assert_eq!(app.resource::<Seen>().0, [(watched, vec2(500.0, 0.0))]);
    assert_eq!(app.entities_with::<Ball>(), [other]);
}
