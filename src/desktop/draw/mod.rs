//! What is drawn, and the means to draw more. All of it follows from the simulation, and none of it
//! feeds back.

mod batch;
pub(crate) mod blocks;
mod captions;
mod court;
mod direct;
mod effects;
mod flat;
mod floor;
mod heading;
mod motion;
mod particles;
mod pictures;
mod scoreboard;
mod square_ui;
mod surround;
mod teams;
mod trail;

use bevy::prelude::*;

#[cfg(feature = "online")]
pub(crate) use self::motion::DrawnAt;
pub(crate) use self::{captions::Footnote, motion::place_sprites};

pub use self::{
    court::OwnedWall,
    effects::Flare,
    particles::{Emitter, Glow},
    pictures::{Canvas, PictureApp},
    scoreboard::Scoreboard,
    trail::TrailAccent,
};
pub use super::{mood::wants_effects, theme::Opacity};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<(OwnedWall, Flare, Glow, Scoreboard, TrailAccent, Opacity)>().add_plugins(
        (
            batch::plugin,
            direct::plugin,
            square_ui::plugin,
            flat::plugin,
            motion::plugin,
            floor::plugin,
            court::plugin,
            surround::plugin,
            pictures::plugin,
            scoreboard::plugin,
            captions::plugin,
            heading::plugin,
            particles::plugin,
            trail::plugin,
            effects::plugin,
        ),
    );
}

/// The depth of what lies under everything else. Bodies are at 0.
pub const FIELDS: f32 = -4.0;
/// The depth of the net and other lines.
pub const MARKINGS: f32 = -3.0;
const TRAIL: f32 = -1.0;
const SPARKS: f32 = 1.0;

/// A rectangle of one colour.
pub fn patch(centre: Vec2, size: Vec2, depth: f32, tint: super::Tint) -> impl Bundle {
    (Sprite::sized(size), Transform::from_translation(centre.extend(depth)), tint)
}

/// A straight line.
pub fn stroke([from, to]: [Vec2; 2], width: f32, depth: f32, tint: super::Tint) -> impl Bundle {
    let place = Transform::from_translation(from.midpoint(to).extend(depth));
    let turn = Quat::from_rotation_z((to - from).to_angle());
    (Sprite::sized(vec2(from.distance(to), width)), place.with_rotation(turn), tint)
}
