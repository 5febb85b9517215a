//! Naming keys as the player's keyboard layout does.

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
    },
    platform::collections::HashMap,
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyNames>().add_systems(PreUpdate, learn_names.after(InputSystems));
}

/// What each key has been seen to type. Bevy tells a key's letter only when it is pressed.
#[derive(Resource, Default)]
pub(crate) struct KeyNames(HashMap<KeyCode, String>);

impl KeyNames {
    pub fn of(&self, key: KeyCode) -> String {
        let english = format!("{key:?}");
        match key {
            KeyCode::ArrowUp => "↑".into(),
            KeyCode::ArrowDown => "↓".into(),
            KeyCode::ArrowLeft => "←".into(),
            KeyCode::ArrowRight => "→".into(),
            _ if english.starts_with("Numpad") => english,
            _ => self
                .0
                .get(&key)
                .cloned()
                .unwrap_or_else(|| english.replace("Key", "").replace("Digit", "")),
        }
    }
}

fn learn_names(mut presses: MessageReader<KeyboardInput>, mut names: ResMut<KeyNames>) {
    for press in presses.read() {
        if let Key::Character(letter) = &press.logical_key {
            names.0.insert(press.key_code, letter.to_uppercase());
        }
    }
}
