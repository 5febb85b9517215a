//! Two boxes that have met exchange momentum. The test of whether they meet is in `aabb.rs`.

use bevy::prelude::*;

use super::{
    Contacts, Impact, SharedRestitution, SpeedLimit,
    impulse::rebound,
    solver::{Body, Kind},
};

/// Gives two bodies their new velocities at the moment that [`SweptAabb`](super::SweptAabb) says they
/// touch, and writes an [`Impact`].
///
/// Only the speeds along the contact's axis change. The pair keeps its momentum, and parts at its
/// closing speed times the product of its restitutions.
pub fn collision(
    contacts: Res<Contacts>,
    limit: Res<SpeedLimit>,
    shared: Option<Res<SharedRestitution>>,
    mut bodies: Query<Body>,
    mut impacts: MessageWriter<Impact>,
) {
    let Some(contact) = contacts.of_kind(Kind::Bodies) else { return };
    let Ok([mut a, mut b]) = bodies.get_many_mut(contact.pair) else { return };
    let (side, before) = (contact.side, [a.velocity.0, b.velocity.0]);

    let [inverse_a, inverse_b] = contact.inverse_masses;
    let motions = [a.motion(side, inverse_a), b.motion(side, inverse_b)];
    // A scene may set one restitution for every pair. Any above 1 is held to the speed limit.
    let e = shared.map_or(a.restitution.0 * b.restitution.0, |shared| shared.0);
    let e = f64::from(e).min(contact.max_restitution);
    if let Some(speeds) = rebound(motions[0], motions[1], e, *limit) {
        a.velocity.set_towards(side, speeds[0]);
        b.velocity.set_towards(side, speeds[1]);
    }

    let boxes = [a.bounds(), b.bounds()];
    impacts.write(Impact::between(contact.pair, side, boxes, before, [a.velocity.0, b.velocity.0]));
}
