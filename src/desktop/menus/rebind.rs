//! Giving a paddle a new key.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

use super::{Menu, navigation::Nav};
use crate::desktop::{
    Settings,
    key_names::KeyNames,
    settings::{Binding, reserved_for},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_systems(OnExit(Menu::Keys), |mut rebinding: ResMut<Rebinding>| *rebinding = default())
        .add_systems(Update, take_the_next_key);
}

#[derive(Resource, Default)]
pub(super) struct Rebinding {
    pub waiting_for: Option<Binding>,
    /// What to tell the player about the key that they pressed.
    pub remark: Option<String>,
}

impl Rebinding {
    pub fn of(binding: Binding) -> Self {
        Self { waiting_for: Some(binding), remark: Some("Esc keeps the old key".into()) }
    }
}

fn take_the_next_key(
    (mut keys, mut navs): (MessageReader<KeyboardInput>, MessageReader<Nav>),
    names: Res<KeyNames>,
    mut rebinding: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
) {
    let pressed = keys
        .read()
        .filter(|key| key.state.is_pressed() && !key.repeat)
        .last()
        .map(|key| key.key_code);
    let moved_on = navs.read().count() > 0;
    // The key that chose the row is not the new key.
    if rebinding.is_changed() {
        return;
    }
    match (rebinding.waiting_for, pressed) {
        _ if moved_on => *rebinding = default(),
        (Some(_), Some(KeyCode::Escape)) => *rebinding = default(),
        (Some(binding), Some(key)) => {
            let name = names.of(key);
            if let Some(purpose) = reserved_for(key) {
                rebinding.remark = Some(format!("{name} is kept for {purpose}. Press another key"));
                return;
            }
            let remark = settings.bind(binding, key).map(|rival| {
                format!(
                    "{name} was in use, so “{}” is now {}",
                    rival.label(),
                    names.of(settings.key(rival))
                )
            });
            *rebinding = Rebinding { waiting_for: None, remark };
        }
        _ => {}
    }
}
