//! The whole program: the title screen, the menus, a match and the lab, and the ways between them.

mod disk_queue;
mod file_dialog;
mod flow;
mod lab;
mod lineup;
mod menus;
#[cfg(feature = "online")]
mod online;
mod open_file;
mod page_request;
mod pause_button;
mod record_keeping;
mod remote;
mod replays;
mod settings_file;
mod stage_list;
mod states;
mod widgets;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

#[cfg(feature = "online")]
pub use self::online::{Milestone, enter_room, join_room, online_of};
use self::states::{Menu, Mode};
pub use self::{disk_queue::wait_for_the_disk, lineup::OpeningCount};
#[cfg(target_family = "wasm")]
pub(super) use self::{
    lab::has_unsaved_scene,
    open_file::open_file,
    page_request::{Copied, PageRequest},
    widgets::enter_text,
};
use crate::{
    app::storage::{RecordsFile, ReplayStore, Settings, SettingsFile},
    controls::MatchPlan,
    definition::Game,
    desktop::{DesktopPlugin, ShowBanner},
    game::Seed,
    replay::Replay,
    scene::SceneFile,
};

/// Makes the whole desktop game: menus, online play, stages, replays, the collision lab, settings and records.
///
/// Add it after `DesktopPlugin` and a [`Game`].
pub struct ScreensPlugin {
    /// What to show first.
    pub opening: Opening,
    /// Where settings are kept, if anywhere.
    pub settings_file: Option<PathBuf>,
    /// Where records are kept, if anywhere. The folders `stages` and `rooms` are beside it.
    pub records_file: Option<PathBuf>,
    /// Where replays are kept, if anywhere.
    pub replays_folder: Option<PathBuf>,
    /// Where the seeds of the matches that the menus start come from.
    pub seed: Seed,
}

/// The program as its players have it, with its files in their usual places.
pub(crate) fn whole_game(game: &Game, opening: Opening) -> App {
    let screens = ScreensPlugin {
        opening,
        settings_file: SettingsFile::usual_path(game),
        records_file: RecordsFile::usual_path(game),
        replays_folder: ReplayStore::usual_path(game),
        seed: Seed::unpredictable(),
    };
    let mut app = App::new();
    app.add_plugins((DesktopPlugin, game.clone(), screens));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(lab::rescue::plugin);
    let world = app.world_mut();
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        (window.title, window.name) = (game.title(), Some(game.name.into()));
    }
    app
}

/// The first thing that the desktop game shows.
#[derive(Clone, Debug)]
pub enum Opening {
    /// The title screen.
    Title,
    /// A match, straight away, with the keys and handicaps of the settings.
    Match(Box<MatchPlan>),
    /// The viewer, on this replay from this file.
    Replay(Arc<Replay>, PathBuf),
    /// The lobby of the room that is given to `enter_room`.
    Lobby,
    /// The collision lab, on this scene.
    Lab(Box<SceneFile>),
}

impl Plugin for ScreensPlugin {
    fn build(&self, app: &mut App) {
        let (mode, menu) = match &self.opening {
            Opening::Title => (Mode::Menus, Menu::Title),
            Opening::Match(plan) => {
                app.insert_resource(lineup::Chosen(*plan.clone()));
                match lineup::needs_seats(plan) {
                    true => (Mode::Menus, Menu::Seats),
                    false => (Mode::Match, Menu::None),
                }
            }
            Opening::Replay(replay, path) => {
                let (replay, path) = (replay.clone(), path.clone());
                app.add_systems(Startup, move |world: &mut World| {
                    replays::watch(world, replay.clone(), path.clone())
                });
                (Mode::Replay, Menu::Viewer)
            }
            Opening::Lobby => (Mode::Menus, Menu::Lobby),
            Opening::Lab(file) => {
                app.init_resource::<lab::Editor>()
                    .world_mut()
                    .resource_mut::<lab::Editor>()
                    .open(*file.clone());
                (Mode::Lab, Menu::None)
            }
        };
        app.init_resource::<Settings>().register_type::<Game>().add_plugins(widgets::plugin);
        if let Some(folder) = &self.replays_folder {
            app.insert_resource(ReplayStore(folder.clone()));
        }
        settings_file::load(app, self.settings_file.clone());
        record_keeping::load(app, self.records_file.clone());
        app.world_mut().remove_resource::<ShowBanner>();
        let stages = self.records_file.as_ref().map(|file| file.with_file_name("stages"));
        app.insert_resource(lineup::NextSeed(self.seed))
            .insert_resource(stage_list::Stages::new(stages))
            .insert_state(mode)
            .add_plugins((states::plugin, disk_queue::plugin, file_dialog::plugin))
            .insert_resource(NextState::Pending(menu))
            .add_plugins((
                lineup::plugin,
                stage_list::plugin,
                flow::plugin,
                record_keeping::plugin,
                replays::plugin,
                remote::plugin,
                pause_button::plugin,
                open_file::plugin,
                menus::plugin,
                settings_file::plugin,
                lab::plugin,
            ));
        #[cfg(feature = "online")]
        app.add_plugins(online::plugin(
            self.records_file.as_ref().map(|file| file.with_file_name("rooms")),
        ));
    }
}

#[cfg(target_family = "wasm")]
pub(crate) fn is_on_the_title(world: &World) -> bool {
    world.get_resource::<State<Menu>>().is_none_or(|menu| *menu == Menu::Title)
}
