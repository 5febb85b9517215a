//! Blocks that balls break.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::Rally,
    physics::{Collider, Impact, Position},
};

/// A body that goes when balls have hit it this many more times.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct Brick(pub u8);

/// A brick has gone from this place.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct BrickBroken(pub Rect);

pub(crate) fn chip_bricks(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut bricks: Query<(&mut Brick, &Position, &Collider)>,
    mut balls: Query<&mut Rally>,
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        let (Ok((mut brick, position, collider)), Ok(mut rally)) =
            (bricks.get_mut(hit.entity), balls.get_mut(hit.other))
        else {
            continue;
        };
        (brick.0, rally.idle_ticks) = (brick.0.saturating_sub(1), 0);
        if brick.0 == 0 {
            commands.entity(hit.entity).try_despawn();
            commands.write_message(BrickBroken(collider.at(position.0)));
        }
    }
}
