//! One resource turns gravity on. Crates drop into the arena, bounce, and come to rest on each other.
//!
//! Try `Restitution(0.0)`, and see them stick together, or give the shelf a `Velocity`.

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PhysicsPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Gravity(vec2(0.0, -1000.0)))
        .init_resource::<Random>()
        .add_systems(Startup, spawn_bin)
        .add_systems(FixedUpdate, drop_a_crate.in_set(PhysicsSystems::Forces));
}

pub const CRATES: u64 = 120;
const TICKS_BETWEEN: u64 = 10;

fn spawn_bin(mut commands: Commands) {
    commands.spawn_batch([Side::Left, Side::Right, Side::Bottom].map(Wall));
    // With no `Mass`, it neither falls nor gives way.
    commands.spawn((Collider::new(240.0, 16.0), Sprite::default()));
}

fn drop_a_crate(mut commands: Commands, now: Res<TickCount>, mut random: ResMut<Random>) {
    if !now.0.is_multiple_of(TICKS_BETWEEN) || now.0 > CRATES * TICKS_BETWEEN {
        return;
    }
    let size = vec2(random.between(20.0, 50.0), random.between(20.0, 50.0));
    commands.spawn((
        Collider { size },
        Mass(size.element_product()),
        Restitution(0.5),
        Position(vec2(random.between(-300.0, 300.0), 330.0)),
        Velocity(vec2(random.between(-80.0, 80.0), 0.0)),
        Sprite { color: Color::hsl(random.between(15.0, 55.0), 0.75, 0.6), ..default() },
    ));
}
