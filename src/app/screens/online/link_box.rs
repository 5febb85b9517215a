//! The box that a link, or a relay's address, is typed or pasted into.

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{AutoFocus, FocusedInput},
    prelude::*,
    text::{EditableText, TextEdit},
    ui_widgets::Activate,
};

use crate::{
    app::screens::widgets::{Hint, Page, text_box},
    desktop::{Tint, devices::UsesTouch},
    text::shortened_to,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Typed>()
        .add_observer(activate_on_enter)
        .add_systems(Update, (keep_in_step, write_hint));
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
pub(super) struct LinkBox;

/// Enter triggers `Activate` on it.
pub(super) fn add_link_box<'a>(page: &'a mut Page, name: &'static str) -> EntityCommands<'a> {
    let has_focus = page.takes_focus(name);
    let frame = Node { width: percent(98), margin: px(12).bottom(), flex_shrink: 0.0, ..default() };
    let frame = page.add((frame, Tint::Line)).id();
    let mut text = page.commands.spawn((
        LinkBox,
        text_box(LONGEST, 17.0),
        Name::new(name),
        Hint(None),
        ChildOf(frame),
    ));
    text.insert(Node {
        width: percent(100),
        min_height: px(44),
        padding: UiRect::axes(px(8), px(12)),
        ..default()
    })
    .insert_if(AutoFocus, || has_focus);
    text
}

fn write_hint(touch: Res<UsesTouch>, mut hint: Single<&mut Hint, With<LinkBox>>) {
    hint.set_if_neq(Hint::new(if touch.0 {
        "Tap Paste to fill it in"
    } else {
        "Ctrl+V pastes  ·  Enter goes on"
    }));
}

fn activate_on_enter(
    key: On<FocusedInput<KeyboardInput>>,
    mut commands: Commands,
    boxes: Query<(), With<LinkBox>>,
) {
    let KeyboardInput { key_code, state, repeat, .. } = key.input;
    if key_code == KeyCode::Enter
        && state.is_pressed()
        && !repeat
        && boxes.contains(key.focused_entity)
    {
        commands.trigger(Activate { entity: key.focused_entity });
    }
}

fn keep_in_step(link_box: Single<(&mut EditableText, Ref<LinkBox>)>, mut typed: ResMut<Typed>) {
    let (mut text, marker) = link_box.into_inner();
    let typed = &mut *typed;
    let old = marker.is_added().then(|| typed.text.clone());
    typed.text = text.value().to_string();
    // A line break that was pasted with a link would scroll it out of sight.
    let broken = typed.text.contains(['\n', '\r']).then(|| typed.text.clone());
    if let Some(words) = typed.replacement.take().or(old).or(broken) {
        typed.text = shortened_to(words.trim().lines().next().unwrap_or_default(), LONGEST);
        text.editor_mut().set_text(&typed.text);
        text.queue_edit(TextEdit::SelectAll);
    }
}
