//! The same seed and the same steering give the same bits.

use std::time::Duration;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel},
    prelude::*,
    time::TimeUpdateStrategy,
};
use pong::{prelude::*, testing::*};

use crate::support::*;

/// A running FNV-1a hash of the game's state after each tick.
#[derive(Resource, Default)]
struct History(Vec<u64>);

fn record(
    mut history: ResMut<History>,
    score: Res<Score>,
    bodies: Query<(&SpawnOrder, &Position, &Velocity)>,
) {
    let bodies = bodies.iter().sort::<&SpawnOrder>();
    let motion = bodies
        .flat_map(|(_, at, velocity)| [at.x, at.y, velocity.x, velocity.y])
        // Adding zero turns -0.0 into 0.0.
        .map(|number| (number + 0.0).to_bits());
    let bytes = motion.chain(Side::ALL.map(|side| score[side])).flat_map(u32::to_le_bytes);
    let start = history.0.last().copied().unwrap_or(0xcbf2_9ce4_8422_2325);
    history.0.push(
        bytes.fold(start, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
    );
}

/// Each paddle sweeps up and down to a rhythm of its own.
fn script(history: Res<History>, mut paddles: Query<(&Paddle, &mut Steering)>) {
    for (paddle, mut steering) in &mut paddles {
        let beat = history.0.len() / (37 + 16 * paddle.side as usize);
        steering.0 = [1.0, -0.5, 0.0, -1.0, 0.5][beat % 5];
    }
}

fn recorded(seed: u64) -> App {
    let mut app = game(Rules { points: None, balls: 2, ..default() });
    app.insert_resource(Seed(seed)).init_resource::<History>().add_systems(FixedPostUpdate, record);
    app
}

fn scripted(seed: u64) -> App {
    let mut app = recorded(seed);
    app.add_systems(FixedUpdate, script.in_set(PongSystems::Controls));
    app
}

/// The hash after a number of ticks, with frames that take these times in turn.
fn hash_after(mut app: App, ticks: usize, frames_ms: &[u64]) -> u64 {
    let hash = frames_ms.iter().cycle().take(10 * ticks).find_map(|&ms| {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(ms))).update();
        app.world().resource::<History>().0.get(ticks - 1).copied()
    });
    hash.expect("the frames ran too few ticks")
}

// The pinned hashes change only in a commit that changes play on purpose, and says so.

#[test]
fn ten_minutes_of_scripted_play_under_each_rule_set_have_the_pinned_hash() {
    let hashes = RULE_SETS.map(|rules| {
        let mut app = scripted(7);
        app.insert_resource(Rules { points: None, balls: 2, ..rules.into() });
        hash_after(app, 72_000, &[250])
    });
    assert_eq!(hashes, [0x3173_93c4_ff0c_76db, 0x9d0b_40e5_aba1_5299, 0xa1d6_7885_d6a0_0ac2]);
}

#[test]
fn two_minutes_with_each_twist_and_with_three_together_have_the_pinned_hash() {
    let hashes = [0..1, 1..2, 2..3, 0..3, 3..4].map(|twists| {
        // These return the ball often enough to take tokens.
        let mut app = recorded(7);
        app.insert_resource(Players::computers(Level::Hard, Level::Expert));
        app.add_plugins(TwistsPlugin)
            .insert_resource(Twists(TWISTS[twists].iter().copied().collect()));
        hash_after(app, 14_400, &[250])
    });
    assert_eq!(
        hashes,
        [
            0x4a71_c8bd_d499_f2bb,
            0x9a83_3726_377b_dc99,
            0xcbc3_9c57_db52_11c5,
            0x044e_b98b_a5fa_ae3e,
            0xc108_36c3_6c7a_407f
        ]
    );
}

#[test]
fn two_minutes_of_each_computer_player_have_the_pinned_hash() {
    let hashes = [Level::Easy, Level::Normal, Level::Hard, Level::Expert].map(|level| {
        let mut app = recorded(7);
        app.insert_resource(Players::computers(level, level));
        hash_after(app, 14_400, &[250])
    });
    assert_eq!(
        hashes,
        [
            0x0304_786c_db08_71d8,
            0x9846_007b_49a1_581e,
            0xc55d_86ee_be87_b379,
            0xbc11_f95a_0ebb_7ff0
        ]
    );
}

#[test]
fn frame_times_make_no_difference_not_even_one_of_250_ms() {
    let even = hash_after(scripted(1), 3600, &[16]);
    assert_eq!(hash_after(scripted(1), 3600, &[7]), even);
    assert_eq!(hash_after(scripted(1), 3600, &[1, 250, 3, 0, 41]), even);
}

#[test]
fn another_seed_is_another_match() {
    assert_ne!(hash_after(scripted(1), 240, &[16]), hash_after(scripted(2), 240, &[16]));
}

#[test]
fn entity_numbers_and_query_order_make_no_difference() {
    #[derive(Component)]
    struct Tag;

    /// Moves one body to another table, and uses up an entity, as a window's systems do.
    fn shuffle(mut commands: Commands, bodies: Query<(Entity, Has<Tag>), With<Collider>>) {
        commands.spawn_empty();
        if let Some((body, tagged)) = bodies.iter().next() {
            commands.entity(body).remove::<Tag>().insert_if(Tag, || !tagged);
        }
    }

    let [plain, shuffled] = [false, true].map(|shuffled| {
        let mut app = scripted(3);
        app.add_plugins(TwistsPlugin)
            .insert_resource(Twists(TWISTS.into()))
            .insert_resource(Rules { balls: 20, points: None, ..Rules::classic() });
        if shuffled {
            app.add_systems(Update, shuffle);
        }
        hash_after(app, 3600, &[16])
    });
    assert_eq!(plain, shuffled);
}

#[test]
fn no_two_systems_are_in_an_ambiguous_order() {
    let mut app = pong_app();
    app.add_plugins((TwistsPlugin, StagesPlugin, pong::replay::ReplayPlugin));
    for label in [FixedUpdate.intern(), Pass.intern()] {
        app.world_mut().schedule_scope(label, |world, schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
            if let Err(error) = schedule.initialize(world) {
                panic!("{}", error.to_string(schedule.graph(), world));
            }
        });
    }
}
