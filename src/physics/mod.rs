//! Boxes that move and collide. Nothing here has heard of a paddle.
//!
//! A tick has one [`Pass`] for each contact, in the order that the contacts happen: [`movement`]
//! takes the bodies up to it, and [`collision`] or [`wall_bounce`] resolves it. When none is left,
//! [`movement`] takes every body to the end of the tick. What makes that exact and quick is in
//! `solver/`, which none of the three needs you to have read.

mod aabb;
mod arena;
mod body;
mod checks;
mod collision;
mod gravity;
mod impact;
mod impulse;
#[cfg(feature = "online")]
mod jump;
mod lookahead;
mod movement;
mod pass;
mod sensor;
mod side;
mod solver;
mod wall_bounce;

use bevy::prelude::*;

#[cfg(feature = "online")]
pub(crate) use self::jump::is_a_jump;
pub use self::{
    aabb::overlaps,
    arena::{Arena, Wall},
    body::{
        Collider, Ghost, Layers, Mass, NeverJoins, Position, Restitution, Sensor,
        SharedRestitution, Velocity,
    },
    collision::collision,
    gravity::Gravity,
    impact::{Impact, Settled},
    impulse::SpeedLimit,
    lookahead::{Hit, Lookahead, Probe},
    movement::movement,
    pass::{Pass, PassSystems, PhysicsSystems},
    sensor::Entered,
    side::{Axis, Side},
    solver::{Contacts, InexactTicks, Path, find_contacts},
    wall_bounce::wall_bounce,
};
pub(crate) use self::{
    gravity::apply_gravity,
    pass::{has_contact, run_passes, trigger_observers},
    solver::{Grid, find_next_contact},
};
use crate::state::{SaveApp, TickMessageApp};

/// The data. The systems of a tick are scheduled in `plugin.rs`.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((arena::plugin, body::plugin, checks::plugin, solver::plugin))
        .init_resource::<SpeedLimit>()
        .init_resource::<Gravity>()
        .register_type::<(SpeedLimit, Gravity, SharedRestitution)>()
        .save_resource::<Gravity>("gravity")
        .save_resource::<SharedRestitution>("shared_restitution")
        .save_resource::<SpeedLimit>("speed_limit")
        .add_tick_message::<Impact>()
        .add_tick_message::<Settled>()
        .add_tick_message::<Entered>();
}
