//! Boxes that move and collide. Nothing here has heard of a paddle.
//!
//! A tick is a series of [`Pass`]es, one for each contact, in the order that the contacts
//! happen. A last pass, which finds none, takes every body to the end of the tick.

mod aabb;
mod arena;
mod body;
mod census;
mod collision;
mod contacts;
mod find_contacts;
mod grid;
mod impact;
mod impulse;
mod jam;
mod join;
mod movement;
mod path;
mod wall_bounce;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

pub use self::{
    aabb::{SKIN, overlaps},
    arena::{Arena, Axis, Side, Wall},
    body::{Collider, Ghost, Layers, Mass, Position, Restitution, SpawnOrder, Velocity},
    collision::collision,
    contacts::Contacts,
    find_contacts::find_contacts,
    impact::Impact,
    impulse::SpeedLimit,
    jam::InexactTicks,
    join::{Joined, NeverJoins},
    movement::movement,
    path::Path,
    wall_bounce::wall_bounce,
};
pub(crate) use grid::Grid;

/// How many ticks make a second of game time.
pub const TICKS_PER_SECOND: u32 = 120;

/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The time within a tick at which it ends. Contacts are timed in `f64` seconds from its start.
const TICK_END: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// The whole number of ticks nearest to a time in seconds.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// Moves and collides every entity that has a [`Collider`], 120 times a second.
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = physics_app();
/// let block = (Collider::new(20.0, 20.0), Mass(1.0));
/// let struck = app.spawn(block);
/// app.spawn((block, Position(vec2(-100.0, 0.0)), Velocity(vec2(500.0, 0.0))));
/// app.run_ticks(30);
/// assert_eq!(app.velocity(struck), vec2(500.0, 0.0));
/// ```
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
            .init_resource::<Arena>()
            .init_resource::<SpeedLimit>()
            .init_resource::<InexactTicks>()
            .init_resource::<Contacts>()
            .add_message::<Impact>();

        app.edit_schedule(FixedUpdate, |tick| {
            tick.set_executor(SingleThreadedExecutor::new())
                .configure_sets((PhysicsSystems::Forces, PhysicsSystems::Passes).chain())
                .add_systems(run_passes.in_set(PhysicsSystems::Passes));
        });

        app.edit_schedule(Pass, |pass| {
            use PassSystems::*;
            pass.set_executor(SingleThreadedExecutor::new())
                .configure_sets(
                    (FindContacts, Movement, Collision, WallBounce, Responses, Joining).chain(),
                )
                .configure_sets((Collision, WallBounce, Responses, Joining).in_set(Resolving))
                .configure_sets(Resolving.run_if(|contacts: Res<Contacts>| contacts.mid_tick()));
        });

        app.add_plugins((
            body::plugin,
            find_contacts::plugin,
            movement::plugin,
            collision::plugin,
            wall_bounce::plugin,
            join::plugin,
        ));
    }
}

/// The physics' part of a tick, in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhysicsSystems {
    /// For your own systems that change velocities before anything moves.
    Forces,
    /// Runs the [`Pass`] schedule until the tick is over.
    Passes,
}

/// The schedule that carries the bodies to their next contact and resolves it.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pass;

/// The steps of a [`Pass`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PassSystems {
    /// [`find_contacts`]
    FindContacts,
    /// [`movement`]
    Movement,
    /// [`collision`]
    Collision,
    /// [`wall_bounce`]
    WallBounce,
    /// For systems that read this pass's [`Impact`]. They may steer, move or despawn the bodies
    /// that it names, and the rest of the tick follows from that. A change to any other body,
    /// or a new one, takes effect from the next tick.
    Responses,
    /// Keeps [`Joined`] bodies together.
    Joining,
}

/// The steps that a tick's last pass, which has no contact, skips.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Resolving;

fn run_passes(world: &mut World) {
    world.schedule_scope(Pass, |world, pass| {
        pass.run(world);
        while world.resource::<Contacts>().mid_tick() {
            pass.run(world);
        }
    });
}
