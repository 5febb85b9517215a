//! What a replay costs: its size, recording it, saving it, opening it and seeking in it.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use pong::{
    prelude::*,
    replay::{Playback, Recorder, Replay, ReplayPlugin},
    stages::LADDER,
    state::TICKS_PER_SECOND,
};

const MINUTES: u32 = 60;
const TICKS: u32 = MINUTES * 60 * TICKS_PER_SECOND;

fn main() {
    let plain = MatchPlan { players: Players::computers(Level::Normal, Level::Hard), ..default() };
    let twists = Twists([Twist::Multiball, Twist::Bumpers, Twist::PowerUps, Twist::Curve].into());
    let mut stage = MatchPlan { twists: twists.clone(), ..LADDER[2].plan() };
    stage.players.replace_people(Level::Hard);

    println!("An hour of each. Times are in ms, and a seek is the worst of 2,000.");
    println!(
        "{:<24} {:>8} {:>9} {:>6} {:>7} {:>6} {:>6}",
        "", "kB/min", "recording", "copy", "encode", "open", "seek"
    );
    measure("plain", plain.clone(), false);
    measure("plain, two jittery sticks", plain.clone(), true);
    measure("every twist", MatchPlan { twists, ..plain }, false);
    measure("Traffic, every twist", stage, false);
}

fn measure(name: &str, mut plan: MatchPlan, is_jittery: bool) {
    plan.rules.points = None;
    let app = |has_replays: bool| {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, PongPlugin, TwistsPlugin, StagesPlugin));
        if has_replays {
            app.add_plugins(ReplayPlugin).init_resource::<Recorder>();
        }
        if is_jittery {
            app.add_systems(FixedUpdate, jitter.in_set(PongSystems::Serve));
        }
        plan.clone().start(run_startup(&mut app));
        app
    };
    // Taking turns spreads any change in the machine's speed over both.
    let (mut apps, mut times) = ([false, true].map(app), [Duration::ZERO; 2]);
    for minute in 1..=MINUTES {
        for (app, time) in apps.iter_mut().zip(&mut times) {
            let end = u64::from(minute * TICKS / MINUTES);
            *time += timed(|| {
                step_while(app.world_mut(), |world| world.resource::<TickCount>().0 < end)
            })
            .1;
        }
    }
    let world = apps[1].world_mut();
    let (replay, copy) = timed(|| Recorder::replay(world).unwrap());
    let (bytes, encode) = timed(|| replay.to_bytes());
    let (replay, open) = timed(|| Replay::read(&bytes[..]).unwrap());

    Playback::start(world, replay).unwrap();
    let mut random = Random::default();
    let seek =
        |_| timed(|| Playback::seek(world, random.between(0.0, TICKS as f32) as u32).unwrap()).1;
    let seek = (0..2000).map(seek).max().unwrap();

    let size = bytes.len() as f32 / 1000.0 / MINUTES as f32;
    let added = 100.0 * ((times[1] + copy + encode).div_duration_f32(times[0]) - 1.0);
    let [copy, encode, open, seek] = [copy, encode, open, seek].map(|it| it.as_secs_f32() * 1000.0);
    println!(
        "{name:<24} {size:>8.1} {added:>+8.0}% {copy:>6.1} {encode:>7.0} {open:>6.0} {seek:>6.2}"
    );
}

/// A person's steering is a byte, which a stick changes in every frame.
fn jitter(now: Res<TickCount>, mut noise: Local<(Random, f32)>, mut paddles: Query<&mut Steering>) {
    if now.0.is_multiple_of(2) {
        noise.1 = noise.0.between(-0.2, 0.2);
    }
    for mut steering in &mut paddles {
        *steering = Steering::from_byte(Steering(0.8 * steering.0 + noise.1).to_byte());
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
