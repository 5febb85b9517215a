//! Who steers. Each controller comes down to a paddle's `Steering`, and changes nothing else.

mod catalog;
mod computer;
mod intent;
mod keyboard;
mod level;
mod opponent;
mod plan;
mod players;
mod prediction;
mod sight;

use bevy::prelude::*;

pub(crate) use self::opponent::{HUMAN, OpponentList};
#[cfg(feature = "online")]
pub(crate) use self::prediction::ComputerTurn;
pub use self::{
    catalog::Catalog,
    computer::Computer,
    intent::{Device, DeviceSystems, Intent},
    keyboard::{Keyboard, Keys},
    level::Level,
    opponent::{Opponent, OpponentApp},
    plan::MatchPlan,
    players::{Player, Players},
    prediction::{Approach, Prediction, PredictionApp},
};
use crate::state::SaveApp;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((intent::plugin, keyboard::plugin, players::plugin))
        .add_plugins((prediction::plugin, computer::plugin))
        .register_type::<(Intent, Keyboard, Players)>()
        // Which keys a person uses, and what they are pressing, is not the match's business.
        .leave_unsaved::<Keyboard>()
        .leave_unsaved::<Intent>()
        .leave_unsaved::<Players>()
        .init_resource::<OpponentList>()
        .leave_unsaved::<OpponentList>();
}
