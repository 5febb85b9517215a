//! How one row of a menu looks. The one with the focus is held between two paddles.

use bevy::{input_focus::tab_navigation::TabIndex, prelude::*, ui_widgets::Button};

use super::{choices::Choice, items::Item, records::sign};
use crate::{
    desktop::{
        Tint,
        theme::{ACCENT, WARM, label},
    },
    screens::{
        online::link_box,
        replays::{Listing, describe},
    },
};

const TEXT: f32 = 21.0;

/// The parts of a row that show that it has the focus, and their colour when it does.
#[derive(Component)]
pub(super) struct Lit {
    pub row: Entity,
    pub tint: Tint,
}

#[derive(Component)]
pub(super) struct ValueOf(pub Item);

/// A small button inside a row that changes its choice by this step.
#[derive(Component)]
pub(super) struct Arrow(pub Choice, pub i32);

pub(super) struct Row {
    item: Item,
    words: String,
    /// What stands before the words, with its width, and what stands at the far end.
    ends: Option<(String, f32, String)>,
}

impl Row {
    pub fn of(item: Item, world: &World) -> Self {
        let words = item.label(world.resource());
        let (words, ends) = match item {
            Item::Stage(place) | Item::Locked(place) => {
                (words, Some(((place + 1).to_string(), 30.0, sign(world.resource(), place))))
            }
            Item::Replay(place) => {
                let [date, players, score, _] = describe(&world.resource::<Listing>().all[place]);
                (players, Some((date, 104.0, score)))
            }
            _ => (words, None),
        };
        Self { item, words, ends }
    }

    fn has_value(&self) -> bool {
        matches!(self.item, Item::Choice(_) | Item::Bind(_))
    }

    pub fn is_wide(&self) -> bool {
        self.has_value() || self.ends.is_some() || self.is_a_box()
    }

    fn is_a_box(&self) -> bool {
        matches!(self.item, Item::LinkBox | Item::RelayBox)
    }
}

pub(super) fn spawn_row(list: &mut ChildSpawner, row: Row, size: Vec2) -> Entity {
    let node = Node {
        width: px(size.x),
        height: px(size.y),
        flex_shrink: 0.0,
        align_items: AlignItems::Center,
        column_gap: px(12),
        ..default()
    };
    if row.is_a_box() {
        let mut text = Entity::PLACEHOLDER;
        let frame = Node { height: Val::Auto, margin: px(12).bottom(), ..node };
        list.spawn((frame, Tint::Line)).with_children(|frame| {
            text = frame.spawn((row.item, Name::new(row.words), link_box())).id();
        });
        return text;
    }
    let mut button =
        list.spawn((row.item, Button, TabIndex(0), Name::new(row.words.clone()), node));
    let entity = button.id();
    let lit = |tint| (Lit { row: entity, tint }, Tint::Clear);
    let paddle = |tint| (centred(7.0), lit(tint), Pickable::IGNORE);
    let is_locked = matches!(row.item, Item::Locked(_));
    button.insert(lit(Tint::Line)).with_children(|parts| {
        parts.spawn(paddle(ACCENT));
        if let Some((start, width, _)) = &row.ends {
            parts
                .spawn((centred(*width), Pickable::IGNORE))
                .with_child((label(start, 16.0, Tint::Quiet), TextLayout::no_wrap()));
        }
        let justify_content =
            if row.is_wide() { JustifyContent::Start } else { JustifyContent::Center };
        parts
            .spawn((Node { flex_grow: 1.0, justify_content, ..default() }, Pickable::IGNORE))
            .with_child((
                label(
                    &row.words,
                    if matches!(row.item, Item::Replay(_)) { 18.0 } else { TEXT },
                    if is_locked { Tint::Quiet } else { Tint::Ink },
                ),
                TextLayout::no_wrap(),
            ));
        if let Some((.., sign)) = &row.ends {
            parts.spawn((
                label(sign, 17.0, if is_locked { Tint::Quiet } else { Tint::Good }),
                TextLayout::no_wrap(),
            ));
        }
        if row.has_value() {
            parts
                .spawn((centred(170.0), Pickable::IGNORE))
                .with_children(|it| spawn_value(it, row.item));
        }
        parts.spawn(paddle(WARM));
    });
    entity
}

fn spawn_value(value: &mut ChildSpawner, item: Item) {
    let arrow = |value: &mut ChildSpawner, sign: &'static str, step| {
        if let Item::Choice(choice) = item {
            value.spawn((Arrow(choice, step), Button, centred(36.0))).with_child(label(
                sign,
                24.0,
                Tint::Quiet,
            ));
        }
    };
    arrow(value, "‹", -1);
    value.spawn((centred(98.0), Pickable::IGNORE)).with_child((
        ValueOf(item),
        label("", TEXT, ACCENT),
        TextLayout::no_wrap(),
    ));
    arrow(value, "›", 1);
}

fn centred(width: f32) -> Node {
    Node {
        width: px(width),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    }
}
