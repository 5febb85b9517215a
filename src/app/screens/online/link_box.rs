//! The box that a link, or a relay's address, is typed or pasted into.

use bevy::{
    prelude::*,
    text::{EditableText, TextEdit},
};

use crate::{
    app::screens::widgets::{Hint, Page},
    desktop::devices::UsesTouch,
    text::shortened_to,
};

pub(super) fn plugin(app: &mut App) {
    // Bevy has put this frame's keys into the box by `Last`.
    app.init_resource::<Typed>().add_systems(Update, write_hint).add_systems(Last, keep_in_step);
}

/// In characters. It is more than a link may have, so that a long one is told so.
const LONGEST: usize = 1000;

/// What is in the box. It outlasts the page, so that a slip can be put right.
#[derive(Resource, Default)]
pub(super) struct Typed {
    pub text: String,
    /// Text to put in the box, in place of what is there.
    pub replacement: Option<String>,
}

#[derive(Component)]
struct LinkBox;

/// Enter triggers `Activate` on it.
pub(super) fn add_link_box<'a>(page: &'a mut Page, name: &'static str) -> EntityCommands<'a> {
    let mut text = page.text_box(name, "", LONGEST);
    text.insert(LinkBox);
    text
}

fn write_hint(touch: Res<UsesTouch>, mut hint: Single<&mut Hint, With<LinkBox>>) {
    hint.set_if_neq(Hint::new(if touch.0 {
        "Tap Paste to fill it in"
    } else {
        "Ctrl+V pastes  ·  Enter goes on"
    }));
}

fn keep_in_step(link_box: Single<(&mut EditableText, Ref<LinkBox>)>, mut typed: ResMut<Typed>) {
    let (mut text, marker) = link_box.into_inner();
    let typed = &mut *typed;
    let old = marker.is_added().then(|| typed.text.clone());
    typed.text = text.value().to_string();
    // A line break that was pasted with a link would scroll it out of sight.
    let broken = typed.text.contains(['\n', '\r']).then(|| typed.text.clone());
    if let Some(words) = typed.replacement.take().or(old).or(broken) {
        typed.text = shortened_to(&words.split_whitespace().collect::<Vec<_>>().join(" "), LONGEST);
        text.editor_mut().set_text(&typed.text);
        text.queue_edit(TextEdit::SelectAll);
    }
}
