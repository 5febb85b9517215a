//! What makes `movement`, `collision` and `wall_bounce` exact at any speed, and quick in a crowd.
//!
//! Start at `find_contacts.rs`. It takes each body's `path`, asks the `broad_phase` what is near it,
//! `sweep`s those pairs, and puts each `contact` in the `queue`. The rest are special cases.

mod broad_phase;
mod contact;
mod crowd;
mod crush;
mod entries;
mod find_contacts;
mod grid;
mod jam;
mod join;
mod memory;
mod path;
mod queries;
mod queue;
mod strain;
mod sweep;

use bevy::prelude::*;

use self::memory::Memory;
pub(crate) use self::{
    broad_phase::BroadPhase,
    contact::{Contact, Kind},
    crush::turn_crushing_blocks,
    join::{share_forces, share_impacts},
    path::{Role, Shape},
    queries::Body,
};
pub use self::{
    find_contacts::find_contacts,
    jam::InexactTicks,
    join::{Joined, NeverJoins},
    path::Path,
    queue::Contacts,
};
use crate::state::{Restored, SaveApp, save_where_found};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<(Contacts, InexactTicks, Joined, NeverJoins, Path)>()
        .init_resource::<InexactTicks>()
        .init_resource::<Memory>()
        .save_resource::<InexactTicks>("inexact_ticks")
        .save_resource::<Memory>("solver");
    save_where_found::<Path>(app, "path");
    save_where_found::<Joined>(app, "joined");
    save_where_found::<NeverJoins>(app, "never_joins");

    // This is worked out afresh in every tick.
    app.init_resource::<Contacts>()
        .leave_unsaved::<Contacts>()
        .add_observer(|_: On<Restored>, mut contacts: ResMut<Contacts>| contacts.abandon_tick());
}
