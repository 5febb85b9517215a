//! Entities as people really spawn them, and the mistakes that they make.

use bevy::prelude::*;
use pong::{prelude::*, state::Warnings, testing::*};

use crate::support::*;

#[test]
fn a_bare_paddle_lies_along_its_edge() {
    let mut app = court();
    let bare = app.spawn(Paddle { side: Side::Bottom, speed: 300.0 });
    assert_eq!(app.get::<Collider>(bare).size, vec2(100.0, 15.0));
    assert_eq!(app.position(bare), vec2(0.0, -272.5));

    let placed = app.spawn((Paddle { side: Side::Top, speed: 300.0 }, Position(vec2(5.0, 0.0))));
    assert_eq!((app.get::<Collider>(placed).size.x, app.position(placed).x), (100.0, 5.0));
}

fn doubles(players: Vec<(Side, Player)>) -> (App, [Entity; 2]) {
    let mut app = game(Rules { paddles: vec![Side::Left, Side::Left], balls: 0, ..default() });
    app.insert_resource(Players(players));
    let paddles = app.entities_with::<Paddle>().try_into().unwrap();
    (app, paddles)
}

#[test]
fn two_paddles_on_a_side_each_have_their_own_place_and_controller() {
    let (mut app, paddles) = doubles(vec![
        (Side::Left, Player::Human(vec![Keys::W_S])),
        (Side::Left, Player::Computer(Level::Hard)),
    ]);
    assert_eq!(app.entities_with::<Keyboard>(), paddles[..1]);
    assert_eq!(app.entities_with::<Computer>(), paddles[1..]);
    app.hold_key(KeyCode::KeyS);
    app.run_ticks(15);
    assert_eq!(paddles.map(|paddle| app.position(paddle).y), [-200.0, 150.0]);
}

#[test]
fn two_computers_on_a_side_each_have_their_own_luck() {
    let (mut app, paddles) = doubles(vec![(Side::Left, Player::Computer(Level::Easy))]);
    app.spawn(ball(vec2(300.0, 0.0), vec2(-300.0, 0.0)));
    app.run_ticks(120);
    let [a, b] = paddles.map(|paddle| app.get::<Computer>(paddle).prediction().unwrap());
    assert_ne!(a, b);
}

#[test]
fn match_setups_run_in_the_order_that_they_were_added() {
    let place = |x: f32| {
        move |mut commands: Commands, mut random: ResMut<Random>| {
            commands.spawn((
                Name::new(""),
                Position(vec2(x, random.between(0.0, 1.0))),
                PartOfMatch,
            ));
        }
    };
    let mut app = pong_app();
    for x in 0..8 {
        app.add_match_setup(place(x as f32));
    }
    let mut random = Random::new(Seed(0), 0);
    let expected: Vec<_> = (0..8).map(|x| vec2(x as f32, random.between(0.0, 1.0))).collect();
    for _ in 0..2 {
        let placed = app.entities_with::<Name>().into_iter().map(|entity| app.position(entity));
        assert_eq!(placed.collect::<Vec<_>>(), expected);
        start_match(app.world_mut());
    }
}

#[test]
fn a_clone_of_a_joined_body_is_a_body_of_its_own() {
    let mut app = physics_app();
    let original = app.spawn((cart(-21.0, 240.0, 1.0), Restitution(0.0)));
    app.spawn(cart(0.0, 0.0, 1.0));
    app.run_ticks(1);
    let copy = app.start().entity_mut(original).clone_and_spawn();
    app.insert(copy, (Position(vec2(0.0, 100.0)), Velocity(vec2(0.0, 120.0))));
    app.run_ticks(10);

    assert_eq!([original, copy].map(|it| app.velocity(it)), [vec2(120.0, 0.0), vec2(0.0, 120.0)]);
    assert!(!joined(&mut app).contains(&copy));
    assert_eq!(app.entities_with::<Mass>().last(), Some(&copy));
    let [older, newer] = [original, copy].map(|body| *app.get::<SpawnOrder>(body));
    assert!(older < newer);
}

#[track_caller]
fn assert_warns_once(bundle: impl Bundle + Clone, words: &str) {
    let mut app = court();
    let first = app.spawn(bundle.clone());
    app.spawn(bundle);
    app.run_ticks(5);
    let given = app.resource::<Warnings>().given();
    let [warning] = given[..] else { panic!("expected one warning, but got {given:?}") };
    assert!(warning.starts_with(&first.to_string()) && warning.contains(words), "{warning}");
}

#[test]
fn a_body_that_cannot_work_gets_one_clear_warning() {
    assert_warns_once((Ball, Position(Vec2::NAN)), "NaN");
    assert_warns_once((Ball, Velocity(vec2(f32::NAN, 1.0))), "NaN");
    assert_warns_once(Collider::new(-10.0, 10.0), "negative");
    assert_warns_once((Collider::new(9.0, 9.0), Transform::from_xyz(50.0, 0.0, 0.0)), "Position");
}

#[test]
fn twists_with_no_plugin_get_a_warning_and_a_sound_game_gets_none() {
    for plugin in [false, true] {
        let mut app = pong_app();
        if plugin {
            app.add_plugins(TwistsPlugin);
        }
        app.insert_resource(Twists(TWISTS.into()));
        app.spawn((Collider::new(9.0, 9.0), Transform::from_xyz(0.0, 0.0, -2.0)));
        app.run_ticks(1000);
        let given = app.resource::<Warnings>().given();
        assert_eq!(given.len(), usize::from(!plugin));
        assert!(given.iter().all(|warning| warning.contains("TwistsPlugin")));
    }
}
