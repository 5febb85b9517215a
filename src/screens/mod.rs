//! The whole program: the title screen, the menus, a match and the lab, and the ways between them.

mod flow;
mod lab;
mod lineup;
mod menus;
mod navigation;
mod notices;
mod results;
mod saving;
mod states;

use std::path::PathBuf;

use bevy::prelude::*;

use self::states::{Menu, Screen};
use crate::{controls::MatchPlan, desktop::ShowBanner, game::Seed, scene::Scene};

/// Makes the whole desktop game: menus, stages, the collision lab, settings and records.
///
/// Add it after `DesktopPlugin`, `PongPlugin`, `TwistsPlugin` and `StagesPlugin`.
pub struct ScreensPlugin {
    /// What to show first.
    pub opening: Opening,
    /// Where settings are kept, if anywhere.
    pub settings_file: Option<PathBuf>,
    /// Where records are kept, if anywhere.
    pub records_file: Option<PathBuf>,
    /// Where the seeds of the matches that the menus start come from.
    pub seed: Seed,
}

/// The first thing that the desktop game shows.
#[derive(Clone, Debug)]
pub enum Opening {
    /// The title screen.
    Title,
    /// A match, straight away, with the keys and handicaps of the settings.
    Match(Box<MatchPlan>),
    /// The collision lab, on this scene.
    Lab(Scene),
}

impl Plugin for ScreensPlugin {
    fn build(&self, app: &mut App) {
        let (screen, menu) = match &self.opening {
            Opening::Title => (Screen::Title, Menu::Title),
            Opening::Match(plan) => {
                app.insert_resource(lineup::Chosen(*plan.clone()));
                (Screen::Match, Menu::None)
            }
            Opening::Lab(scene) => {
                app.insert_resource(lab::Bench::new(scene.clone()));
                (Screen::Lab, Menu::None)
            }
        };
        app.add_plugins(notices::plugin);
        saving::load(app, self.settings_file.clone());
        results::load(app, self.records_file.clone());
        app.world_mut().remove_resource::<ShowBanner>();
        app.insert_resource(lineup::NextSeed(self.seed))
            .insert_state(screen)
            .insert_state(menu)
            .add_plugins((
                navigation::plugin,
                lineup::plugin,
                flow::plugin,
                results::plugin,
                menus::plugin,
                saving::plugin,
                lab::plugin,
            ));
    }
}
