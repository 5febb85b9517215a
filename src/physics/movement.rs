//! Position follows velocity.

use bevy::prelude::*;

use super::{Contacts, Path, Position, Velocity};

/// Moves the bodies of the next contact up to it or, if there is none, all bodies to the end of
/// the tick.
///
/// That stretch is a body's leg. It is travelled in `f64`, whose extra digits a [`Path`] keeps. The
/// loop over the bodies is in `solver/contacts.rs`; `examples/from_scratch.rs` has the plain one.
pub fn movement(
    mut contacts: ResMut<Contacts>,
    mut bodies: Query<(Entity, &mut Position, &mut Velocity, &mut Path)>,
) {
    contacts.for_each_leg(&mut bodies, |position, velocity, dt| *position += velocity * dt);
}
