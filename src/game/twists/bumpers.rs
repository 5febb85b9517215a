//! Four lively blocks stand in midfield. They need no system: components say it all.

use bevy::prelude::*;

use super::{Twist, Twists};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(place_bumpers);
}

/// A block that sends a ball off a little faster than it came.
#[derive(Component, Clone, Copy, Debug)]
#[require(Collider::new(40.0, 40.0), Restitution(1.15), Sprite, PartOfMatch)]
pub struct Bumper;

/// The layout changes with the seed and is mirrored in the net, so it favours neither player.
/// It is clear of every serve: one that is always the same would win the same point for ever.
fn place_bumpers(
    _: On<MatchStarted>,
    mut commands: Commands,
    twists: Res<Twists>,
    arena: Res<Arena>,
    mut random: ResMut<Random>,
) {
    if !twists.contains(&Twist::Bumpers) {
        return;
    }
    for up in [1.0, -1.0] {
        let spot = arena.half() * vec2(random.between(0.15, 0.22), up * random.between(0.42, 0.55));
        for across in [1.0, -1.0] {
            commands.spawn((Bumper, Position(spot * vec2(across, 1.0))));
        }
    }
}
