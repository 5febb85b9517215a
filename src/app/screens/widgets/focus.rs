//! The focus: moving it by keyboard or gamepad, showing it, and never losing it.

use std::{collections::VecDeque, time::Duration};

use bevy::{
    ecs::system::SystemParam,
    input::keyboard::KeyboardInput,
    input_focus::{
        FocusCause, InputFocus,
        tab_navigation::{NavAction, TabIndex, TabNavigation, TabNavigationPlugin},
    },
    prelude::*,
    text::EditableText,
    ui_widgets::Activate,
};

use crate::{
    app::screens::states::Menu,
    app::storage::Settings,
    desktop::{
        Cue, Palette, PlayCue, Tint,
        devices::{PadPress, read_presses},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TabNavigationPlugin)
        .init_resource::<KeysAreTaken>()
        .add_message::<Nav>()
        .add_systems(PreUpdate, (read_keys, read_pads, move_focus).chain().after(read_presses))
        .add_systems(Update, (keep_focus, ring_the_focus).chain().in_set(FocusSystems));
}

/// After these, in `Update`, the focus is on a widget.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FocusSystems;

/// The widget that takes the focus when nothing else on its screen has it.
#[derive(Component)]
pub(crate) struct HomeFocus;

/// A line about a row, shown while it has the focus. Whatever has one can have the focus of a menu.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Hint(pub Option<String>);

impl Hint {
    pub fn new(words: impl Into<String>) -> Self {
        Self(Some(words.into()))
    }
}

/// What has the focus, for deciding what a key means.
#[derive(SystemParam)]
pub(crate) struct Focus<'w, 's> {
    focus: Res<'w, InputFocus>,
    widgets: Query<'w, 's, (Has<EditableText>, Has<Hint>)>,
}

impl Focus<'_, '_> {
    pub fn is_typing(&self) -> bool {
        self.kind().0
    }

    pub fn is_in_a_menu(&self) -> bool {
        self.kind().1
    }

    fn kind(&self) -> (bool, bool) {
        self.focus.get().and_then(|widget| self.widgets.get(widget).ok()).unwrap_or_default()
    }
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
    focus: Focus,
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
        navs.write(match key.key_code {
            KeyCode::KeyW | KeyCode::KeyS if focus.is_typing() => continue,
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

/// A click on nothing, or a widget that is despawned, would leave Enter with nothing to choose.
fn keep_focus(
    mut focus: ResMut<InputFocus>,
    widgets: Query<(Entity, Ref<Name>, Has<Hint>), With<TabIndex>>,
    home: Query<Entity, With<HomeFocus>>,
    mut last: Local<Option<(Entity, Name)>>,
) {
    if let Some((widget, name, _)) = focus.get().and_then(|widget| widgets.get(widget).ok()) {
        *last = Some((widget, Name::clone(&name)));
        return;
    }
    // A menu's row keeps it. A button hands it to the one that has been spawned in its place.
    let heir = last.as_ref().and_then(|(old, old_name)| {
        widgets.iter().find(|(widget, name, is_a_row)| match is_a_row {
            true => widget == old,
            false => name.is_added() && **name == *old_name,
        })
    });
    if let Some(widget) = heir.map(|(widget, ..)| widget).or(home.iter().next()) {
        focus.set(widget, FocusCause::Navigated);
    }
}

fn ring_the_focus(
    (focus, palette): (Res<InputFocus>, Res<Palette>),
    mut widgets: Query<(Entity, &mut Outline)>,
) {
    for (widget, mut outline) in &mut widgets {
        let tint = if focus.get() == Some(widget) { Tint::Ink } else { Tint::Clear };
        outline.set_if_neq(Outline::new(px(2), px(0), palette.color(tint)));
    }
}
