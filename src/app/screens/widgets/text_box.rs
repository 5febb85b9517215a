//! A box to type one line in. Enter triggers `Activate` on it.

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{AutoFocus, FocusedInput, InputFocusSystems, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
    ui::UiSystems,
    ui_widgets::{Activate, SelectAllOnFocus, TextInput},
};

use super::{FINGER, SMALL_TEXT, button::ForFingers, focus::Hint, page::Page};
use crate::desktop::{Palette, Tint, theme::ACCENT};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_enter)
        .add_systems(
            PreUpdate,
            activate.run_if(has_no_keys_waiting).after(InputFocusSystems::Dispatch),
        )
        .add_systems(PostUpdate, style.before(UiSystems::Prepare));
}

/// Enter has been pressed in this box.
#[derive(Component)]
struct Entered;

/// It takes at most `longest` characters. Its background is its parent's.
pub(crate) fn text_box(name: &'static str, text: &str, longest: usize) -> impl Bundle + use<> {
    let mut editable = EditableText { max_characters: Some(longest), ..default() };
    editable.editor_mut().set_text(text);
    editable.queue_edit(TextEdit::TextEnd(false));
    (
        (TextInput, editable, Name::new(name), TextCursorStyle::default(), SelectAllOnFocus),
        (TextFont::from_font_size(SMALL_TEXT), TextLayout::no_wrap(), Tint::Ink),
        (Node { width: percent(100), ..default() }, TabIndex(0), Outline::default()),
    )
}

impl Page<'_, '_> {
    /// Adds a [`text_box`] as a row of its own.
    pub fn text_box(
        &mut self,
        name: &'static str,
        text: &str,
        longest: usize,
    ) -> EntityCommands<'_> {
        let has_focus = self.takes_focus(name);
        let frame =
            Node { width: percent(98), margin: px(6).vertical(), flex_shrink: 0.0, ..default() };
        let frame = self.add((frame, Tint::Line)).id();
        let mut row =
            self.commands.spawn((text_box(name, text, longest), Hint(None), ChildOf(frame)));
        row.insert_if(AutoFocus, || has_focus);
        row
    }
}

/// Does what typing a text over the old one, and Enter, would do.
#[cfg(target_family = "wasm")]
pub fn enter_text(mut text_box: EntityWorldMut, words: &str) {
    if let Some(mut text) = text_box.get_mut::<EditableText>() {
        text.queue_edit(TextEdit::SelectAll);
        text.queue_edit(TextEdit::Backspace);
        text.queue_edit(TextEdit::Insert(words.into()));
    }
    text_box.insert(Entered);
}

/// Bevy puts a key into its box only as the frame ends. What was typed has to count before the Enter
/// or the click that came just after it.
pub(crate) fn has_no_keys_waiting(boxes: Query<&EditableText>) -> bool {
    boxes.iter().all(|text| text.pending_edits.is_empty())
}

fn note_enter(
    key: On<FocusedInput<KeyboardInput>>,
    mut commands: Commands,
    boxes: Query<(), With<EditableText>>,
) {
    let KeyboardInput { key_code, state, repeat, .. } = key.input;
    let is_enter = key_code == KeyCode::Enter && state.is_pressed() && !repeat;
    if is_enter && boxes.contains(key.focused_entity) {
        commands.entity(key.focused_entity).insert(Entered);
    }
}

fn activate(mut commands: Commands, boxes: Query<Entity, With<Entered>>) {
    for entity in &boxes {
        commands.entity(entity).remove::<Entered>().trigger(|entity| Activate { entity });
    }
}

fn style(
    (fingers, palette): (Res<ForFingers>, Res<Palette>),
    mut boxes: Query<(&mut TextCursorStyle, &mut Node, Has<Hint>)>,
) {
    for (mut cursor, mut node, is_a_row) in &mut boxes {
        if cursor.is_added() || fingers.is_changed() || palette.is_changed() {
            let margin =
                if fingers.0 || is_a_row { (FINGER - SMALL_TEXT) / 2.0 - 1.0 } else { 3.0 };
            node.padding = UiRect::axes(px(6), px(margin));
            cursor.color = palette.color(Tint::Ink);
            cursor.selection_color = palette.color(ACCENT).with_alpha(0.35);
        }
    }
}
