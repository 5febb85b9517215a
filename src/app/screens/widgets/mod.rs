//! The parts that screens are made of. They import no screen, only the states.

mod button;
mod callback;
mod choice;
mod confirm;
mod double_click;
mod focus;
mod last_chosen;
mod notices;
mod page;
mod page_text;
mod quick_input;
mod row;
mod scroll;
mod text_box;
mod timeline;
mod transport;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
pub use self::text_box::enter_text;
pub(super) use self::{
    button::{Face, FitsAFinger, ForFingers, button},
    callback::{Callback, IntoCallback, opens, runs},
    choice::{Choice, cycle},
    confirm::{Confirmation, close_dialog, menu_behind, open_dialog},
    double_click::DOUBLE_CLICK,
    focus::{Focus, Hint, KeysAreTaken, Nav},
    last_chosen::LastChosen,
    notices::{BelowNotices, Notices, Topic, place_of},
    page::{OnBack, Page, Preview, PreviewSystems},
    page_text::Lines,
    row::Row,
    scroll::{SLIP, scrolling_list},
    text_box::{has_no_keys_waiting, text_box},
    timeline::{Timeline, timeline},
    transport::{Transport, spawn_transport_buttons},
};

/// The least width and height of anything that a finger has to hit, in logical pixels.
const FINGER: f32 = 44.0;
/// The least size of any text.
pub(super) const SMALL_TEXT: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((notices::plugin, focus::plugin, quick_input::plugin, double_click::plugin))
        .add_plugins((page::plugin, page_text::plugin, row::plugin, choice::plugin, scroll::plugin))
        .add_plugins((confirm::plugin, button::plugin, text_box::plugin))
        .add_plugins((timeline::plugin, transport::plugin, last_chosen::plugin));
}
