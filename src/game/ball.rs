//! The ball.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::Rules;
use crate::{
    physics::{Collider, Ghost, Mass, NeverJoins, Sensor, Side},
    state::ticks,
};

/// A ball. There can be any number, and one `spawn` makes a complete one.
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = pong_app();
/// app.spawn((Ball, Position(vec2(0.0, 200.0)), Velocity(vec2(600.0, 0.0))));
/// app.run_ticks(100);
/// assert_eq!(app.score()[Side::Left], 1);
/// ```
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Component)]
#[require(Collider::new(15.0, 15.0), Mass(1.0), NeverJoins, Rally, Sprite)]
pub struct Ball;

/// What has happened to a ball since it was served.
#[derive(
    Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq,
)]
#[reflect(Component)]
pub struct Rally {
    /// How often a paddle has returned it.
    pub returns: u32,
    /// Who returned it last.
    pub last_hitter: Option<Side>,
    /// Ticks since that return or the serve, or since an obstacle that it hit went or changed shape.
    /// Set it to 0 for any other progress that should keep the ball from counting as stalled.
    pub idle_ticks: u32,
}

/// A ball that is waiting to be served. Insert it to take a ball out of play, and remove it to put
/// the ball in play as it stands.
///
/// The ball waits where the rules serve from and collides with nothing, while all else plays on.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[require(Ghost)]
#[component(on_add = remember_a_ghost, on_remove = make_solid)]
pub struct Serving {
    /// Ticks still to wait.
    pub ticks_left: u32,
    /// The receiver, or `None` to draw lots.
    pub towards: Option<Side>,
}

impl Serving {
    /// A serve to one side, after the rules' pause.
    pub fn towards(side: Side, rules: &Rules) -> Self {
        Self { towards: Some(side), ..Self::to_anyone(rules) }
    }

    /// A serve towards any goal, after the rules' pause.
    pub fn to_anyone(rules: &Rules) -> Self {
        Self { ticks_left: ticks(rules.serve_delay), towards: None }
    }
}

/// A waiting ball that has this goes on waiting after its pause, until this is removed. A window asks for the
/// button meanwhile.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct HeldServe;

/// A ball that was a ghost before it was taken out of play.
#[derive(Component, Serialize, Deserialize, Clone, Copy)]
pub(super) struct StaysGhost;

fn remember_a_ghost(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    // Otherwise `Ghost` has only just come, because `Serving` requires it.
    let ball = world.entity(entity);
    if ball.get_ref::<Ghost>().map(|ghost| ghost.added())
        != ball.get_ref::<Serving>().map(|serving| serving.added())
    {
        world.commands().entity(entity).try_insert(StaysGhost);
    }
}

fn make_solid(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if world.entity(entity).contains::<StaysGhost>() {
        world.commands().entity(entity).try_remove::<StaysGhost>();
    } else if !world.entity(entity).contains::<Sensor>() {
        world.commands().entity(entity).try_remove::<Ghost>();
    }
}
