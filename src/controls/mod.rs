//! Who steers. Each controller comes down to a paddle's `Steering`, and changes nothing else.

mod catalog;
mod computer;
mod intent;
mod keyboard;
mod level;
mod opponent;
mod plan;
mod players;
mod threat;

use bevy::prelude::*;

pub use self::{
    catalog::Catalog,
    computer::Computer,
    intent::{Device, DeviceSystems, Intent},
    keyboard::{Keyboard, Keys},
    level::Level,
    opponent::{Opponent, OpponentApp},
    plan::MatchPlan,
    players::{Player, Players},
};
pub(crate) use self::{computer::steer_by_computer, opponent::OpponentList};
use crate::state::{SaveApp, leave_unrecorded, save_where_found};

/// The data, and what happens outside a tick. The rest is scheduled in `plugin.rs`.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((intent::plugin, keyboard::plugin, players::plugin))
        .register_type::<(Computer, Intent, Keyboard, Players)>()
        // Which keys a person uses, and what they are pressing, is not the match's business.
        .leave_unsaved::<Keyboard>()
        .leave_unsaved::<Intent>()
        .leave_unsaved::<Players>()
        .init_resource::<OpponentList>()
        .leave_unsaved::<OpponentList>();
    save_where_found::<Computer>(app, "computer");
    leave_unrecorded::<Computer>(app);
}
