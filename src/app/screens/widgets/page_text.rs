//! What a menu has to say, above its rows.

use bevy::{camera::visibility::VisibilitySystems, prelude::*, ui::UiSystems};

use super::page::Page;
use crate::desktop::{
    Tint,
    draw::blocks::Blocks,
    theme::{ACCENT, PaintSystems, WARM, label},
    view::View,
};

pub(super) fn plugin(app: &mut App) {
    // Any later, a line that changes would be missing for a frame.
    let in_time =
        write_lines.before(VisibilitySystems::VisibilityPropagate).before(UiSystems::Stack);
    app.add_systems(
        PostUpdate,
        (in_time.before(PaintSystems), size_emblems.before(UiSystems::Prepare)),
    );
}

/// Lines of small text. Change them at any time. An empty one takes no room.
#[derive(Component, Default, PartialEq)]
#[require(Node {
    flex_direction: FlexDirection::Column,
    align_items: AlignItems::Center,
    width: percent(100),
    flex_shrink: 0.0,
    ..default()
})]
pub(crate) struct Lines(pub Vec<(String, Tint)>);

fn write_lines(mut commands: Commands, changed: Query<(Entity, &Lines), Changed<Lines>>) {
    for (entity, Lines(lines)) in &changed {
        let mut entity = commands.entity(entity);
        entity.despawn_children();
        for (words, tint) in lines.iter().filter(|(words, _)| !words.is_empty()) {
            entity.with_child(paragraph(words, 18.0, *tint));
        }
    }
}

/// Its size where there is room.
#[derive(Component)]
struct Emblem(Vec2);

/// On a phone that is held sideways, it gives way to the rows.
fn size_emblems(view: Res<View>, mut emblems: Query<(&Emblem, &mut Node)>) {
    for (&Emblem(full), mut node) in &mut emblems {
        let size = full * if view.is_short() { 0.5 } else { 1.0 };
        let (width, height, margin) = (px(size.x), px(size.y), px(0.26 * size.y).bottom());
        node.set_if_neq(Node { width, height, margin, flex_shrink: 0.0, ..default() });
    }
}

fn paragraph(words: &str, size: f32, tint: Tint) -> impl Bundle + use<> {
    let node =
        Node { max_width: percent(100), margin: px(8).bottom(), flex_shrink: 0.0, ..default() };
    let wrapped = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
    (label(words.to_owned(), size, tint), wrapped, node)
}

impl Page<'_, '_> {
    pub fn heading(&mut self, words: &str) {
        self.tinted_heading(words, Tint::Ink);
    }

    pub fn tinted_heading(&mut self, words: &str, tint: Tint) {
        self.add(paragraph(words, 34.0, tint));
    }

    pub fn line(&mut self, words: impl Into<String>, tint: Tint) {
        self.add(Lines(vec![(words.into(), tint)]));
    }

    /// A name and two figures.
    pub fn table_row(&mut self, cells: [String; 3], tints: [Tint; 3]) {
        let columns = [(44, Justify::Left), (27, Justify::Right), (29, Justify::Right)];
        let row = Node {
            width: percent(92),
            min_height: px(36),
            align_items: AlignItems::Center,
            flex_shrink: 0.0,
            ..default()
        };
        let mut row = self.add(row);
        for ((words, tint), (share, justify)) in cells.into_iter().zip(tints).zip(columns) {
            let cell = Node { width: percent(share), ..default() };
            row.with_child((label(words, 19.0, tint), TextLayout::justify(justify), cell));
        }
    }

    /// The game's name or a score, in square blocks of this size. What is left of the middle is in the
    /// left player's colour, and what is right of it in the other's.
    pub fn emblem(&mut self, text: &str, block: f32) {
        if text.is_empty() {
            return;
        }
        let plain = if text == "PONG" { 1..=2 } else { 0..=text.len() };
        let middle = text.find('-').map_or(plain, |dash| dash..=dash);
        let Blocks { size, cells } = Blocks::of(text);
        let mut emblem = self.add((Emblem(size * block), Node::default()));
        for (place, cell) in cells {
            let tint = match place {
                _ if middle.contains(&place) => Tint::Ink,
                _ if place < *middle.start() => ACCENT,
                _ => WARM,
            };
            // A little too large, so that rounding leaves no seams.
            let [[left, top], [width, height]] =
                [cell / size, 1.08 / size].map(|share| (100.0 * share).to_array().map(percent));
            let position_type = PositionType::Absolute;
            emblem
                .with_child((Node { position_type, left, top, width, height, ..default() }, tint));
        }
    }
}
