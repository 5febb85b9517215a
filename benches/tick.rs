//! What a whole tick of Pong costs, beside a schedule of five systems that do nothing.

use std::time::Instant;

use bevy::{
    ecs::{message::message_update_system, schedule::SingleThreadedExecutor},
    prelude::*,
};
use pong::{prelude::*, testing::*};

const TICKS: u32 = 20_000;
const ROUNDS: usize = 31;

fn main() {
    let mut empty = Schedule::default();
    empty
        .set_executor(SingleThreadedExecutor::new())
        .add_systems((|| (), || (), || (), || (), || ()).chain());
    let mut nothing = World::new();

    let mut app = pong_app();
    app.insert_resource(Players::computers(Level::Normal, Level::Normal))
        .insert_resource(Rules { points: None, ..default() });
    let world = app.start();

    // Taking turns spreads any change in the machine's speed over both.
    let (mut floor, mut tick) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        floor.push(time(|| empty.run(&mut nothing)));
        tick.push(world.schedule_scope(FixedUpdate, |world, pong| time(|| pong.run(world))));
        world.run_schedule(FixedPostUpdate);
        world.run_system_cached(message_update_system).expect("the messages rotate");
    }
    let (floor, tick) = (median(floor), median(tick));
    println!("five empty systems  {floor:.3} µs");
    println!("a tick of Pong      {tick:.3} µs, {:.1} times that", tick / floor);
}

fn time(mut tick: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..TICKS).for_each(|_| tick());
    start.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
