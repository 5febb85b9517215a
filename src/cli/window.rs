//! Opening the desktop game on one of its screens.

use bevy::prelude::*;

use super::Error;
use crate::{
    controls::MatchPlan,
    desktop::DesktopPlugin,
    game::Seed,
    plugin::{PongPlugin, StagesPlugin, TwistsPlugin},
    scene::Scene,
    screens::{Opening, ScreensPlugin},
    storage::{RecordsFile, SettingsFile},
};

pub fn title() -> Result<(), Error> {
    open(Opening::Title)
}

pub fn play(plan: MatchPlan) -> Result<(), Error> {
    open(Opening::Match(Box::new(plan)))
}

pub fn lab(scene: Scene) -> Result<(), Error> {
    open(Opening::Lab(scene))
}

fn open(opening: Opening) -> Result<(), Error> {
    let screens = ScreensPlugin {
        opening,
        settings_file: SettingsFile::usual_path(),
        records_file: RecordsFile::usual_path(),
        seed: Seed::unpredictable(),
    };
    let exit = App::new()
        .add_plugins((DesktopPlugin, PongPlugin, TwistsPlugin, StagesPlugin, screens))
        .run();
    if exit.is_success() { Ok(()) } else { Err(Error::Window) }
}
