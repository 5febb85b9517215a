//! What is drawn. All of it follows from the simulation, and none of it feeds back.

pub(crate) mod blocks;
mod court;
mod effects;
mod motion;
mod powers;
mod scoreboard;

use bevy::prelude::*;

pub(crate) use self::motion::place_sprites;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        motion::plugin,
        court::plugin,
        scoreboard::plugin,
        effects::plugin,
        powers::plugin,
    ));
}

/// Depths. Bodies are at 0.
const MARKINGS: f32 = -3.0;
const TRAIL: f32 = -1.0;
const SPARKS: f32 = 1.0;

/// A rectangle of one colour.
fn patch(centre: Vec2, size: Vec2, depth: f32, tint: super::Tint) -> impl Bundle {
    (Sprite::sized(size), Transform::from_translation(centre.extend(depth)), tint)
}
