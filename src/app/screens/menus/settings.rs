//! The settings that are not part of a match.

use bevy::prelude::*;

use crate::{
    app::screens::{
        states::{Menu, Mode},
        widgets::{Choice, LastChosen, Page, opens},
    },
    desktop::{IN_A_BROWSER, NoFullScreen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Settings), spawn);
}

fn spawn(
    commands: Commands,
    (mode, last): (Res<State<Mode>>, Res<LastChosen>),
    no_full_screen: Option<Res<NoFullScreen>>,
) {
    let mut page = Page::new(commands, Menu::Settings);
    let shortcut = if IN_A_BROWSER {
        "Alt+Enter does this anywhere"
    } else {
        "F11 or Alt+Enter does this anywhere"
    };
    page.start_on(last.row_in(Menu::Settings));
    page.heading("Settings");
    page.choice("Volume", Choice::percent(|settings| &mut settings.volume, 10));
    page.choice("Mute", Choice::flag(|settings| &mut settings.muted));
    if no_full_screen.is_none() {
        page.choice(
            "Full screen",
            Choice::flag(|settings| &mut settings.full_screen).hint(shortcut),
        );
    }
    page.choice(
        "Game speed",
        Choice::percent(|settings| &mut settings.game_speed, 10)
            .hint("Below 100%, results still count, and are marked as assisted"),
    );
    page.choice(
        "Reduced motion",
        Choice::flag(|settings| &mut settings.reduced_motion)
            .hint("No trail, flash, sparks or shake, and nothing moves beside the menus"),
    );
    page.choice("High contrast", Choice::flag(|settings| &mut settings.high_contrast));
    page.row("Keys").observe(opens(Menu::Keys));
    page.back_to(if *mode == Mode::Menus { Menu::More } else { Menu::Pause });
}
