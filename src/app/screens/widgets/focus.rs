//! One set of menu commands from the keyboard and every gamepad.

use std::{collections::VecDeque, time::Duration};

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{
        FocusCause, InputFocus,
        tab_navigation::{NavAction, TabNavigation, TabNavigationPlugin},
    },
    prelude::*,
    text::EditableText,
    ui_widgets::Activate,
};

use crate::{
    app::screens::states::Menu,
    app::storage::Settings,
    desktop::{
        Cue, PlayCue,
        devices::{PadPress, read_presses},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TabNavigationPlugin)
        .init_resource::<KeysAreTaken>()
        .add_message::<Nav>()
        .add_systems(PreUpdate, (read_keys, read_pads, move_focus).chain().after(read_presses));
}

/// Bevy's widgets take care of Enter, Space, Tab and the pointer. This is the rest.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Previous,
    Next,
    /// A gamepad's lower face button, or the keypad's Enter.
    Confirm,
    /// The arrow keys: -1 for left, 1 for right.
    KeySideways(i32),
    /// The same from a gamepad.
    PadSideways(i32),
    /// A gamepad's right face button.
    Back,
    /// Esc, or Start: pauses a match, and otherwise goes back.
    Escape,
}

/// While this is true, keys do not work the menus.
#[derive(Resource, Default)]
pub(crate) struct KeysAreTaken(pub bool);

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    (are_taken, menu, settings): (Res<KeysAreTaken>, Res<State<Menu>>, Res<Settings>),
    (focus, boxes): (Res<InputFocus>, Query<(), With<EditableText>>),
    (time, mut playing_until): (Res<Time<Real>>, Local<Duration>),
    mut may_repeat: Local<bool>,
    mut navs: MessageWriter<Nav>,
) {
    // A key that was steering as a menu opened must not run down it.
    *may_repeat &= !menu.is_changed();
    for key in keys.read().filter(|key| key.state.is_pressed() && !are_taken.0) {
        // A player who is still tapping at their paddle as the match ends is not working its result.
        let is_in_play = match **menu {
            Menu::None | Menu::SlowMotion => true,
            Menu::Result => time.elapsed() < *playing_until,
            _ => false,
        };
        if is_in_play && settings.is_bound(key.key_code) {
            *playing_until = time.elapsed() + Duration::from_millis(600);
            if *menu == Menu::Result {
                continue;
            }
        }
        *may_repeat |= !key.repeat;
        if !*may_repeat {
            continue;
        }
        let is_typing = focus.get().is_some_and(|widget| boxes.contains(widget));
        navs.write(match key.key_code {
            KeyCode::KeyW | KeyCode::KeyS if is_typing => continue,
            KeyCode::ArrowUp | KeyCode::KeyW => Nav::Previous,
            KeyCode::ArrowDown | KeyCode::KeyS => Nav::Next,
            KeyCode::ArrowLeft | KeyCode::KeyA => Nav::KeySideways(-1),
            KeyCode::ArrowRight | KeyCode::KeyD => Nav::KeySideways(1),
            KeyCode::NumpadEnter if !key.repeat => Nav::Confirm,
            KeyCode::Escape if !key.repeat => Nav::Escape,
            _ => continue,
        });
    }
}

/// A resting menu may find several presses at once. They are given one in every other frame, so that
/// each finds the menu that the last one opened.
fn read_pads(
    mut presses: MessageReader<PadPress>,
    mut waiting: Local<VecDeque<Option<Nav>>>,
    mut navs: MessageWriter<Nav>,
) {
    for press in presses.read() {
        let nav = match press.button {
            GamepadButton::DPadUp => Nav::Previous,
            GamepadButton::DPadDown => Nav::Next,
            GamepadButton::DPadLeft => Nav::PadSideways(-1),
            GamepadButton::DPadRight => Nav::PadSideways(1),
            GamepadButton::South => Nav::Confirm,
            GamepadButton::East => Nav::Back,
            GamepadButton::Start => Nav::Escape,
            _ => continue,
        };
        waiting.extend([Some(nav), None]);
    }
    navs.write_batch(waiting.pop_front().flatten());
}

fn move_focus(
    mut commands: Commands,
    mut navs: MessageReader<Nav>,
    order: TabNavigation,
    mut focus: ResMut<InputFocus>,
    mut sounds: MessageWriter<PlayCue>,
) {
    for nav in navs.read() {
        let action = match (nav, focus.get()) {
            (Nav::Previous, _) => NavAction::Previous,
            (Nav::Next, _) => NavAction::Next,
            (Nav::Confirm, Some(entity)) => {
                commands.trigger(Activate { entity });
                continue;
            }
            _ => continue,
        };
        let next = order
            .navigate(&focus, action)
            .or_else(|_| order.navigate(&InputFocus::default(), action));
        if let Ok(next) = next {
            focus.set(next, FocusCause::Navigated);
            sounds.write(PlayCue { cue: Cue::MenuMove, x: 0.0 });
        }
    }
}
