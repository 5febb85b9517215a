//! Position follows velocity.

use bevy::prelude::*;

use super::{
    Contacts,
    solver::{Moving, MovingItem, Segment},
};

/// Moves the two bodies of the next contact up to it or, if no contact is left, every body to the
/// end of the tick.
pub fn movement(mut contacts: ResMut<Contacts>, mut bodies: Query<Moving>) {
    if let Some(contact) = contacts.current() {
        for entity in contact.pair {
            if let Ok(mut body) = bodies.get_mut(entity) {
                advance(&mut body, &contacts);
            }
        }
    } else {
        for mut body in &mut bodies {
            advance(&mut body, &contacts);
            contacts.finish(&mut body);
        }
        contacts.end_tick();
    }
}

/// The sum is in `f64`, so that a slow body far from the origin still moves.
#[inline(always)]
fn advance(body: &mut MovingItem, contacts: &Contacts) {
    if let Some(Segment { mut position, velocity, dt }) = contacts.segment(body) {
        position += velocity * dt;
        body.put_at(position);
    }
}
