//! Position follows velocity.

use bevy::prelude::*;

use super::{Contacts, Pass, PassSystems, Path, Position, Velocity};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, movement.in_set(PassSystems::Movement));
}

/// Moves the bodies of the next contact up to it or, if there is none, all bodies to the end of
/// the tick.
pub fn movement(contacts: Res<Contacts>, mut bodies: Query<(&mut Position, &mut Path, &Velocity)>) {
    if let Some(contact) = &contacts.current {
        let mut pair = bodies.iter_many_mut(contact.pair);
        while let Some((mut position, mut path, _)) = pair.fetch_next() {
            position.set_if_neq(path.advance(*position, contact.time));
        }
    } else {
        bodies.iter_mut().for_each(|(mut position, mut path, velocity)| {
            position.set_if_neq(path.finish(*position, velocity.0, contacts.end));
        });
    }
}
