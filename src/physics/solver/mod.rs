//! What makes `movement`, `collision` and `wall_bounce` exact at any speed, and quick in a crowd.
//!
//! As a tick starts, `find_contacts.rs` copies each body into a `solid`. The `timeline` asks the
//! `broad_phase` what is near each, `sweep`s those pairs, and takes their contacts from the `queue`
//! in order. An impact gets a pass. A contact that is `lasting` is settled by a `pool`, and gets
//! none. Under a `force`, straight `chords` stand for parabolas.
//! Each other file is one special case.

mod bodies;
mod broad_phase;
mod budget;
mod chords;
mod contacts;
mod crowd;
mod edges;
mod entries;
mod find_contacts;
mod follow;
mod force;
mod gain;
mod grid;
mod join;
mod lasting;
mod overlap;
mod packed;
mod path;
mod pool;
mod queries;
mod queue;
mod slot_map;
mod solid;
mod sweep;
mod timeline;

use bevy::prelude::*;

pub use self::{
    budget::InexactTicks, contacts::Contacts, find_contacts::find_contacts, path::Path,
};
pub(crate) use self::{
    contacts::{Kind, Segment},
    entries::InsideSensors,
    find_contacts::find_next_contact,
    grid::Grid,
    queries::{Body, Moving, MovingItem},
    solid::{Role, Solid},
    sweep::{meet, meet_wall},
};
use crate::state::{Restored, SaveApp, save_where_found};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<(Contacts, InexactTicks, Path)>()
        .init_resource::<InexactTicks>()
        .init_resource::<InsideSensors>()
        .save_resource::<InexactTicks>("inexact_ticks")
        .save_resource::<InsideSensors>("inside_sensors");
    save_where_found::<Path>(app, "path");

    // This is worked out afresh in every tick.
    app.init_resource::<Contacts>()
        .leave_unsaved::<Contacts>()
        .add_observer(|_: On<Restored>, mut contacts: ResMut<Contacts>| contacts.abandon_tick());
}
