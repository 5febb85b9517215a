//! The small buttons of the lab and of the replay viewer, and boxes to type in.

use bevy::{
    input_focus::{InputFocus, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextCursorStyle},
    ui_widgets::{Button, SelectAllOnFocus},
};

use super::FINGER;
use crate::desktop::{
    Palette, Tint,
    devices::UsesTouch,
    theme::{ACCENT, label},
    view::View,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (ring_the_focus, fit_fingers));
}

/// A small widget that grows, by touch and in a window of a phone's size. This is its usual least width.
#[derive(Component)]
pub(crate) struct FitsAFinger(pub f32);

fn fit_fingers(
    (touch, view): (Res<UsesTouch>, Res<View>),
    mut widgets: Query<(&FitsAFinger, &mut Node)>,
) {
    let least = if touch.0 || view.is_small() { FINGER } else { 0.0 };
    for (usual, mut node) in &mut widgets {
        let sized =
            Node { min_width: px(usual.0.max(least)), min_height: px(least), ..node.clone() };
        node.set_if_neq(sized);
    }
}

pub(crate) fn button(action: impl Component, words: &'static str, min_width: f32) -> impl Bundle {
    sized_button(action, words.into(), vec2(min_width, 30.0), 16.0)
}

pub(crate) fn small_button<A: Component, W: Into<String>>(
    action: A,
    words: W,
) -> impl Bundle + use<A, W> {
    sized_button(action, words.into(), vec2(26.0, 26.0), 14.0)
}

fn sized_button(action: impl Component, words: String, least: Vec2, size: f32) -> impl Bundle {
    let node = Node {
        min_width: px(least.x),
        height: px(least.y),
        padding: px(size - 6.0).horizontal(),
        flex_shrink: 0.0,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let text = (label(words.clone(), size, Tint::Ink), TextLayout::no_wrap());
    let text = Children::spawn_one(text);
    (action, Button, TabIndex(0), Name::new(words), node, Tint::Line, Outline::default(), text)
}

/// One line of text. It has no background of its own.
pub(crate) fn text_box(most_characters: usize, size: f32) -> impl Bundle {
    (
        EditableText { max_characters: Some(most_characters), ..default() },
        TextCursorStyle::default(),
        (TextFont::from_font_size(size), TextLayout::no_wrap(), Tint::Ink),
        Node { width: percent(100), padding: UiRect::axes(px(6), px(3)), ..default() },
        (SelectAllOnFocus, TabIndex(0), Outline::default()),
    )
}

fn ring_the_focus(
    focus: Res<InputFocus>,
    palette: Res<Palette>,
    mut widgets: Query<(Entity, &mut Outline, Option<&mut TextCursorStyle>)>,
) {
    for (entity, mut outline, cursor) in &mut widgets {
        let tint = if focus.get() == Some(entity) { Tint::Ink } else { Tint::Clear };
        outline.set_if_neq(Outline::new(px(2), px(0), palette.color(tint)));
        if let Some(mut cursor) = cursor.filter(|cursor| cursor.is_added() || palette.is_changed())
        {
            cursor.color = palette.color(Tint::Ink);
            cursor.selection_color = palette.color(ACCENT).with_alpha(0.35);
        }
    }
}
