//! The small buttons of the lab and of the replay viewer.

use bevy::{
    input_focus::{InputFocus, tab_navigation::TabIndex},
    prelude::*,
    ui_widgets::Button,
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
