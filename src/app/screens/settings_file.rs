//! Keeping the settings in their file, and giving the desktop its share of them.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    disk_queue::{DiskQueue, Queued, SaveSystems},
    widgets::{Notices, Topic, place_of},
};
use crate::{
    app::storage::{Settings, SettingsFile},
    controls::Catalog,
    desktop::Preferences,
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Settings>()
        .add_systems(RunFixedMainLoop, share_preferences)
        .add_systems(Last, save.run_if(resource_changed::<Settings>).in_set(SaveSystems));
}

pub(super) fn load(app: &mut App, path: Option<PathBuf>) {
    let catalog = Catalog::of(app.world());
    let Some(mut file) = path.map(|path| SettingsFile::new(path).with_catalog(catalog)) else {
        return;
    };
    let mistake = file.load().map(|settings| app.world_mut().insert_resource(settings)).err();
    let (path, mut notices) = (place_of(file.path()), app.world_mut().resource_mut::<Notices>());
    let explain =
        |error| format!("{path}: {error}. The defaults are in use, and the file is left as it is.");
    notices.set(Topic::Settings, mistake.map(explain));
    notices.set(Topic::UnknownKey, file.warning().map(|warning| format!("{path}: {warning}")));
    app.insert_resource(Queued::new(file));
}

fn save(
    settings: Res<Settings>,
    file: If<Res<Queued<SettingsFile>>>,
    mut queue: ResMut<DiskQueue>,
) {
    let settings = settings.clone();
    queue.push(file.job(move |file| {
        let outcome = (!file.holds(&settings)).then(|| file.save(&settings));
        let place = place_of(file.path());
        move |world: &mut World| {
            let Some(outcome) = outcome else { return };
            let explain = |error| format!("Settings are not being saved. {place}: {error}");
            world.resource_mut::<Notices>().set(Topic::Settings, outcome.err().map(explain));
        }
    }));
}

fn share_preferences(mut settings: ResMut<Settings>, mut preferences: ResMut<Preferences>) {
    // F11 and Alt+Enter change `Preferences::full_screen`, so that is copied back.
    if preferences.is_changed()
        && !preferences.is_added()
        && preferences.full_screen != settings.full_screen
    {
        settings.full_screen = preferences.full_screen;
    }
    preferences.set_if_neq(Preferences {
        volume: if settings.muted { 0.0 } else { settings.volume.fraction() },
        full_screen: settings.full_screen,
        game_speed: settings.game_speed.fraction(),
        reduced_motion: settings.reduced_motion,
        high_contrast: settings.high_contrast,
    });
}
