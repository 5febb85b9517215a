//! Opening the desktop game on one of its screens.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{Error, announce::Announcer};
use crate::{
    controls::MatchPlan,
    desktop::DesktopPlugin,
    game::Seed,
    net::{Online, Trouble},
    plugin::{PongPlugin, StagesPlugin, TwistsPlugin},
    replay::{Replay, ReplayPlugin},
    scene::Scene,
    screens::{Milestone, Opening, ScreensPlugin, enter_room},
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

pub fn online(
    enter: impl FnOnce() -> Result<Online, Trouble>,
    announcer: Announcer,
) -> Result<(), Error> {
    let mut app = game(Opening::Lobby);
    enter_room(app.world_mut(), enter()?);
    // The window shows all of this too, so it plays on if nobody reads it.
    app.add_observer(move |milestone: On<Milestone>, mut commands: Commands| match *milestone {
        Milestone::Open(ref link) => _ = announcer.link(link),
        Milestone::Won { hash } => {
            commands.queue(move |world: &mut World| _ = announcer.result(world, hash))
        }
    });
    run(app)
}

fn open(opening: Opening) -> Result<(), Error> {
    run(game(opening))
}

fn run(mut app: App) -> Result<(), Error> {
    if app.run().is_success() { Ok(()) } else { Err(Error::Window) }
}

fn game(opening: Opening) -> App {
    let screens = ScreensPlugin {
        opening,
        settings_file: SettingsFile::usual_path(),
        records_file: RecordsFile::usual_path(),
        replays_folder: ReplayShelf::usual_path(),
        seed: Seed::unpredictable(),
    };
    let mut app = App::new();
    app.add_plugins((DesktopPlugin, PongPlugin, TwistsPlugin, StagesPlugin, ReplayPlugin, screens));
    app
}
