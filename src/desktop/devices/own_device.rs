//! In doubles, each person has the one device that they took their seat with.

use bevy::prelude::*;

use crate::state::SaveApp;

pub(super) fn plugin(app: &mut App) {
    app.leave_unsaved::<OwnDevice>();
}

/// On a person's paddle, which no other device then steers.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OwnDevice {
    /// The first pair, or the second.
    Keys(usize),
    Mouse,
    /// Counting from 0, in the order that pads were first used.
    Pad(usize),
    /// Any number of people can share the screen.
    Finger,
}

impl OwnDevice {
    /// `None` for keys, which have names of their own.
    pub fn name(self) -> Option<String> {
        match self {
            Self::Keys(_) => None,
            Self::Mouse => Some("Mouse".into()),
            Self::Pad(number) => Some(format!("Gamepad {}", number + 1)),
            Self::Finger => Some("A finger".into()),
        }
    }
}
