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
    actions::{Action, Asked, Edit, SLOW_MOTION},
    editor::Editor,
    files::{Answer, FileAction, Question},
};
use crate::{
    app::screens::widgets::Nav,
    app::storage::Settings,
    desktop::{
        IN_A_BROWSER, Paused, Tint,
        clock::GameClock,
        theme::{ACCENT, set_text},
    },
    scene::Unit,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(press)
        .add_systems(RunFixedMainLoop, (read_keys, ask_before_closing).in_set(LabSystems::Read))
        .add_systems(Update, light_buttons.in_set(LabSystems::Show));
}

/// On the button of a panel that is being shown.
#[derive(Component)]
pub(super) struct InFront;

fn press(event: On<Activate>, actions: Query<&Action>, mut asked: ResMut<Asked>) {
    asked.extend(actions.get(event.entity).cloned());
}

fn read_keys(
    (mut keys, mut navs): (MessageReader<KeyboardInput>, MessageReader<Nav>),
    held: Res<ButtonInput<Key>>,
    (mut focus, boxes): (ResMut<InputFocus>, Query<(), With<EditableText>>),
    (question, mut asked): (Option<Res<Question>>, ResMut<Asked>),
) {
    let is_down = |key: Key| held.pressed(key.clone()) || held.just_released(key);
    let is_command = is_down(Key::Control) || is_down(Key::Super);
    let is_typing = focus.get().is_some_and(|widget| boxes.contains(widget));
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        asked.push(match (&key.logical_key, key.key_code) {
            (Key::Character(letter), _) if is_command => match &*letter.to_lowercase() {
                "z" if !is_down(Key::Shift) => Action::Undo,
                "z" | "y" => Action::Redo,
                "s" if !IN_A_BROWSER => Action::Save,
                "o" if !IN_A_BROWSER => Action::File(FileAction::Open),
                _ => continue,
            },
            (_, KeyCode::PageUp) => Action::PreviousImpact,
            (_, KeyCode::PageDown) => Action::NextImpact,
            _ if is_typing => continue,
            (_, KeyCode::Comma) => Action::StepBack,
            (_, KeyCode::Period) => Action::Step,
            (_, KeyCode::Delete) if !key.repeat => Action::Edit(Edit::Remove),
            _ => continue,
        });
    }
    if navs.read().filter(|nav| matches!(nav, Nav::Escape | Nav::Back)).count() > 0 {
        if question.is_some() {
            asked.push(Action::Answer(Answer::Cancel));
        } else if is_typing {
            focus.clear();
        } else {
            asked.push(Action::Leave);
        }
    }
}

/// Bevy would close the window as this frame ends.
fn ask_before_closing(
    mut requests: ResMut<Messages<WindowCloseRequested>>,
    mut asked: ResMut<Asked>,
) {
    asked.extend(requests.drain().map(|_| Action::Close));
}

/// A button that is switched on is filled.
fn light_buttons(
    (editor, settings, game_clock, paused): (
        Res<Editor>,
        Res<Settings>,
        Res<GameClock>,
        Res<Paused>,
    ),
    mut buttons: Query<(&Action, Has<InFront>, &mut Tint, &Children)>,
    mut labels: Query<(&mut Text, &mut Tint), Without<Action>>,
) {
    for (action, is_in_front, mut tint, children) in &mut buttons {
        let is_on = match *action {
            Action::Tab(tab) => tab == editor.tab,
            Action::Panel(_) => is_in_front,
            Action::Slow => game_clock.speed == Some(SLOW_MOTION),
            Action::Light => settings.light_lab,
            Action::Edit(Edit::Walls) => editor.scene().walls,
            Action::Edit(Edit::Metres) => editor.scene().unit == Unit::Metre,
            _ => false,
        };
        tint.set_if_neq(if is_on { ACCENT } else { Tint::Line });
        if let Some((mut text, mut tint)) = labels.iter_many_mut(children).fetch_next() {
            tint.set_if_neq(if is_on { Tint::Floor } else { Tint::Ink });
            match *action {
                Action::RunOrPause => {
                    set_text(&mut text, if paused.cause().is_some() { "Run" } else { "Pause" })
                }
                Action::Save => {
                    set_text(&mut text, if editor.is_unsaved() { "Save •" } else { "Save" })
                }
                Action::Tab(tab) => set_text(&mut text, editor.tab_title(tab)),
                _ => {}
            }
        }
    }
}
