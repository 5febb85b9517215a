//! F11 and Alt+Enter fill the screen.

use bevy::{
    input::{ButtonState, InputSystems, keyboard::KeyboardInput},
    prelude::*,
    window::WindowMode,
};

use crate::desktop::Preferences;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, take_alt_enter.before(InputSystems)).add_systems(
        Update,
        (toggle_full_screen, apply_full_screen)
            .chain()
            .run_if(not(resource_exists::<NoFullScreen>)),
    );
}

/// Present where the screen cannot be filled, as in an iPhone's browser.
#[derive(Resource)]
pub(crate) struct NoFullScreen;

/// The press is used up here, so that it does not also choose something in a menu.
fn take_alt_enter(
    mut keys: MessageMutator<KeyboardInput>,
    held: Res<ButtonInput<KeyCode>>,
    mut preferences: ResMut<Preferences>,
) {
    let mut has_alt = held.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]);
    for key in keys.read() {
        match key.key_code {
            KeyCode::AltLeft | KeyCode::AltRight => has_alt = key.state.is_pressed(),
            KeyCode::Enter | KeyCode::NumpadEnter if has_alt && key.state.is_pressed() => {
                preferences.full_screen ^= !key.repeat;
                key.state = ButtonState::Released;
            }
            _ => {}
        }
    }
}

fn toggle_full_screen(keys: Res<ButtonInput<KeyCode>>, mut preferences: ResMut<Preferences>) {
    if keys.just_pressed(KeyCode::F11) {
        preferences.full_screen ^= true;
    }
}

fn apply_full_screen(
    preferences: Res<Preferences>,
    mut windows: Query<&mut Window>,
    mut applied: Local<bool>,
) {
    if std::mem::replace(&mut *applied, preferences.full_screen) == preferences.full_screen {
        return;
    }
    for mut window in &mut windows {
        window.mode = match preferences.full_screen {
            true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            false => WindowMode::Windowed,
        };
    }
}
