//! Bodies rebound from the closed edges of the arena.

use bevy::prelude::*;

use super::{
    Collider, Contacts, Impact, Mass, Pass, PassSystems, Path, Position, Restitution, SpeedLimit,
    Velocity,
    contacts::Kind,
    impulse::{Party, rebound},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, wall_bounce.in_set(PassSystems::WallBounce));
}

/// Reflects the body that is at a wall, and writes an [`Impact`].
pub fn wall_bounce(
    contacts: Res<Contacts>,
    limit: Res<SpeedLimit>,
    mut bodies: Query<(&mut Velocity, &mut Path, &Position, &Collider, Option<&Mass>)>,
    restitutions: Query<&Restitution>,
    mut impacts: MessageWriter<Impact>,
) {
    let Some(contact) = contacts.of_kind(Kind::Wall) else {
        return;
    };
    let [entity, wall] = contact.pair;
    let Ok((mut velocity, mut path, position, collider, mass)) = bodies.get_mut(entity) else {
        return;
    };
    let (before, outward) = (velocity.0, contact.side.outward());

    let restitution = match Mass::pushable(mass) {
        Some(_) => restitutions.iter_many(contact.pair).map(|each| each.0).product(),
        None => 1.0,
    };
    // Against a wall, every mass gives the same answer.
    let body = Party::new(Some(1.0), before.dot(outward));
    if let Some([speed, _]) = rebound(body, Party::WALL, restitution, *limit) {
        velocity.set_towards(contact.side, speed);
    }
    path.strain.brace(contact.side);

    impacts.write(Impact {
        entity,
        other: wall,
        point: position.0 + outward * collider.half(),
        normal: contact.side.opposite().outward(),
        before: [before, Vec2::ZERO],
        after: [velocity.0, Vec2::ZERO],
    });
}
