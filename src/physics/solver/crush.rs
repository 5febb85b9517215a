//! A moving block that cannot be pushed turns round before it crushes a body.

use bevy::prelude::*;

use super::{Body, Contacts, Kind, Path, Role};
use crate::physics::{
    Impact, Side, SpeedLimit,
    impulse::{Motion, rebound},
};

/// A body that rattles this often in one tick, with its back to something solid, is being crushed.
const CRUSHED_TURNS: u32 = 32;

/// Takes the contact over from `collision` if it is a crush.
pub(crate) fn turn_crushing_blocks(
    mut contacts: ResMut<Contacts>,
    limit: Res<SpeedLimit>,
    mut paths: Query<&mut Path>,
    mut bodies: Query<Body>,
    mut impacts: MessageWriter<Impact>,
) {
    let Some(contact) = &mut contacts.current else { return };
    let side = contact.side;
    if contact.kind == Kind::Wall
        && let Ok(mut path) = paths.get_mut(contact.pair[0])
    {
        path.strain.brace(side);
    }
    if contact.kind != Kind::Bodies {
        return;
    }
    let Ok([mut a, mut b]) = paths.get_many_mut(contact.pair) else { return };
    lean(&mut a, &b, side);
    lean(&mut b, &a, side.opposite());
    let Some(block) = [crushes(&a, &b, side), crushes(&b, &a, side.opposite())]
        .iter()
        .position(|&crushing| crushing)
    else {
        return;
    };
    let Ok(mut pair) = bodies.get_many_mut(contact.pair) else { return };
    contact.kind = Kind::Crush;

    // The body meets the block at the moment that it stands still.
    let before = pair.each_ref().map(|body| body.velocity.0);
    let mut motions = pair.each_ref().map(|body| body.motion(side));
    let turned = -motions[block].speed as f32;
    motions[block] = Motion::new(None, 0.0);
    let restitution = pair[0].restitution.0 * pair[1].restitution.0;
    if let Some(speeds) = rebound(motions[0], motions[1], restitution, *limit) {
        pair[1 - block].velocity.set_towards(side, speeds[1 - block]);
    }
    pair[block].velocity.set_towards(side, turned);

    let boxes = pair.each_ref().map(|body| body.bounds());
    let after = pair.map(|body| body.velocity.0);
    impacts.write(Impact::between(contact.pair, side, boxes, before, after));
}

/// Notes whether the neighbour on this side is solid, or has its own back to something solid.
fn lean(body: &mut Path, neighbour: &Path, side: Side) {
    if neighbour.shape.role == Role::Unpushable || neighbour.strain.is_braced(side) {
        body.strain.brace(side);
    }
}

/// Whether this is an unpushable block driving into a body that has nowhere left to go.
fn crushes(block: &Path, body: &Path, side: Side) -> bool {
    body.turns >= CRUSHED_TURNS
        && body.strain.is_braced(side)
        && block.shape.role == Role::Unpushable
        && block.velocity().dot(side.outward().as_dvec2()) > 0.0
}
