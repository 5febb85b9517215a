//! Wells swirl and winds stream, faster and brighter while a ball is in them.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{FIELDS, particles::Glow, patch, stroke};
use crate::{
    desktop::{Tint, mood::wants_effects, theme::Opacity},
    game::{
        Ball, Random, Serving,
        props::{Well, Wind},
    },
    physics::{Collider, Position},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (draw_fields, (stir, (swirl, stream, light_up)).chain().run_if(wants_effects)),
    );
}

/// From 0 to 1, while a ball is in a field.
#[derive(Component, Default)]
struct Stirred(f32);

/// One ring of a well's spiral, and its radians a second.
#[derive(Component)]
struct Ring(f32);

/// An arrowhead that rides a wind.
#[derive(Component)]
struct Gust;

/// A part's opacity when the field is left alone.
#[derive(Component)]
struct Calm(f32);

fn draw_fields(
    mut commands: Commands,
    glow: Res<Glow>,
    mut random: Local<Random>,
    fields: Query<(Entity, &Collider, AnyOf<(&Well, &Wind)>), Without<Stirred>>,
) {
    for (entity, &Collider { size }, (well, wind)) in &fields {
        let root =
            (Stirred::default(), Transform::from_xyz(0.0, 0.0, FIELDS), Visibility::default());
        commands.entity(entity).insert(root).with_children(|parent| {
            if let Some(&well) = well {
                draw_well(parent, size, well, &glow);
            }
            if let Some(&wind) = wind {
                draw_wind(parent, size, wind, &mut random);
            }
        });
    }
}

fn draw_well(parent: &mut ChildSpawnerCommands, size: Vec2, Well(pull): Well, glow: &Glow) {
    const RINGS: u8 = 7;
    let tint = if pull < 0.0 { Tint::Good } else { Tint::Obstacle };
    parent.spawn((glow.sized(size), tint, Opacity(0.3), Calm(0.3)));
    let (field, reach) = (parent.target_entity(), size.max_element() / 2.0);
    let oval = Transform::from_xyz(0.0, 0.0, 0.1).with_scale((size / 2.0 / reach).extend(1.0));
    parent.spawn((oval, Visibility::default())).with_children(|oval| {
        for ring in (1..=RINGS).map(f32::from) {
            let (radius, dots) = (reach * (ring / f32::from(RINGS)).powf(1.4), 4 + 4 * ring as u8);
            let turning = (Ring(2.4 * pull.signum() / ring), PartOf(field));
            oval.spawn((turning, Transform::default(), Visibility::default())).with_children(
                |it| {
                    for dash in (0..dots).map(f32::from) {
                        let at = |turn: f32, out: f32| {
                            Vec2::from_angle(TAU * turn / f32::from(dots)) * out
                        };
                        let ends = [at(dash, radius), at(dash + 0.45, radius * 0.955)];
                        it.spawn((stroke(ends, 2.5, 0.0, tint), Opacity(0.9 / ring.powf(1.2))));
                    }
                },
            );
        }
    });
}

/// The field that a ring belongs to.
#[derive(Component)]
struct PartOf(Entity);

fn draw_wind(parent: &mut ChildSpawnerCommands, size: Vec2, Wind(push): Wind, random: &mut Random) {
    parent.spawn((patch(Vec2::ZERO, size, 0.0, Tint::Good), Opacity(0.012), Calm(0.012)));
    let ahead = push.normalize_or(Vec2::Y) * 7.0;
    let cells = (size / 75.0).round().max(Vec2::ONE).as_uvec2();
    for index in 0..cells.element_product() {
        let cell = uvec2(index % cells.x, index / cells.x).as_vec2();
        let within = vec2(random.between(0.3, 0.7), random.between(0.3, 0.7));
        let spot = ((cell + within) / cells.as_vec2() - 0.5) * size;
        let place = Transform::from_translation(spot.extend(0.1));
        parent.spawn((Gust, place, Visibility::default())).with_children(|gust| {
            for wing in [ahead.perp(), -ahead.perp()] {
                gust.spawn((stroke([wing, ahead], 2.5, 0.0, Tint::Good), Opacity(0.22)));
            }
        });
    }
}

fn stir(
    time: Res<Time>,
    mut fields: Query<(&mut Stirred, &Position, &Collider, Has<Wind>)>,
    balls: Query<&Position, (With<Ball>, Without<Serving>)>,
) {
    for (mut stirred, centre, extent, is_square) in &mut fields {
        let has_a_ball = balls.iter().any(|ball| {
            let out = (ball.0 - centre.0) / extent.half();
            1.0 > if is_square { out.abs().max_element() } else { out.length() }
        });
        stirred.0.smooth_nudge(&f32::from(has_a_ball), 10.0, time.delta_secs());
    }
}

fn swirl(
    time: Res<Time>,
    fields: Query<&Stirred>,
    mut rings: Query<(&Ring, &PartOf, &mut Transform)>,
) {
    for (ring, field, mut transform) in &mut rings {
        let stirred = fields.get(field.0).map_or(0.0, |it| it.0);
        transform.rotate_z(ring.0 * (1.0 + 3.0 * stirred) * time.delta_secs());
    }
}

fn stream(
    time: Res<Time>,
    winds: Query<(&Wind, &Collider, &Stirred)>,
    mut gusts: Query<(&ChildOf, &mut Transform), With<Gust>>,
) {
    for (parent, mut transform) in &mut gusts {
        let Ok((wind, extent, stirred)) = winds.get(parent.0) else { continue };
        let step = wind.0.normalize_or_zero() * (70.0 + 110.0 * stirred.0) * time.delta_secs();
        let spot = (transform.translation.xy() + step + extent.half()).rem_euclid(extent.size);
        transform.translation = (spot - extent.half()).extend(transform.translation.z);
    }
}

fn light_up(fields: Query<&Stirred>, mut parts: Query<(&ChildOf, &Calm, &mut Opacity)>) {
    for (parent, calm, mut opacity) in &mut parts {
        opacity.0 = calm.0 * (1.0 + 2.0 * fields.get(parent.0).map_or(0.0, |it| it.0));
    }
}
