//! The devices that need a window. Each only reports to a person's `Intent`.

mod key_names;
mod mouse;
mod own_device;
mod pad_presses;
mod pad_seats;
mod touch;

use bevy::prelude::*;

pub(crate) use self::{
    key_names::KeyNames,
    own_device::OwnDevice,
    pad_presses::{PadPress, read_presses},
    pad_seats::PadSeats,
    touch::{TakesFingers, UsesTouch},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        key_names::plugin,
        own_device::plugin,
        pad_presses::plugin,
        pad_seats::plugin,
        mouse::plugin,
        touch::plugin,
    ));
}
