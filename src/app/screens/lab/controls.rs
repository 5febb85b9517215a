//! The lab's buttons and keys.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::InputFocus,
    prelude::*,
    text::EditableText,
    ui_widgets::Activate,
    window::WindowCloseRequested,
};

use super::{
    LabSystems,
    actions::{Action, Asked, Edit},
    editor::Editor,
    form::HasLeftABox,
};
use crate::{
    app::screens::widgets::{Face, Focus, Transport},
    app::storage::Settings,
    desktop::IN_A_BROWSER,
    scene::Unit,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(press)
        .add_systems(RunFixedMainLoop, (read_keys, ask_before_closing).in_set(LabSystems::Read))
        .add_systems(Update, write_faces.in_set(LabSystems::Show));
}

fn press(event: On<Activate>, actions: Query<&Action>, mut asked: ResMut<Asked>) {
    asked.extend(actions.get(event.entity).cloned());
}

/// Esc leaves a box that is being typed in, and otherwise the lab.
pub(super) fn go_back(
    mut focus: ResMut<InputFocus>,
    (boxes, mut has_left): (Query<&EditableText>, ResMut<HasLeftABox>),
    mut asked: ResMut<Asked>,
) {
    if std::mem::take(&mut has_left.0) || focus.get().is_some_and(|widget| boxes.contains(widget)) {
        focus.clear();
    } else {
        asked.push(Action::Leave);
    }
}

fn read_keys(
    (mut keys, mut requests): (MessageReader<KeyboardInput>, MessageReader<Transport>),
    (held, focus): (Res<ButtonInput<Key>>, Focus),
    mut asked: ResMut<Asked>,
) {
    asked.extend(requests.read().copied().map(Action::Transport));
    let is_down = |key: Key| held.pressed(key.clone()) || held.just_released(key);
    let is_command = is_down(Key::Control) || is_down(Key::Super);
    for key in keys.read().filter(|key| key.state.is_pressed() && !focus.is_in_a_menu()) {
        asked.push(match (&key.logical_key, key.key_code) {
            (Key::Character(letter), _) if is_command => match &*letter.to_lowercase() {
                "z" if !is_down(Key::Shift) => Action::Undo,
                "z" | "y" => Action::Redo,
                "s" if !IN_A_BROWSER => Action::Save,
                "o" if !IN_A_BROWSER => Action::Open,
                _ => continue,
            },
            (_, KeyCode::Delete) if !key.repeat && !focus.is_typing() => Action::Edit(Edit::Remove),
            _ => continue,
        });
    }
}

/// Bevy would close the window as this frame ends.
fn ask_before_closing(
    mut requests: ResMut<Messages<WindowCloseRequested>>,
    mut asked: ResMut<Asked>,
) {
    asked.extend(requests.drain().map(|_| Action::CloseTheWindow));
}

fn write_faces(
    editor: Res<Editor>,
    settings: Res<Settings>,
    mut buttons: Query<(&Action, &mut Face)>,
) {
    for (action, mut face) in &mut buttons {
        let (words, is_on) = match *action {
            Action::Tab(tab) => (editor.tab_title(tab), tab == editor.tab),
            Action::Save => (if editor.is_unsaved() { "Save •" } else { "Save" }.into(), false),
            Action::Light => (face.words.clone(), settings.light_lab),
            Action::Edit(Edit::Walls) => (face.words.clone(), editor.scene().walls),
            Action::Edit(Edit::Metres) => (face.words.clone(), editor.scene().unit == Unit::Metre),
            _ => continue,
        };
        face.set_if_neq(Face { words, is_on });
    }
}
