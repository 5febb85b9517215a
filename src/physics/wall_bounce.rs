//! Bodies rebound from the closed edges of the arena.

use bevy::prelude::*;

use super::{
    Contacts, Impact, Restitution, SpeedLimit, Wall,
    impulse::off_a_wall,
    solver::{Body, Kind},
};

/// Sends the body that is at a wall back, at its speed times the restitution, and writes an
/// [`Impact`].
pub fn wall_bounce(
    contacts: Res<Contacts>,
    limit: Res<SpeedLimit>,
    mut bodies: Query<Body>,
    walls: Query<&Restitution, With<Wall>>,
    mut impacts: MessageWriter<Impact>,
) {
    let Some(contact) = contacts.of_kind(Kind::Wall) else { return };
    let [entity, wall] = contact.pair;
    let (Ok(mut body), Ok(wall)) = (bodies.get_mut(entity), walls.get(wall)) else { return };
    let (side, before) = (contact.side, body.velocity.0);

    let e = f64::from(body.restitution.0 * wall.0).min(contact.max_restitution);
    let speed = off_a_wall(body.motion(side, contact.inverse_masses[0]), e, *limit);
    body.velocity.set_towards(side, speed);

    let point = body.position.0 + side.outward() * body.collider.half();
    impacts.write(Impact::at_wall(contact.pair, side, point, before, body.velocity.0));
}
