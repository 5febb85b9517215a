//! What falls on a winner.

use bevy::prelude::*;

use crate::{
    desktop::{
        Animated, Tint,
        theme::{ACCENT, WARM},
    },
    game::{Random, Seed},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fall);
}

/// In per cent of the window, and per cent a second.
#[derive(Component)]
#[require(Animated, Pickable::IGNORE)]
struct Confetti {
    spot: Vec2,
    velocity: Vec2,
    /// Radians a second.
    spin: f32,
}

/// From both lower corners.
pub(super) fn throw(screen: &mut ChildSpawnerCommands) {
    let mut random = Random::new(Seed(0), 0);
    let tints = [ACCENT, WARM, Tint::Good, Tint::Obstacle, Tint::Ink].into_iter().cycle();
    for (tint, inwards) in tints.zip([1.0, -1.0].into_iter().cycle()).take(110) {
        let spot = vec2(50.0 - 52.0 * inwards, 102.0);
        let velocity = vec2(inwards * random.between(5.0, 85.0), -random.between(110.0, 260.0));
        let (width, height, top) = (px(11), px(6), percent(spot.y));
        let node = Node { position_type: PositionType::Absolute, width, height, top, ..default() };
        screen.spawn((Confetti { spot, velocity, spin: random.between(-9.0, 9.0) }, node, tint));
    }
}

fn fall(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut pieces: Query<(Entity, &mut Confetti, &mut Node, &mut UiTransform)>,
) {
    const DRIFT: Vec2 = vec2(0.0, 38.0);
    let seconds = time.delta_secs().min(0.1);
    for (entity, piece, mut node, mut transform) in &mut pieces {
        let piece = piece.into_inner();
        piece.velocity.smooth_nudge(&DRIFT, 1.9, seconds);
        piece.spot += piece.velocity * seconds;
        (node.left, node.top) = (percent(piece.spot.x), percent(piece.spot.y));
        transform.rotation *= Rot2::radians(piece.spin * seconds);
        if piece.spot.y > 105.0 {
            commands.entity(entity).despawn();
        }
    }
}
