//! 10,000 boxes collide, exactly, with `PhysicsPlugin` alone. The halves start apart and mix, and
//! the cost of a tick is on screen. Run it with `--release`.
//!
//! Try `Restitution(0.8)` on the boxes, and watch them cool into clumps.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    #[derive(Component)]
    struct Readout;

    fn spawn_readout(mut commands: Commands) {
        let node = Node { padding: UiRect::axes(px(12), px(8)), ..default() };
        commands.spawn((Readout, Text::default(), node));
    }

    fn show_cost(cost: Res<Cost>, mut text: Single<&mut Text, With<Readout>>) {
        let milliseconds = cost.mean.as_secs_f64() * 1000.0;
        text.0 = format!("{} boxes: {milliseconds:.2} ms a tick", COLUMNS * ROWS);
    }

    App::new()
        .add_plugins((DesktopPlugin, PhysicsPlugin, plugin))
        .add_systems(Startup, spawn_readout)
        .add_systems(Update, show_cost)
        .run()
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Arena { size: vec2(COLUMNS as f32, ROWS as f32) * SPACING })
        .insert_resource(Cost { started: Instant::now(), mean: Duration::ZERO })
        .add_systems(Startup, spawn_swarm)
        .add_systems(
            FixedUpdate,
            (start_clock.before(PhysicsSystems::Passes), stop_clock.after(PhysicsSystems::Passes)),
        );
}

const COLUMNS: u32 = 125;
const ROWS: u32 = 80;
const SPACING: f32 = 25.0;

#[derive(Resource)]
struct Cost {
    started: Instant,
    /// Over roughly the last half second.
    mean: Duration,
}

fn spawn_swarm(mut commands: Commands, arena: Res<Arena>) {
    commands.spawn_batch(Side::ALL.map(Wall));
    let mut random = Random::default();
    for index in 0..COLUMNS * ROWS {
        let spot =
            (uvec2(index % COLUMNS, index / COLUMNS).as_vec2() + 0.5) * SPACING - arena.half();
        let heading = Vec2::from_angle(random.between(0.0, std::f32::consts::TAU));
        let color = Color::hsl(if spot.x < 0.0 { 195.0 } else { 30.0 }, 0.9, 0.62);
        commands.spawn((
            Position(spot),
            Velocity(heading * 300.0),
            Collider::new(8.0, 8.0),
            Mass(1.0),
            Sprite { color, ..default() },
        ));
    }
}

fn start_clock(mut cost: ResMut<Cost>) {
    cost.started = Instant::now();
}

fn stop_clock(mut cost: ResMut<Cost>) {
    cost.mean = (cost.mean * 59 + cost.started.elapsed()) / 60;
}
