//! A button of the lab or the replay viewer, and how any small widget grows to fit a finger.

use bevy::{input_focus::tab_navigation::TabIndex, prelude::*, ui_widgets::Button};

use super::{FINGER, SMALL_TEXT};
use crate::desktop::{
    Tint,
    devices::UsesTouch,
    theme::{ACCENT, PaintSystems, label, set_text},
    view::View,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ForFingers>()
        .add_systems(First, notice_fingers)
        .add_systems(PostUpdate, (fit_fingers, write_faces).before(PaintSystems));
}

/// True after a touch, and in a window of a phone's size.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct ForFingers(pub bool);

/// A widget that is at least this wide, and grows to 44 pixels each way [`ForFingers`].
#[derive(Component)]
pub(crate) struct FitsAFinger(pub f32);

/// What a button shows. Change it at any time.
#[derive(Component, PartialEq)]
pub(crate) struct Face {
    pub words: String,
    /// A button that is switched on is filled.
    pub is_on: bool,
}

impl Face {
    pub fn new(words: impl Into<String>) -> Self {
        Self { words: words.into(), is_on: false }
    }
}

/// Observe `Activate` on it.
pub(crate) fn button<W: Into<String>>(words: W) -> impl Bundle + use<W> {
    let (words, size) = (words.into(), 26.0);
    let node = Node {
        height: px(size),
        padding: px(7).horizontal(),
        flex_shrink: 0.0,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    (
        (Button, TabIndex(0), Name::new(words.clone()), Face::new(words), FitsAFinger(size)),
        (node, Tint::Line, Outline::default()),
        children![(label("", SMALL_TEXT, Tint::Ink), TextLayout::no_wrap())],
    )
}

fn notice_fingers(touch: Res<UsesTouch>, view: Res<View>, mut fingers: ResMut<ForFingers>) {
    fingers.set_if_neq(ForFingers(touch.0 || view.is_small()));
}

fn fit_fingers(fingers: Res<ForFingers>, mut widgets: Query<(Ref<FitsAFinger>, &mut Node)>) {
    let least = if fingers.0 { FINGER } else { 0.0 };
    for (usual, mut node) in &mut widgets {
        if usual.is_changed() || fingers.is_changed() {
            (node.min_width, node.min_height) = (px(usual.0.max(least)), px(least));
        }
    }
}

fn write_faces(
    mut buttons: Query<(&Face, &mut Tint, &Children), Changed<Face>>,
    mut labels: Query<(&mut Text, &mut Tint), Without<Face>>,
) {
    for (face, mut backing, children) in &mut buttons {
        let Ok((mut text, mut ink)) = labels.get_mut(children[0]) else { continue };
        (*backing, *ink) = if face.is_on { (ACCENT, Tint::Floor) } else { (Tint::Line, Tint::Ink) };
        set_text(&mut text, &face.words);
    }
}
