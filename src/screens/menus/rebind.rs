//! Giving a paddle a new key.

use bevy::{
    input::{InputSystems, keyboard::KeyboardInput},
    prelude::*,
};

use crate::{
    desktop::devices::KeyNames,
    screens::{
        navigation::Nav,
        states::{Menu, Rebinding},
    },
    storage::{Settings, reserved_for},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(Menu::Keys), |mut rebinding: ResMut<Rebinding>| *rebinding = default())
        .add_systems(PreUpdate, silence_shortcuts.after(InputSystems))
        .add_systems(Update, take_the_next_key);
}

/// A key that is offered as a binding does not also open the inspector or fill the screen.
fn silence_shortcuts(rebinding: Res<Rebinding>, mut keys: ResMut<ButtonInput<KeyCode>>) {
    if rebinding.waiting_for.is_some() {
        keys.clear();
    }
}

fn take_the_next_key(
    (mut keys, mut navs): (MessageReader<KeyboardInput>, MessageReader<Nav>),
    (names, touches): (Res<KeyNames>, Res<Touches>),
    mut rebinding: ResMut<Rebinding>,
    mut settings: ResMut<Settings>,
) {
    let pressed = keys
        .read()
        .filter(|key| key.state.is_pressed() && !key.repeat)
        .last()
        .map(|key| key.key_code);
    let moved_on = navs.read().count() > 0 || touches.any_just_pressed();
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
