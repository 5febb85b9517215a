//! The ball's trail, which grows longer and brighter with its speed.

use bevy::prelude::*;

use super::{
    TRAIL,
    motion::place_sprites,
    particles::{Emitter, Particle},
};
use crate::{
    desktop::{
        Tint,
        mood::{heat, wants_effects},
    },
    game::{Ball, Rally},
    physics::{Collider, Velocity},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Ball, LastDrawn>().add_systems(
        PostUpdate,
        leave_trails.run_if(wants_effects).after(place_sprites).before(TransformSystems::Propagate),
    );
}

/// From 0 to 1: makes a ball's trail longer, and green.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct TrailAccent(pub f32);

#[derive(Component, Default)]
struct LastDrawn(Option<Vec2>);

fn leave_trails(
    mut emitter: Emitter,
    time: Res<Time>,
    mut balls: Query<(
        &Transform,
        &Velocity,
        &Collider,
        &Rally,
        Option<&TrailAccent>,
        &mut LastDrawn,
    )>,
) {
    let wanted = time.delta_secs() > 0.0 && emitter.room() > 0;
    for (transform, velocity, collider, rally, accent, mut last) in &mut balls {
        let to = transform.translation.xy();
        let step = to - last.0.replace(to).unwrap_or(to);
        let was_served = step.length() > 2.0 * velocity.length() * time.delta_secs();
        if !wanted || step == Vec2::ZERO || was_served {
            continue;
        }
        let (heat, accent) =
            (heat(velocity.0), accent.map_or(0.0, |accent| accent.0.clamp(0.0, 1.0)));
        let (seconds, opacity) =
            (0.16 + 0.2 * heat + 0.5 * accent, 0.22 + 0.5 * heat.max(accent / 2.0));
        let own = emitter.palette.color(rally.last_hitter.map_or(Tint::Quiet, Tint::Side));
        let color = own.mix(&emitter.palette.color(Tint::Good), accent);
        emitter.commands.spawn((
            Particle { shrink: Vec2::Y, ..Particle::lasting(seconds) },
            Sprite::from_color(
                color.with_alpha(opacity),
                vec2(step.length(), 0.8 * collider.size.min_element()),
            ),
            Transform::from_translation((to - step / 2.0).extend(TRAIL))
                .with_rotation(Quat::from_rotation_z(step.to_angle())),
        ));
    }
}
