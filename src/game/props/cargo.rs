//! A crate that scores when it has been shoved far enough.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::{Ball, Goal, Phase, Rules, Score, Scored, scoring::end_if_won},
    physics::{Position, Side, Velocity},
    state::SpawnOrder,
};

/// A body that counts as a goal when its centre has gone far enough to the left or the right. It
/// then goes back to its place.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Cargo {
    /// Its place.
    pub home: Vec2,
    /// How far it has to go from there, in pixels.
    pub distance: f32,
}

pub(crate) fn deliver_cargo(
    mut crates: Populated<(Entity, &SpawnOrder, &Cargo, &mut Position, &mut Velocity)>,
    mut commands: Commands,
    (rules, mut score, mut phase): (Res<Rules>, ResMut<Score>, ResMut<Phase>),
    balls: Query<Entity, With<Ball>>,
    mut points: MessageWriter<Scored>,
) {
    for (entity, _, cargo, mut position, mut velocity) in crates.iter_mut().sort::<&SpawnOrder>() {
        let travel = position.x - cargo.home.x;
        if travel.abs() < cargo.distance || *phase != Phase::Playing {
            continue;
        }
        let goal = Goal::at(if travel > 0.0 { Side::Right } else { Side::Left });
        let point = Scored { ball: entity, goal, position: position.0 };
        score[goal.scorer] += 1;
        points.write(point);
        (position.0, velocity.0) = (cargo.home, Vec2::ZERO);
        end_if_won(*score, &rules, &mut phase, balls.iter(), &mut commands);
        commands.trigger(point);
    }
}
