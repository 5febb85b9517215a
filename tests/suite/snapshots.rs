//! A restored match goes on bit for bit.

use bevy::prelude::*;
use pong::{
    lab::{BUILT_IN, LabPlugin, Readings, spawn_scene},
    prelude::*,
    scene::SceneFile,
    state::{RestoreError, unsaved},
    testing::*,
    twists::{Effect, ExtraBall, Pickup},
};
use serde::{Deserialize, Serialize};

use crate::support::*;

fn with_every_twist(rules: RuleSet, seed: u64) -> App {
    let mut app = game(Rules { points: 5.try_into().ok(), ..rules.into() });
    app.add_plugins(TwistsPlugin)
        .insert_resource(Twists(TWISTS.into()))
        .insert_resource(Players::computers(Level::Hard, Level::Expert))
        .insert_resource(Seed(seed));
    app
}

/// Plays a match in one app without ever restoring it. In a second, each tick is followed by some
/// that are then undone, in which a paddle goes astray. Returns how many entities came and went.
fn rolled_back_on_every_tick(make: impl Fn() -> App, most_ticks: u32) -> usize {
    let (mut straight, mut rolled) = (make(), make());
    let mut seen = std::collections::BTreeSet::new();
    for tick in 0..most_ticks {
        let before = rolled.snapshot();
        for paddle in rolled.entities_with::<Paddle>().into_iter().take(1) {
            rolled.remove::<Computer>(paddle);
            rolled.insert(paddle, Steering(-1.0));
        }
        (0..if tick % 100 == 0 { 300 } else { 2 }).for_each(|_| step(rolled.start()));
        rolled.restore(&before);

        step(straight.start());
        step(rolled.start());
        assert_same(&rolled.snapshot(), &straight.snapshot(), tick);
        seen.extend(straight.entities_with::<SpawnOrder>());
        if straight.world().get_resource().is_some_and(|&phase: &Phase| phase != Phase::Playing) {
            break;
        }
    }
    assert!(straight.world().get_resource() != Some(&Phase::Playing), "the match did not end");
    seen.len()
}

#[track_caller]
fn assert_same(a: &Snapshot, b: &Snapshot, tick: u32) {
    assert!(a == b, "at tick {tick} they differ in {:?}", a.differences(b));
}

#[test]
fn whole_matches_with_every_twist_survive_a_rollback_on_every_tick() {
    for (seed, rules) in (0..).zip(RULE_SETS) {
        let entities = rolled_back_on_every_tick(|| with_every_twist(rules, seed), 40_000);
        assert!(entities > 15, "only {entities} entities, so the twists did little");
    }
}

/// Sticky, lossy and bouncy boxes, a crusher and a sensor, in a closed arena.
fn sticky_crowd() -> App {
    let mut app = closed_arena(300.0, 200.0);
    let mut random = Random::default();
    for place in 0..20 {
        let position = vec2((place % 5) as f32, (place / 5) as f32) * 41.3 - 70.0;
        let velocity = vec2(random.between(-300.0, 300.0), random.between(-300.0, 300.0));
        let restitution = Restitution([0.0, 1.0, 0.7, 1.0][place % 4]);
        app.spawn((block(position, velocity), Mass(random.between(1.0, 5.0)), restitution));
    }
    app.spawn(block(vec2(-130.0, 0.0), vec2(0.0, 50.0)));
    app.spawn((Sensor, Collider::new(60.0, 60.0)));
    app
}

#[test]
fn joined_bodies_and_sensors_survive_a_rollback_on_every_tick() {
    rolled_back_on_every_tick(sticky_crowd, 100);
    let mut app = sticky_crowd();
    app.run_ticks(100);
    assert!(joined(&mut app).len() > 5 && !app.take_entries().is_empty());
}

/// As another process would get it.
fn sent(snapshot: &Snapshot) -> Snapshot {
    serde_json::from_str(&serde_json::to_string(snapshot).unwrap()).unwrap()
}

#[test]
fn a_match_goes_on_in_a_fresh_app_from_any_tick() {
    let mut app = with_every_twist(RuleSet::Arcade, 4);
    let mut had = [false; 3];
    for round in 0..40 {
        // Other rules, other players, another seed, and other numbers for its entities.
        let mut fresh = pong_app();
        fresh.add_plugins(TwistsPlugin).world_mut().spawn_batch((0..round).map(|_| Name::new("")));
        fresh.restore(&sent(&app.snapshot()));
        had[0] |= !fresh.entities_with::<ExtraBall>().is_empty();
        had[1] |= !fresh.entities_with::<Pickup>().is_empty();
        had[2] |= !fresh.entities_with::<Effect>().is_empty();

        app.run_ticks(157);
        fresh.run_ticks(157);
        assert_same(&fresh.snapshot(), &app.snapshot(), round * 157);
        assert_eq!(fresh.snapshot().hash(), app.snapshot().hash());
    }
    assert_eq!(had, [true; 3]);
}

#[test]
fn joined_bodies_go_on_in_a_fresh_app() {
    let mut app = sticky_crowd();
    app.run_ticks(60);
    let mut fresh = physics_app();
    fresh.spawn(cart(0.0, 0.0, 1.0));
    fresh.restore(&sent(&app.snapshot()));

    assert!(joined(&mut fresh).len() > 5);
    app.take_entries();
    app.run_ticks(60);
    fresh.run_ticks(60);
    assert_same(&fresh.snapshot(), &app.snapshot(), 120);
    assert_eq!(fresh.take_entries().len(), app.take_entries().len());
}

#[test]
fn the_lab_rewinds_with_its_readings() {
    let mut app = physics_app();
    app.add_plugins(LabPlugin);
    spawn_scene(app.start(), &SceneFile::open("pi".as_ref(), &BUILT_IN).unwrap().scene);
    let start = app.snapshot();
    for _ in 0..2 {
        app.run_ticks(ticks(15.0));
        assert_eq!(app.resource::<Readings>().impacts, 314);
        app.restore(&start);
    }
}

/// Once a whole match has been played, the world knows of every type that any system uses.
fn unsaved_after_a_match(mut app: App) -> Vec<String> {
    app.add_plugins(LabPlugin).run_until(40_000, is_won);
    unsaved(app.world())
}

#[test]
fn every_component_and_resource_is_saved_or_says_that_it_is_not_state() {
    assert_eq!(unsaved_after_a_match(with_every_twist(RuleSet::Modern, 0)), [""; 0]);
    assert_eq!(unsaved_after_a_match(pong_app()), [""; 0]);
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Spin(f32);

#[test]
fn a_component_that_is_added_and_not_registered_is_found() {
    let mut app = with_every_twist(RuleSet::Modern, 0);
    app.add_systems(Pass, |_: Query<&mut Spin>| {});
    assert_eq!(unsaved_after_a_match(app), ["Spin"]);
}

#[test]
fn your_own_component_and_resource_join_with_a_line_each() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Follows(#[entities] Entity);
    #[derive(Resource, Clone, Serialize, Deserialize)]
    struct Lives(u8);

    let make = || {
        let mut app = court();
        app.save_component::<Follows>("follows").save_resource::<Lives>("lives");
        app
    };
    let mut app = make();
    let leader = app.spawn(cart(7.0, 0.0, 1.0));
    app.spawn(Follows(leader));
    let saved = app.insert_resource(Lives(3)).snapshot();

    let mut fresh = make();
    (0..3).for_each(|_| _ = fresh.spawn(Name::new("takes up an entity")));
    fresh.restore(&saved);
    let follower = fresh.entities_with::<Follows>()[0];
    let leader = fresh.get::<Follows>(follower).0;
    assert_eq!((fresh.position(leader).x, fresh.resource::<Lives>().0), (7.0, 3));
}

#[test]
fn what_still_exists_keeps_its_entity_and_its_looks_and_the_rest_comes_and_goes() {
    let mut app = pong_app();
    let (first, gone) = (app.ball(), app.spawn(block(vec2(0.0, 99.0), Vec2::ZERO)));
    let caption = app.spawn((Name::new("caption"), PartOfMatch));
    let before = app.snapshot();

    app.insert(first, Name::new("mine"));
    app.despawn(gone);
    let new = app.spawn(ball(vec2(0.0, 200.0), Vec2::ZERO));
    app.run_ticks(200);
    app.restore(&before);

    assert_eq!(app.entities_with::<Serving>(), [first]);
    assert_eq!(app.entities_with::<Name>(), [caption, first]);
    assert!(app.world().get_entity(new).is_err());
    let back = *app.entities_with::<Collider>().last().unwrap();
    assert_eq!(app.position(back), vec2(0.0, 99.0));

    app.restore(&before);
    assert_eq!(app.entities_with::<Collider>().last(), Some(&back));
}

#[test]
fn a_number_that_went_to_something_else_in_another_future_is_another_entity() {
    let mut app = court();
    let before = app.snapshot();
    app.spawn(block(Vec2::ZERO, Vec2::ZERO));
    let with_a_block = app.snapshot();
    for mut app in [app, court()] {
        app.restore(&before);
        app.spawn((block(Vec2::ZERO, Vec2::ZERO), Name::new("another block")));
        app.restore(&with_a_block);
        assert_eq!((app.entities_with::<Name>(), app.snapshot()), (vec![], with_a_block.clone()));
    }
}

#[test]
fn an_observer_of_your_component_finds_the_body_and_what_you_saved_before_it() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Brick;

    let name_it =
        |added: On<Add<Brick>>, mut commands: Commands, all: Query<(&Position, &Spin)>| {
            let (position, spin) = all.get(added.entity).unwrap();
            commands.entity(added.entity).insert(Name::new(format!("{} {}", position.x, spin.0)));
        };
    let mut app = court();
    app.save_component::<Spin>("spin").save_component::<Brick>("brick").add_observer(name_it);
    let brick = app.spawn((Brick, Spin(2.0), cart(7.0, 0.0, 1.0)));
    let before = app.snapshot();
    app.despawn(brick);
    app.restore(&before);
    let brick = app.entities_with::<Brick>()[0];
    assert_eq!(app.get::<Name>(brick).as_str(), "7 2");
}

#[test]
fn a_field_that_names_an_entity_which_is_not_saved_still_does() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Labelled(#[entities] Entity);

    let mut app = court();
    app.save_component::<Labelled>("labelled");
    let [first, second] = ["first", "second"].map(|name| app.spawn(Name::new(name)));
    let owner = app.spawn(Labelled(first));
    let before = app.snapshot();
    app.insert(owner, Labelled(second));
    app.restore(&before);
    assert_eq!(app.get::<Labelled>(owner).0, first);
}

#[test]
fn observers_that_answer_a_restore_leave_no_trace() {
    let mut app = court();
    app.save_component::<Spin>("spin").add_observer(
        |_: On<Remove<Spin>>, mut commands: Commands| {
            commands.spawn(ball(Vec2::ZERO, Vec2::ZERO));
            commands.insert_resource(Phase::Won(Side::Top));
        },
    );
    let before = app.snapshot();
    app.spawn(Spin(1.0));
    app.restore(&before);
    assert_same(&app.snapshot(), &before, 0);
}

#[test]
fn a_match_from_before_a_rematch_comes_back_and_can_be_steered() {
    let mut app = pong_app();
    let own = app.spawn(block(vec2(0.0, 200.0), Vec2::ZERO));
    let before = app.snapshot();
    app.insert_resource(Players::computers(Level::Easy, Level::Easy));
    start_match(app.world_mut());
    app.restore(&before);
    assert_eq!((app.snapshot(), app.position(own).y), (before, 200.0));

    app.hold_key(KeyCode::KeyW);
    app.run_ticks(30);
    let paddle = app.paddle(Side::Left);
    assert_near(app.position(paddle).y, 100.0, 1e-3);
}

#[test]
fn a_key_that_has_been_let_go_since_the_snapshot_does_not_stick() {
    let mut app = court();
    app.hold_key(KeyCode::KeyW);
    app.run_ticks(3);
    let held = app.snapshot();
    app.release_key(KeyCode::KeyW);
    app.run_ticks(3);
    for mut app in [app, court()] {
        app.restore(&held);
        app.run_ticks(30);
        let paddle = app.paddle(Side::Left);
        assert_near(app.position(paddle).y, 10.0, 1e-3);
    }
}

#[test]
fn a_restore_in_the_middle_of_a_tick_abandons_that_tick() {
    let mut app = closed_arena(800.0, 600.0);
    app.spawn(cart(389.0, 240.0, 1.0));
    let before = app.snapshot();
    app.run_ticks(1);
    let after = app.snapshot();
    app.restore(&before);
    app.run_system(find_contacts);
    app.restore(&before);
    app.run_ticks(1);
    assert_same(&app.snapshot(), &after, 1);
}

#[test]
fn a_rematch_has_the_state_of_a_first_match() {
    let mut app = with_every_twist(RuleSet::Modern, 1);
    let first = app.snapshot();
    app.run_ticks(3000);
    assert_ne!(app.snapshot().hash(), first.hash());
    start_match(app.world_mut());
    assert_same(&app.snapshot(), &first, 0);
}

#[test]
fn a_snapshot_that_the_app_cannot_hold_is_refused_and_changes_nothing() {
    let mut app = pong_app();
    let before = app.snapshot();
    let twisted = with_every_twist(RuleSet::Modern, 0).snapshot();
    assert_eq!(twisted.restore(app.start()), Err(RestoreError::Unknown("bumper".into())));

    let later = serde_json::to_value(game(Rules::classic()).snapshot()).unwrap();
    let place = later["parts"].as_array().unwrap().iter().position(|it| it["name"] == "velocity");
    for (field, value) in [("bytes", vec![1]), ("rows", vec![4, 5, 99]), ("rows", vec![5, 4, 6])] {
        let mut damaged = later.clone();
        damaged["parts"][place.unwrap()][field] = value.into();
        let damaged: Snapshot = serde_json::from_value(damaged).unwrap();
        assert_eq!(damaged.restore(app.start()), Err(RestoreError::Damaged("velocity".into())));
    }
    assert_same(&app.snapshot(), &before, 0);
}
