//! Four bouncy blocks stand in midfield. They need no system: components say it all.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::{PartOfMatch, Random},
    physics::{Arena, Collider, Position, Restitution},
};

/// A block with a restitution of 1.15. A ball leaves its face 15% faster than it came towards it,
/// up to the rules' speed limit, and keeps its speed along the face.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Collider::new(40.0, 40.0), Restitution(Bumper::RESTITUTION), Sprite, PartOfMatch)]
pub struct Bumper;

impl Bumper {
    pub(crate) const RESTITUTION: f32 = 1.15;
}

/// The layout changes with the seed and is mirrored in the net, so it favours neither player.
/// It is clear of every serve: one that is always the same would win the same point for ever.
pub(super) fn place_bumpers(mut commands: Commands, arena: Res<Arena>, mut random: ResMut<Random>) {
    for up in [1.0, -1.0] {
        let spot = arena.half() * vec2(random.between(0.15, 0.22), up * random.between(0.42, 0.55));
        for across in [1.0, -1.0] {
            commands.spawn((Bumper, Position(spot * vec2(across, 1.0))));
        }
    }
}
