//! The components that make an entity a body.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};

use super::{Path, Side};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SpawnCounter>().add_systems(PostUpdate, size_sprites);
}

/// The centre of a body in pixels, from the centre of the arena, with y up.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Position(pub Vec2);

/// Pixels a second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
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
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Velocity, Restitution, SpawnOrder)]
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
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Mass(pub f32);

impl Mass {
    /// The mass of a body that can be pushed, and `None` for one that cannot.
    pub fn pushable(mass: Option<&Self>) -> Option<f32> {
        mass.map(|mass| mass.0).filter(|&mass| mass > 0.0 && mass.is_finite())
    }
}

/// How lively a body or wall is. An impact's separating speed is its closing speed times the
/// product of the two restitutions, so the default of 1 is neutral.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Restitution(pub f32);

impl Default for Restitution {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Up to eight layers, one to a bit. Two bodies collide only if they share one.
///
/// A body without this is on them all. Walls stop bodies on any layer.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers(pub u8);

impl Default for Layers {
    fn default() -> Self {
        Self(u8::MAX)
    }
}

/// A body that collides with nothing, walls included.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Ghost;

/// Numbers bodies and walls as they are spawned.
///
/// Break ties with this. `Entity` and query order depend on what else the app holds, so they
/// differ between a game in a window and the same game in a test.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[component(on_add = take_a_number)]
pub struct SpawnOrder(u64);

#[derive(Resource, Clone, Default)]
struct SpawnCounter(u64);

fn take_a_number(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(mut counter) = world.get_resource_mut::<SpawnCounter>() else {
        return;
    };
    counter.0 += 1;
    let number = SpawnOrder(counter.0);
    // A body restored from a snapshot keeps the number that it had.
    if let Some(mut order) = world.get_mut::<SpawnOrder>(entity)
        && *order == SpawnOrder::default()
    {
        *order = number;
    }
}

fn size_sprites(
    mut bodies: Query<(&Collider, &mut Sprite), Or<(Changed<Collider>, Changed<Sprite>)>>,
) {
    for (collider, mut sprite) in &mut bodies {
        sprite.custom_size = Some(collider.size);
    }
}
