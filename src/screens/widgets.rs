//! The small buttons of the lab and of the replay viewer, and boxes to type in.

use bevy::{
    input_focus::{InputFocus, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextCursorStyle},
    ui_widgets::{Button, SelectAllOnFocus},
};

use crate::desktop::{Palette, Tint, theme::label};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, ring_the_focus);
}

pub(super) fn button(action: impl Component, words: &'static str, min_width: f32) -> impl Bundle {
    let node = Node {
        min_width: px(min_width),
        height: px(30),
        padding: px(10).horizontal(),
        flex_shrink: 0.0,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let text = (label(words, 16.0, Tint::Ink), TextLayout::no_wrap());
    (
        action,
        Button,
        TabIndex(0),
        Name::new(words),
        node,
        Tint::Line,
        Outline::default(),
        children![text],
    )
}

/// One line of text. It has no background of its own.
pub(super) fn text_box(most_characters: usize, size: f32) -> impl Bundle {
    (
        EditableText { max_characters: Some(most_characters), ..default() },
        TextCursorStyle {
            color: Color::WHITE,
            selection_color: Color::srgb(0.1, 0.45, 0.65),
            ..default()
        },
        (TextFont::from_font_size(size), TextLayout::no_wrap(), Tint::Ink),
        Node { width: percent(100), padding: UiRect::axes(px(6), px(3)), ..default() },
        (SelectAllOnFocus, TabIndex(0), Outline::default()),
    )
}

fn ring_the_focus(
    focus: Res<InputFocus>,
    palette: Res<Palette>,
    mut widgets: Query<(Entity, &mut Outline)>,
) {
    for (entity, mut outline) in &mut widgets {
        let tint = if focus.get() == Some(entity) { Tint::Ink } else { Tint::Clear };
        outline.set_if_neq(Outline::new(px(2), px(0), palette.color(tint)));
    }
}
