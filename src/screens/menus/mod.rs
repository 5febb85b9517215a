//! The menus: what is on each, how it looks and how it is worked.

mod items;
mod layout;
mod list;
mod pages;
mod rebind;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((list::plugin, rebind::plugin));
}
