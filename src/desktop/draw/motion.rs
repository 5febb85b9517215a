//! Drawing between ticks, so that motion is even at any refresh rate.

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{
    game::PongSystems,
    physics::{PhysicsSystems, Position, Velocity, is_a_jump},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Position, LastTick>()
        .init_resource::<DrawnAt>()
        .add_systems(
            FixedUpdate,
            (
                note_start.after(PhysicsSystems::Forces).before(PhysicsSystems::Passes),
                note_end.after(PhysicsSystems::Passes).before(PongSystems::Scoring),
            ),
        )
        .add_systems(PostUpdate, place_sprites.before(TransformSystems::Propagate));
}

/// Bodies to draw somewhere else than where they are, as an online match does.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct DrawnAt(EntityHashMap<Vec2>);

/// Where the physics took a body from and to in the last tick.
#[derive(Component, Default)]
pub(crate) struct LastTick {
    from: Vec2,
    /// As it set out.
    velocity: Vec2,
    /// `None` if a response put it there.
    to: Option<Vec2>,
}

fn note_start(mut bodies: Query<(&Position, &Velocity, &mut LastTick)>) {
    for (position, velocity, mut last) in &mut bodies {
        (last.from, last.velocity) = (position.0, velocity.0);
    }
}

fn note_end(mut bodies: Query<(&Position, &Velocity, &mut LastTick)>) {
    for (position, velocity, mut last) in &mut bodies {
        let has_jumped = is_a_jump([last.from, position.0], [last.velocity, velocity.0]);
        last.to = (!has_jumped).then_some(position.0);
    }
}

pub(crate) fn place_sprites(
    (fixed, game_time, elsewhere): (Res<Time<Fixed>>, Res<Time<Virtual>>, Res<DrawnAt>),
    mut bodies: Query<(Entity, &Position, &LastTick, &mut Transform)>,
) {
    let fraction = if game_time.is_paused() { 1.0 } else { fixed.overstep_fraction().min(1.0) };
    for (entity, position, last, mut transform) in &mut bodies {
        // A body that has been put somewhere else since, such as a ball to be served, just appears.
        let travelled = last.to == Some(position.0);
        let spot = if travelled { last.from.lerp(position.0, fraction) } else { position.0 };
        let spot = elsewhere.get(&entity).copied().unwrap_or(spot);
        if transform.translation.xy() != spot {
            transform.translation = spot.extend(transform.translation.z);
        }
    }
}
