//! The menus: what is on each, how it looks and how it is worked.

mod choices;
mod confetti;
mod items;
mod layout;
mod list;
mod online;
mod page;
mod pages;
mod preview;
mod rebind;
mod records;
mod result;
mod row;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        layout::plugin,
        list::plugin,
        rebind::plugin,
        preview::plugin,
        confetti::plugin,
    ));
}
