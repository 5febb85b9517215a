//! Keeping the settings in their file.

use std::path::PathBuf;

use bevy::prelude::*;

use super::notices::{Notices, Topic};
use crate::{
    controls::Catalog,
    storage::{Settings, SettingsFile},
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<SettingsFile>()
        .add_systems(Last, save.run_if(resource_changed::<Settings>));
}

pub(super) fn load(app: &mut App, path: Option<PathBuf>) {
    let catalog = Catalog::of(app.world());
    let Some(mut file) = path.map(|path| SettingsFile::new(path).with_catalog(catalog)) else {
        return;
    };
    let mistake = file.load().map(|settings| app.world_mut().insert_resource(settings)).err();
    let (path, mut notices) = (file.path().display(), app.world_mut().resource_mut::<Notices>());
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
            |error| format!("Settings are not being saved. {}: {error}", file.path().display());
        notices.set(Topic::Settings, error.map(explain));
    }
}
