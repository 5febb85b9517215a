//! Naming keys as the player's keyboard layout does.

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
    },
    platform::collections::HashMap,
    prelude::*,
};

use crate::controls::Keys;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyNames>().add_systems(PreUpdate, learn_names.after(InputSystems));
}

/// What each key has been seen to type. Bevy tells a key's letter only when it is pressed.
#[derive(Resource, Default)]
pub(crate) struct KeyNames(HashMap<KeyCode, String>);

impl KeyNames {
    pub fn of_pair(&self, keys: Keys) -> String {
        format!("{} / {}", self.of(keys.up), self.of(keys.down))
    }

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

fn learn_names(
    mut presses: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut names: ResMut<KeyNames>,
) {
    // With one of these a key types something other than its name.
    let modifiers = [KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltLeft, KeyCode::AltRight];
    let is_plain = !keys.any_pressed(modifiers) && !keys.any_just_released(modifiers);
    for press in presses.read().filter(|press| is_plain && press.state.is_pressed()) {
        if let Key::Character(letter) = &press.logical_key {
            // The capital of ß is two letters.
            let capital = Some(letter.to_uppercase()).filter(|upper| upper.chars().count() == 1);
            names.0.insert(press.key_code, capital.unwrap_or(letter.to_string()));
        }
    }
}
