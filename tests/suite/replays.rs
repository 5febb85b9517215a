//! Recording a match and playing it back.

use std::assert_matches;

use bevy::prelude::*;
use pong::{
    prelude::*,
    replay::{Playback, Recorder, Replay, ReplayError, ReplayPlugin},
    stages::{LADDER, SURVIVAL},
    testing::*,
};
use serde::{Deserialize, Serialize};

use crate::support::*;

/// Written by the first game that had replays, with the scores that it gave. They are never remade.
const FIXTURES: [(&str, [u32; 2]); 7] = [
    ("modern", [3, 1]),
    ("classic", [0, 2]),
    ("1972", [2, 0]),
    ("twists", [9, 7]),
    ("dig", [5, 0]),
    ("props", [1, 3]),
    ("survival", [0, 1]),
];

fn recording() -> App {
    let mut app = replay_app();
    app.init_resource::<Recorder>();
    app
}

/// As it comes back from its file.
fn recorded(app: &mut App) -> Replay {
    let replay = Recorder::replay(app.start()).unwrap();
    let read = Replay::read(&replay.to_bytes()[..]).unwrap();
    assert!(read == replay);
    read
}

fn play_back(app: &mut App, replay: &Replay) -> Playback {
    Playback::start(app.start(), replay.clone()).unwrap();
    Playback::run_to(app.start(), u32::MAX).unwrap();
    app.take_impacts();
    app.resource::<Playback>().clone()
}

fn matches_replay_exactly(count: u64) {
    let (mut player, mut viewer) = (recording(), replay_app());
    let levels = [Level::Easy, Level::Expert, Level::Normal, Level::Hard];
    let stages = [&LADDER[..], &[SURVIVAL]].concat();
    for seed in 0..count {
        let index = seed as usize;
        let mut plan = match index % 2 {
            0 => MatchPlan {
                rules: Rules { points: 3.try_into().ok(), ..RULE_SETS[index % 3].into() },
                twists: Twists(
                    (0..4)
                        .filter(|bit| (index * 7 / 2 + 15) >> bit & 1 == 1)
                        .map(|bit| TWISTS[bit])
                        .collect(),
                ),
                players: Players::against(levels[index / 7 % 4]),
                ..default()
            },
            _ => stages[index % stages.len()].plan(),
        };
        plan.players.replace_people(levels[index / 2 % 4]);
        plan.prepare(player.world_mut());
        let score = play(&mut player, seed);

        let replay = recorded(&mut player);
        assert_eq!(play_back(&mut viewer, &replay).first_difference(), None, "match {seed}");
        assert_eq!([viewer.score(), replay.summary().score], [score; 2]);
        assert_eq!(replay.points().len() as u32, score[Side::Left] + score[Side::Right]);
        assert_eq!(*viewer.resource::<MatchStats>(), *player.resource());
    }
}

#[test]
fn over_all_rules_twists_and_stages_10_matches_replay_exactly() {
    matches_replay_exactly(10);
}

#[test]
#[ignore = "long; run in release"]
fn over_all_rules_twists_and_stages_1_000_matches_replay_exactly() {
    matches_replay_exactly(1_000);
}

/// Each score that is shown, from the first point on, and whether playback was exact.
fn scores_shown(app: &mut App, replay: &Replay) -> (Vec<Score>, bool) {
    Playback::start(app.start(), replay.clone()).unwrap();
    let mut scores = vec![app.score()];
    for tick in replay.ticks() {
        Playback::run_to(app.start(), tick).unwrap();
        scores.push(app.score());
    }
    scores.dedup();
    (scores.split_off(1), app.resource::<Playback>().first_difference().is_none())
}

fn assert_shows_each_fixtures_points(change: fn(&mut App)) -> Vec<bool> {
    let each = FIXTURES.into_iter().map(|(name, [left, right])| {
        let (replay, mut app, mut score) =
            (Replay::open(fixture(name)).unwrap(), replay_app(), Score::default());
        change(&mut app);
        let expected: Vec<_> = replay
            .points()
            .iter()
            .map(|point| {
                score[point.scorer] += 1;
                score
            })
            .collect();
        let (shown, is_exact) = scores_shown(&mut app, &replay);
        assert_eq!(shown, expected, "{name}");
        assert_eq!([score[Side::Left], score[Side::Right]], [left, right], "{name}");
        is_exact
    });
    each.collect()
}

/// They need not stay exact, so this does not ask for that.
#[test]
fn the_replays_of_earlier_releases_open_and_show_their_points() {
    assert_shows_each_fixtures_points(|_| {});
}

#[test]
fn the_stage_in_a_replay_of_version_1_starts_with_every_prop_that_was_recorded() {
    for name in ["dig", "props"] {
        let (replay, mut app) = (Replay::open(fixture(name)).unwrap(), replay_app());
        replay.summary().plan.clone().start(app.start());
        let from_the_plan = Playback::moment(app.start());
        Playback::start(app.start(), replay).unwrap();
        assert!(!app.entities_with::<pong::props::Block>().is_empty());
        assert_eq!(from_the_plan.differences(&Playback::moment(app.start())), [""; 0], "{name}");
    }
}

#[test]
fn a_stock_replay_is_exact_in_an_app_of_your_own_and_leaves_its_world_as_it_was() {
    #[derive(Component)]
    struct Unsaved;

    let mut app = replay_app();
    app.insert_resource(Gravity(Vec2::Y));
    let own = app.spawn((ball(vec2(0.0, 150.0), vec2(220.0, -90.0)), Unsaved));
    for name in ["modern", "dig"] {
        let replay = Replay::open(fixture(name)).unwrap();
        assert_eq!(play_back(&mut app, &replay).first_difference(), None);
        assert_eq!(app.entities_with::<Ball>().len(), 1);
    }

    MatchPlan { rules: Rules::classic(), ..default() }.start(app.start());
    assert_eq!((app.entities_with::<Unsaved>(), app.entities_with::<Ball>().len()), (vec![own], 2));
    assert_eq!((app.position(own), app.resource::<Gravity>().0), (vec2(0.0, 150.0), Vec2::Y));
    assert_eq!(*app.resource::<Rules>(), Rules::classic());
    app.run_ticks(1);
    assert!(app.position(own).x > 0.0);
}

#[test]
fn a_replay_of_version_1_in_which_no_force_acts_is_still_exact_and_can_be_saved_again() {
    for name in ["modern", "classic", "1972", "dig"] {
        let replay = Replay::open(fixture(name)).unwrap();
        assert_eq!(play_back(&mut replay_app(), &replay).first_difference(), None, "{name}");
        assert!(Replay::read(&replay.to_bytes()[..]).unwrap() == replay);
    }
}

#[test]
fn with_the_ball_nudged_on_every_tick_they_still_show_the_same_points() {
    fn nudge(mut balls: Query<&mut Position, (With<Ball>, Without<Serving>)>) {
        balls.iter_mut().for_each(|mut position| position.0 += 0.001);
    }
    let exact = assert_shows_each_fixtures_points(|app| {
        app.add_systems(FixedUpdate, nudge.in_set(PhysicsSystems::Forces));
    });
    assert!(!exact.contains(&true));
}

#[test]
fn with_other_computer_players_they_still_show_the_same_points() {
    assert_shows_each_fixtures_points(|app| {
        app.add_match_setup(|mut commands: Commands, paddles: Query<(Entity, &Paddle)>| {
            for (entity, paddle) in &paddles {
                commands.entity(entity).insert(Computer::new(Level::Easy, Seed(99), paddle.side));
            }
        });
    });
}

#[test]
fn the_first_snapshot_that_differs_is_named_with_what_differs() {
    let mut app = recording();
    app.insert_resource(Rules { paddles: vec![], goals: vec![], ..default() }).run_ticks(250);
    let ball = app.ball();
    app.insert(ball, Mass(2.0));
    app.run_ticks(250);
    let difference =
        play_back(&mut replay_app(), &recorded(&mut app)).first_difference().cloned().unwrap();
    assert_eq!((difference.tick, difference.parts), (360, vec!["mass".to_string()]));
}

#[test]
fn a_persons_keys_are_recorded_and_any_seek_gives_the_state_that_there_was() {
    let mut app = recording();
    app.insert_resource(Players::against(Level::Hard)).insert_resource(Twists(TWISTS.into()));
    let mut moments = Vec::new();
    for turn in 0..60 {
        let key = [KeyCode::KeyW, KeyCode::KeyS][turn % 2];
        app.hold_key(key);
        app.run_ticks(37);
        app.release_key(key);
        moments.push((app.resource::<TickCount>().0 as u32, Playback::moment(app.start())));
    }
    let mut viewer = replay_app();
    assert_eq!(play_back(&mut viewer, &recorded(&mut app)).first_difference(), None);
    for (tick, moment) in (0..60).map(|turn| &moments[turn * 37 % 60]) {
        Playback::seek(viewer.start(), *tick).unwrap();
        assert_eq!(Playback::moment(viewer.start()).differences(moment), [""; 0], "tick {tick}");
    }
}

#[test]
fn seeking_keeps_each_paddle_and_its_player_whatever_powers_it_has() {
    let mut app = replay_app();
    Playback::start(app.start(), Replay::open(fixture("twists")).unwrap()).unwrap();
    let (computers, mut was_resized) = (app.entities_with::<Computer>(), false);
    for tick in (0..8000).step_by(250) {
        Playback::seek(app.start(), tick).unwrap();
        assert_eq!(app.entities_with::<Computer>(), computers, "tick {tick}");
        was_resized |= computers.iter().any(|&paddle| app.get::<Collider>(paddle).size.y != 100.0);
        Playback::seek(app.start(), 0).unwrap();
    }
    assert!(was_resized);
}

#[test]
fn frames_stop_at_the_end_of_a_replay_and_a_new_match_ends_it() {
    let mut app = recording();
    app.run_ticks(50);
    let replay = recorded(&mut app);
    Playback::start(app.start(), replay).unwrap();
    app.run_ticks(80);
    assert_eq!(app.resource::<TickCount>().0, 50);
    start_match(app.start());
    app.run_ticks(80);
    assert_eq!(recorded(&mut app).ticks(), 0..=80);
}

#[test]
fn what_a_restore_undoes_is_not_in_the_recording() {
    let mut app = recording();
    app.insert_resource(Players::against(Level::Hard));
    let paddle = app.paddle(Side::Left);
    for _ in 0..8 {
        app.run_ticks(170);
        let before = app.snapshot();
        app.insert(paddle, Steering(1.0));
        app.run_ticks(400);
        app.restore(&before);
    }
    app.run_ticks(10);
    let (replay, score) = (recorded(&mut app), app.score());
    assert_eq!(
        (replay.ticks(), replay.points().len() as u32),
        (0..=1370, score[Side::Left] + score[Side::Right])
    );
    assert_eq!(play_back(&mut replay_app(), &replay).first_difference(), None);
}

#[test]
fn the_best_rally_runs_from_before_its_first_return_to_its_point() {
    let (replay, mut app) = (Replay::open(fixture("modern")).unwrap(), replay_app());
    play_back(&mut app, &replay);
    let (longest, (from, to)) =
        (app.resource::<MatchStats>().longest_rally, replay.best_rally().unwrap().into_inner());
    let returns = [from, to - 1].map(|tick| {
        Playback::seek(app.start(), tick).unwrap();
        let ball = app.ball();
        app.get::<Rally>(ball).returns
    });
    assert_eq!(returns, [0, longest]);
    assert_eq!(
        replay.points().iter().filter(|point| (from + 1..=to).contains(&point.tick)).count(),
        1
    );
}

#[test]
fn an_app_records_its_own_components_and_one_that_lacks_them_says_which() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Age(u32);

    let own_app = || {
        let mut app = pong_app();
        app.add_plugins(ReplayPlugin)
            .save_component::<Age>("age")
            .insert_resource(Rules { speed_limit: f32::INFINITY, ..default() })
            .add_systems(
                FixedUpdate,
                (|mut all: Query<&mut Age>| all.iter_mut().for_each(|mut it| it.0 += 1))
                    .in_set(TickSystems),
            );
        app
    };
    let mut app = own_app();
    app.init_resource::<Recorder>().spawn(Age(0));
    app.run_ticks(300);
    let replay = recorded(&mut app);

    let mut viewer = own_app();
    assert_eq!(play_back(&mut viewer, &replay).first_difference(), None);
    let aged = viewer.entities_with::<Age>()[0];
    assert_eq!(viewer.get::<Age>(aged).0, 300);

    let error = Playback::start(replay_app().start(), replay).unwrap_err();
    assert_matches!(&error, ReplayError::Missing(name) if name == "age");
}

#[test]
fn from_a_tick_of_the_kits_choosing_a_change_to_the_game_is_not_undone() {
    let point = Replay::open(fixture("modern")).unwrap().points()[0];
    for has_a_wall in [false, true] {
        let mut app = replay_app();
        app.replay_to(fixture("modern"), point.tick - 30);
        if has_a_wall {
            app.spawn(Wall(point.scorer.opposite()));
        }
        app.run_ticks(60);
        assert_eq!(app.score()[point.scorer], u32::from(!has_a_wall));
    }
}
