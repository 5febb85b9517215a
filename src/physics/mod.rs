//! Boxes that move and collide. Nothing here has heard of a paddle.
//!
//! A tick has one [`Pass`] for each contact, in the order that the contacts happen: [`movement`]
//! takes the bodies up to it, and [`collision`] or [`wall_bounce`] resolves it. When none is left,
//! [`movement`] takes every body to the end of the tick. What makes that exact and quick is in
//! `solver/`, which none of the three needs you to have read.
//!
//! ```
//! use bevy::prelude::*;
//! use pong::{prelude::*, testing::*};
//!
//! let mut app = physics_app();
//! let block = (Collider::new(20.0, 20.0), Mass(1.0));
//! let struck = app.spawn(block);
//! app.spawn((block, Position(vec2(-100.0, 0.0)), Velocity(vec2(500.0, 0.0))));
//! app.run_ticks(30);
//! assert_eq!(app.velocity(struck), vec2(500.0, 0.0));
//! ```

mod aabb;
mod arena;
mod body;
mod checks;
mod collision;
mod gravity;
mod impact;
mod impulse;
#[cfg(any(feature = "desktop", feature = "online"))]
mod jump;
mod lookahead;
mod movement;
mod pass;
mod sensor;
mod side;
mod solver;
mod wall_bounce;

use bevy::prelude::*;

#[cfg(any(feature = "desktop", feature = "online"))]
pub(crate) use self::jump::is_a_jump;
pub use self::{
    aabb::{SweptAabb, overlaps},
    arena::{Arena, Wall},
    body::{
        Collider, Ghost, Layers, Mass, NeverJoins, Position, Restitution, Sensor,
        SharedRestitution, Velocity,
    },
    collision::collision,
    gravity::Gravity,
    impact::{Impact, Settled},
    impulse::SpeedLimit,
    lookahead::{Flight, Hit, Lookahead, Probe},
    movement::movement,
    pass::{Pass, PassSystems, PhysicsSystems},
    sensor::Entered,
    side::{Axis, Side},
    solver::{Contacts, InexactTicks, Path, find_contacts},
    wall_bounce::wall_bounce,
};
pub(crate) use self::{
    pass::{has_contact, run_passes, trigger_observers},
    solver::{Grid, InsideSensors},
};
use crate::state::{SaveApp, TickMessageApp};

/// All but the three systems that `plugin.rs` names.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((arena::plugin, body::plugin, checks::plugin, solver::plugin))
        .add_plugins((pass::plugin, gravity::plugin))
        .init_resource::<SpeedLimit>()
        .register_type::<(SpeedLimit, SharedRestitution)>()
        .save_resource::<SharedRestitution>("shared_restitution")
        .save_resource::<SpeedLimit>("speed_limit")
        .add_tick_message::<Impact>()
        .add_tick_message::<Settled>()
        .add_tick_message::<Entered>();
}
