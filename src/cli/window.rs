//! Opening the desktop game on one of its screens.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::Error;
use crate::{
    controls::MatchPlan,
    desktop::DesktopPlugin,
    game::Seed,
    plugin::{PongPlugin, StagesPlugin, TwistsPlugin},
    replay::{Replay, ReplayPlugin},
    scene::Scene,
    screens::{Opening, ScreensPlugin},
    storage::{RecordsFile, ReplayShelf, SettingsFile},
};

pub fn title() -> Result<(), Error> {
    open(Opening::Title)
}

pub fn play(plan: MatchPlan) -> Result<(), Error> {
    open(Opening::Match(Box::new(plan)))
}

pub fn replay(replay: Arc<Replay>, path: PathBuf) -> Result<(), Error> {
    open(Opening::Replay(replay, path))
}

pub fn lab(scene: Scene) -> Result<(), Error> {
    open(Opening::Lab(scene))
}

fn open(opening: Opening) -> Result<(), Error> {
    let screens = ScreensPlugin {
        opening,
        settings_file: SettingsFile::usual_path(),
        records_file: RecordsFile::usual_path(),
        replays_folder: ReplayShelf::usual_path(),
        seed: Seed::unpredictable(),
    };
    let exit = App::new()
        .add_plugins((DesktopPlugin, PongPlugin, TwistsPlugin, StagesPlugin, ReplayPlugin, screens))
        .run();
    if exit.is_success() { Ok(()) } else { Err(Error::Window) }
}
