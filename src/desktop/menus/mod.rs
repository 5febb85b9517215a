//! The title screen, the menus, and the flow between them, a match and the lab.

mod flow;
mod items;
mod layout;
mod list;
pub(super) mod navigation;
mod pages;
mod rebind;
mod storage;

use std::path::PathBuf;

use bevy::prelude::*;

pub(super) use self::flow::{clear_arena, go_to_title};
use crate::Opening;

/// Makes the whole desktop game: menus, the collision lab and the settings file.
///
/// Add it after `DesktopPlugin`, `PongPlugin` and `TwistsPlugin`.
pub struct MenusPlugin {
    /// What to show first.
    pub opening: Opening,
    /// Where settings are kept, if anywhere.
    pub settings_file: Option<PathBuf>,
}

impl MenusPlugin {
    /// `pong/settings.toml` in the platform's folder for configuration.
    pub fn usual_settings_file() -> Option<PathBuf> {
        dirs::config_dir().map(|folder| folder.join("pong").join("settings.toml"))
    }
}

impl Plugin for MenusPlugin {
    fn build(&self, app: &mut App) {
        let (stage, menu) = match &self.opening {
            Opening::Title => (Stage::Title, Menu::Title),
            Opening::Match(plan) => {
                app.insert_resource(plan.clone());
                (Stage::Match, Menu::None)
            }
            Opening::Lab(scene) => {
                app.insert_resource(super::lab::Bench::new(scene.clone()));
                (Stage::Lab, Menu::None)
            }
        };
        storage::load(app, self.settings_file.clone());
        app.insert_resource(HasMenus).insert_state(stage).insert_state(menu).add_plugins((
            navigation::plugin,
            flow::plugin,
            list::plugin,
            rebind::plugin,
            storage::plugin,
            super::lab::plugin,
        ));
    }
}

/// Tells the rest of the desktop that pausing and rematches are taken care of.
#[derive(Resource)]
pub(super) struct HasMenus;

/// What the arena is being used for.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Title,
    Match,
    Lab,
}

/// The menu in front of it.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Menu {
    None,
    Title,
    Options,
    Settings,
    Keys,
    Pause,
    Result,
}
