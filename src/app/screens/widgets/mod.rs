//! The parts that screens are made of. They import no screen, only the states.

mod choice;
mod confirm;
mod double_click;
mod focus;
mod notices;
mod page;
mod page_text;
mod quick_input;
mod row;
mod scroll;
mod small;
mod timeline;

use bevy::prelude::*;

pub(super) use self::{
    choice::{Choice, cycle},
    confirm::Confirmation,
    double_click::DOUBLE_CLICK,
    focus::{KeysAreTaken, Nav},
    notices::{BelowNotices, Notices, Topic, place_of},
    page::{OnBack, Page, Preview, PreviewSystems},
    page_text::Lines,
    row::{Hint, Row, opens, runs},
    small::{FitsAFinger, button, small_button, text_box},
    timeline::{Scrubbed, Timeline, timeline},
};

/// The least width and height of anything that a finger has to hit, in logical pixels.
const FINGER: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((notices::plugin, focus::plugin, quick_input::plugin, double_click::plugin))
        .add_plugins((page::plugin, page_text::plugin, row::plugin, choice::plugin, scroll::plugin))
        .add_plugins((confirm::plugin, small::plugin, timeline::plugin));
}
