//! Keeping the settings in their file, and saying so on screen when that cannot be done.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Menu;
use crate::{
    desktop::{
        Tint,
        theme::{WARM, label},
    },
    storage::{Settings, SettingsFile},
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<SettingsFile>()
        .add_systems(Update, hide_notice_in_play)
        .add_systems(Last, save.run_if(resource_changed::<Settings>));
}

/// How long a notice stays over a match or the lab. Over a menu it stays until it no longer holds.
const NOTICE_SECONDS: f32 = 10.0;

#[derive(Component)]
struct Notice {
    age: f32,
}

pub(super) fn load(app: &mut App, path: Option<PathBuf>) {
    let Some(mut file) = path.map(SettingsFile::new) else {
        return;
    };
    match file.load() {
        Ok(settings) => app.world_mut().insert_resource(settings),
        Err(error) => {
            let path = file.path().display();
            app.world_mut().spawn(notice(format!(
                "{path}: {error}. The defaults are in use, and the file is left as it is."
            )));
        }
    }
    app.insert_resource(file);
}

fn save(
    mut commands: Commands,
    settings: Res<Settings>,
    mut file: If<ResMut<SettingsFile>>,
    notices: Query<Entity, With<Notice>>,
) {
    if file.holds(&settings) {
        return;
    }
    for old in &notices {
        commands.entity(old).despawn();
    }
    if let Err(error) = file.save(&settings) {
        commands.spawn(notice(format!(
            "Settings are not being saved. {}: {error}",
            file.path().display()
        )));
    }
}

fn notice(words: String) -> impl Bundle {
    (
        Notice { age: 0.0 },
        Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            padding: UiRect::axes(px(12), px(4)),
            ..default()
        },
        WARM,
        GlobalZIndex(4),
        Pickable::IGNORE,
        children![label(words, 15.0, Tint::Floor)],
    )
}

fn hide_notice_in_play(
    time: Res<Time<Real>>,
    menu: Res<State<Menu>>,
    mut notices: Query<(&mut Notice, &mut Visibility)>,
) {
    for (mut notice, mut visibility) in &mut notices {
        notice.age += time.delta_secs();
        let hidden = *menu == Menu::None && notice.age > NOTICE_SECONDS;
        visibility.set_if_neq(if hidden { Visibility::Hidden } else { Visibility::Inherited });
    }
}
