//! What is drawn. All of it follows from the simulation, and none of it feeds back.

pub(crate) mod blocks;
mod captions;
mod court;
mod effects;
mod fields;
mod motion;
mod particles;
mod powers;
mod props;
mod scoreboard;
mod surround;
mod teams;
mod trail;

use bevy::prelude::*;

pub(crate) use self::{
    captions::Footnote,
    motion::{DrawnAt, place_sprites},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        motion::plugin,
        court::plugin,
        surround::plugin,
        props::plugin,
        fields::plugin,
        scoreboard::plugin,
        captions::plugin,
        powers::plugin,
        particles::plugin,
        trail::plugin,
        effects::plugin,
    ));
}

/// Depths. Bodies are at 0.
const FIELDS: f32 = -4.0;
const MARKINGS: f32 = -3.0;
const TRAIL: f32 = -1.0;
const SPARKS: f32 = 1.0;

/// A rectangle of one colour.
fn patch(centre: Vec2, size: Vec2, depth: f32, tint: super::Tint) -> impl Bundle {
    (Sprite::sized(size), Transform::from_translation(centre.extend(depth)), tint)
}

/// A straight line.
fn stroke([from, to]: [Vec2; 2], width: f32, depth: f32, tint: super::Tint) -> impl Bundle {
    let place = Transform::from_translation(from.midpoint(to).extend(depth));
    let turn = Quat::from_rotation_z((to - from).to_angle());
    (Sprite::sized(vec2(from.distance(to), width)), place.with_rotation(turn), tint)
}
