//! One row of a menu. The one with the focus is held between two paddles.

use bevy::{
    input_focus::{FocusCause, InputFocus, tab_navigation::TabIndex},
    prelude::*,
    ui::InteractionDisabled,
    ui_widgets::{Activate, Button},
};

use super::{
    FINGER,
    focus::{FocusSystems, Hint},
};
use crate::desktop::{
    Cue, PlayCue, Tint,
    devices::UsesTouch,
    theme::{ACCENT, WARM, label, set_text},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(sound_the_choice)
        .init_resource::<PointerHasJustCome>()
        .add_systems(First, notice_the_pointer)
        .add_observer(focus_on_hover)
        .add_systems(Update, (highlight, write_hint).after(FocusSystems));
}

pub(super) const TEXT: f32 = 21.0;

/// Where hints are written.
#[derive(Component)]
pub(super) struct HintText;

/// A part of a row that has this colour while the row has the focus.
#[derive(Component)]
struct Lit {
    row: Entity,
    tint: Tint,
}

/// What a row says. Most need only their words, from which one is made.
#[derive(Default)]
pub(crate) struct Row {
    pub name: String,
    /// Small, before the name, in a column of this width.
    pub before: Option<(String, f32)>,
    /// Small, at the far end.
    pub after: Option<(String, Tint)>,
    /// Leaves room at the far end for the caller's own children.
    pub has_a_value: bool,
    pub is_disabled: bool,
    /// For a long name.
    pub is_small: bool,
}

impl From<&str> for Row {
    fn from(name: &str) -> Self {
        Self { name: name.into(), ..default() }
    }
}

/// The width of a value, and of the two arrows that change it.
const VALUE: f32 = 168.0;
const PADDLE: f32 = 7.0;
const GAP: f32 = 10.0;

impl Row {
    pub(super) fn build(self, row: &mut EntityCommands) {
        let is_wide = self.has_a_value || self.before.is_some();
        let node = Node {
            width: if is_wide { percent(100) } else { px(320) },
            max_width: percent(100),
            min_height: px(FINGER),
            padding: UiRect {
                left: px(PADDLE + GAP),
                right: px(PADDLE + if self.has_a_value { VALUE } else { GAP }),
                ..default()
            },
            flex_shrink: 0.0,
            align_items: AlignItems::Center,
            column_gap: px(GAP),
            // Otherwise a name counts towards the length of its list as if each word had a line.
            overflow: Overflow::clip(),
            ..default()
        };
        let id = row.id();
        let lit = |tint| (Lit { row: id, tint }, Tint::Clear);
        row.insert((Button, TabIndex(0), Name::new(self.name.clone()), Hint(None), node))
            .insert(lit(Tint::Line))
            .insert_if(InteractionDisabled, || self.is_disabled);

        let paddle = full_height(px(PADDLE));
        row.with_child((Node { left: px(0), ..paddle.clone() }, lit(ACCENT), Pickable::IGNORE));
        row.with_child((Node { right: px(0), ..paddle }, lit(WARM), Pickable::IGNORE));
        let size = if self.is_small { 17.0 } else { TEXT };
        if let Some((words, width)) = self.before {
            let column = Node { width: px(width), flex_shrink: 0.0, ..default() };
            row.with_child((
                label(words, 15.0, Tint::Quiet),
                TextLayout::new(Justify::Center, LineBreak::NoWrap),
                column,
            ));
        }
        let ink = if self.is_disabled { Tint::Quiet } else { Tint::Ink };
        row.with_child((
            label(self.name, size, ink),
            TextLayout::justify(if is_wide { Justify::Left } else { Justify::Center }),
            Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..default() },
        ));
        if let Some((words, tint)) = self.after {
            let column = Node { flex_shrink: 0.0, ..default() };
            row.with_child((label(words, 17.0, tint), TextLayout::no_wrap(), column));
        }
    }

    /// The room that `has_a_value` leaves.
    pub fn value_box() -> impl Bundle {
        (Node { right: px(PADDLE), ..full_height(px(VALUE)) }, Pickable::IGNORE)
    }

    pub fn value_text() -> impl Bundle {
        (label("", TEXT, ACCENT), TextLayout::no_wrap())
    }

    /// The rest of such a row, where its name is.
    pub(super) fn name_box() -> Node {
        Node { left: px(0), right: px(PADDLE + VALUE), ..full_height(Val::Auto) }
    }
}

pub(super) fn full_height(width: Val) -> Node {
    Node {
        position_type: PositionType::Absolute,
        top: px(0),
        bottom: px(0),
        width,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    }
}

fn sound_the_choice(
    chosen: On<Activate>,
    rows: Query<&Hint, Without<InteractionDisabled>>,
    mut sounds: MessageWriter<PlayCue>,
) {
    if rows.contains(chosen.entity) {
        sounds.write(PlayCue { cue: Cue::MenuChoose, x: 0.0 });
    }
}

/// A window that opens under a resting pointer is told that it has come, and then that it has moved.
#[derive(Resource, Default)]
struct PointerHasJustCome(bool);

fn notice_the_pointer(
    mut entries: MessageReader<CursorEntered>,
    mut has_come: ResMut<PointerHasJustCome>,
) {
    has_come.0 = entries.read().count() > 0;
}

/// Only a pointer that moves takes the focus, so a menu that opens under it starts where it should.
fn focus_on_hover(
    moved: On<PointerMove>,
    (rows, has_come): (Query<&Hint>, Res<PointerHasJustCome>),
    mut focus: ResMut<InputFocus>,
) {
    if rows.contains(moved.entity) && focus.get() != Some(moved.entity) && !has_come.0 {
        focus.set(moved.entity, FocusCause::Navigated);
    }
}

fn highlight(focus: Res<InputFocus>, mut parts: Query<(&Lit, &mut Tint)>) {
    for (lit, mut tint) in &mut parts {
        tint.set_if_neq(if focus.get() == Some(lit.row) { lit.tint } else { Tint::Clear });
    }
}

fn write_hint(
    (focus, touch): (Res<InputFocus>, Res<UsesTouch>),
    rows: Query<&Hint>,
    mut texts: Query<&mut Text, With<HintText>>,
) {
    let usual = if touch.0 { "" } else { "Enter chooses  ·  Esc goes back" };
    let own = focus.get().and_then(|row| rows.get(row).ok()?.0.as_deref());
    texts.iter_mut().for_each(|mut text| set_text(&mut text, own.unwrap_or(usual)));
}
