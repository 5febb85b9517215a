//! The components that make an entity a body.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{Path, Side};
use crate::state::{SpawnOrder, save_where_found};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<(Position, Velocity, Collider, Mass, Restitution, Layers, Ghost, Sensor, NeverJoins)>()
        .add_systems(PostUpdate, size_sprites);
    save_where_found::<Position>(app, "position");
    save_where_found::<Velocity>(app, "velocity");
    save_where_found::<Collider>(app, "collider");
    save_where_found::<Mass>(app, "mass");
    save_where_found::<Restitution>(app, "restitution");
    save_where_found::<Layers>(app, "layers");
    save_where_found::<Ghost>(app, "ghost");
    save_where_found::<Sensor>(app, "sensor");
    save_where_found::<NeverJoins>(app, "never_joins");
}

/// The centre of a body in pixels, from the centre of the arena, with y up.
#[derive(
    Component,
    Reflect,
    Serialize,
    Deserialize,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Deref,
    DerefMut,
)]
#[reflect(Component)]
#[require(SpawnOrder)]
pub struct Position(pub Vec2);

/// Pixels a second.
#[derive(
    Component,
    Reflect,
    Serialize,
    Deserialize,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Deref,
    DerefMut,
)]
#[reflect(Component)]
#[require(Position, Path)]
pub struct Velocity(pub Vec2);

impl Velocity {
    /// Sets the speed towards a side, and leaves the other axis as it is.
    pub fn set_towards(&mut self, side: Side, speed: f32) {
        let axis = side.axis() as usize;
        // Adding zero turns -0.0 into 0.0.
        self.0[axis] = speed * side.outward()[axis] + 0.0;
    }
}

/// An axis-aligned box around the entity's [`Position`]. It also sets the size of its `Sprite`.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Velocity, Restitution)]
pub struct Collider {
    /// Width and height in pixels.
    pub size: Vec2,
}

impl Collider {
    /// A box of this many pixels.
    pub const fn new(width: f32, height: f32) -> Self {
        Self { size: vec2(width, height) }
    }

    /// The distance from the centre to the edges.
    pub fn half(self) -> Vec2 {
        self.size / 2.0
    }

    /// The space that the box takes up at a position.
    pub fn at(self, centre: Vec2) -> Rect {
        Rect { min: centre - self.half(), max: centre + self.half() }
    }
}

/// Lets a body be pushed. Only ratios matter, so the unit is yours.
///
/// A body with no positive, finite mass cannot be pushed. If it moves, it turns round at walls
/// and passes through others like it.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Mass(pub f32);

impl Mass {
    /// The mass of a body that can be pushed, and `None` for one that cannot.
    pub fn pushable(mass: Option<&Self>) -> Option<f32> {
        mass.map(|mass| mass.0).filter(|&mass| mass > 0.0 && mass.is_finite())
    }
}

/// How bouncy a body or wall is. An impact's separating speed is its closing speed times the
/// product of the two restitutions, so the default of 1 is neutral.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Restitution(pub f32);

impl Default for Restitution {
    fn default() -> Self {
        Self(1.0)
    }
}

/// While this resource exists, it is the restitution of every impact between two bodies. Their own
/// [`Restitution`]s then count only at walls.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct SharedRestitution(pub f32);

/// A body that stays its own even after an impact with a restitution of 0.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct NeverJoins;

/// Up to eight layers, one to a bit. Two bodies collide only if they share one.
///
/// A body without this is on them all. Walls stop bodies on any layer.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct Layers(pub u8);

impl Default for Layers {
    fn default() -> Self {
        Self(u8::MAX)
    }
}

/// A body that collides with nothing, walls included.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct Ghost;

/// A [`Collider`] that stops nothing, and reports each solid body that comes into it, once and at
/// any speed, as [`Entered`](super::Entered). It may move, and it heeds [`Layers`].
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = physics_app();
/// let coin = app.spawn((Sensor, Collider::new(4.0, 4.0)));
/// app.start().entity_mut(coin).observe(|entered: On<Entered>, mut commands: Commands| {
///     commands.entity(entered.sensor).despawn();
/// });
/// app.spawn((Collider::new(4.0, 4.0), Position(vec2(-30.0, 0.0)), Velocity(vec2(9000.0, 0.0))));
/// app.run_ticks(1);
/// assert_eq!(app.entities_with::<Sensor>(), []);
/// ```
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Component)]
#[require(Ghost)]
#[component(on_remove = make_solid)]
pub struct Sensor;

fn make_solid(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.commands().entity(entity).try_remove::<Ghost>();
}

fn size_sprites(
    mut bodies: Query<(&Collider, &mut Sprite), Or<(Changed<Collider>, Changed<Sprite>)>>,
) {
    for (collider, mut sprite) in &mut bodies {
        sprite.custom_size = Some(collider.size);
    }
}
