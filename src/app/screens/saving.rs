//! Keeping the settings in their file, and giving the desktop its share of them.

use std::path::PathBuf;

use bevy::prelude::*;

use super::widgets::{Notices, Topic, place_of};
use crate::{
    app::storage::{Settings, SettingsFile},
    controls::Catalog,
    desktop::Preferences,
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<(Settings, SettingsFile)>()
        .add_systems(RunFixedMainLoop, share_preferences)
        .add_systems(Last, save.run_if(resource_changed::<Settings>));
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
    app.insert_resource(file);
}

fn save(settings: Res<Settings>, mut file: If<ResMut<SettingsFile>>, mut notices: ResMut<Notices>) {
    if !file.holds(&settings) {
        let error = file.save(&settings).err();
        let explain =
            |error| format!("Settings are not being saved. {}: {error}", place_of(file.path()));
        notices.set(Topic::Settings, error.map(explain));
    }
}

fn share_preferences(mut settings: ResMut<Settings>, mut preferences: ResMut<Preferences>) {
    // The desktop's own keys change this one.
    if preferences.is_changed()
        && !preferences.is_added()
        && preferences.full_screen != settings.full_screen
    {
        settings.full_screen = preferences.full_screen;
    }
    *preferences = Preferences {
        volume: if settings.muted { 0.0 } else { settings.volume.fraction() },
        full_screen: settings.full_screen,
        game_speed: settings.game_speed.fraction(),
        reduced_motion: settings.reduced_motion,
        high_contrast: settings.high_contrast,
    };
}
