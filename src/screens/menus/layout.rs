//! How a menu looks: a heading over a list of buttons.

use bevy::{
    input_focus::{
        FocusCause, InputFocus,
        tab_navigation::{TabGroup, TabIndex},
    },
    prelude::*,
    ui_widgets::Button,
};

use super::{
    items::{Choice, Item},
    pages::Page,
};
use crate::{
    desktop::{
        Tint,
        draw::blocks::Blocks,
        theme::{ACCENT, WARM, label},
    },
    screens::states::Menu,
};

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

#[derive(Component)]
pub(super) struct Hint;

pub(super) fn show_menu(world: &mut World) {
    let menu = **world.resource::<State<Menu>>();
    let Some(page) = Page::of(menu, world) else {
        return;
    };
    let column = Node {
        width: px(640),
        height: px(594),
        margin: UiRect::all(Val::Auto),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let whole = Node { width: percent(100), height: percent(100), ..default() };
    let haze = world.spawn((whole, Tint::Haze, GlobalZIndex(2), DespawnOnExit(menu))).id();
    let backing = match menu {
        Menu::Title => Tint::Clear,
        // Players need to see where the ball is before they resume.
        Menu::Pause => Tint::Haze,
        _ => Tint::Floor,
    };
    let mut rows = Vec::new();
    world.spawn((column, backing, TabGroup::default(), ChildOf(haze))).with_children(|screen| {
        if let Some(text) = &page.emblem {
            emblem(screen, text, if page.heading.is_empty() { 24.0 } else { 16.0 });
        }
        for (text, size, tint) in
            [(&page.heading, 40.0, page.tint), (&page.detail, 20.0, Tint::Quiet)]
        {
            if !text.is_empty() {
                screen.spawn((
                    label(text, size, tint),
                    Node { margin: px(18).bottom(), ..default() },
                ));
            }
        }
        let wide = page.items.iter().any(|item| matches!(item, Item::Choice(_) | Item::Bind(_)));
        rows.extend(
            page.items.iter().map(|&item| row(screen, item, if wide { 480.0 } else { 300.0 })),
        );
        screen.spawn((
            Hint,
            label("", 18.0, Tint::Quiet),
            Node { margin: px(20).top(), height: px(24), ..default() },
        ));
    });
    world.resource_mut::<InputFocus>().set(rows[page.first], FocusCause::Navigated);
}

/// The left is in the left player's colour, the right in the other's, and the middle in neither.
fn emblem(screen: &mut ChildSpawner, text: &str, block: f32) {
    let middle = text.find('-').map_or(1..=2, |dash| dash..=dash);
    let Blocks { size, cells } = Blocks::of(text);
    let size = size * block;
    screen
        .spawn(Node {
            width: px(size.x),
            height: px(size.y),
            margin: px(block * 1.6).bottom(),
            ..default()
        })
        .with_children(|emblem| {
            for (place, cell) in cells {
                let tint = if middle.contains(&place) {
                    Tint::Ink
                } else if place < *middle.start() {
                    ACCENT
                } else {
                    WARM
                };
                // A little too large, so that rounding leaves no seams.
                let (left, top, side) = (px(cell.x * block), px(cell.y * block), px(block + 1.0));
                emblem.spawn((
                    Node {
                        position_type: PositionType::Absolute,
                        left,
                        top,
                        width: side,
                        height: side,
                        ..default()
                    },
                    tint,
                ));
            }
        });
}

/// The row with the focus is held between two paddles.
fn row(screen: &mut ChildSpawner, item: Item, width: f32) -> Entity {
    let node = Node {
        width: px(width),
        height: px(41),
        align_items: AlignItems::Center,
        column_gap: px(16),
        ..default()
    };
    let mut button = screen.spawn((item, Button, TabIndex(0), Name::new(item.label()), node));
    let row = button.id();
    let lit = |tint| (Lit { row, tint }, Tint::Clear);
    let paddle = |tint| {
        (Node { width: px(8), height: percent(100), ..default() }, lit(tint), Pickable::IGNORE)
    };
    button.insert(lit(Tint::Line)).with_children(|row| {
        let has_value = matches!(item, Item::Choice(_) | Item::Bind(_));
        let justify_content =
            if has_value { JustifyContent::Start } else { JustifyContent::Center };
        row.spawn(paddle(ACCENT));
        row.spawn((Node { flex_grow: 1.0, justify_content, ..default() }, Pickable::IGNORE))
            .with_child(label(item.label(), 23.0, Tint::Ink));
        if has_value {
            row.spawn((centred(186.0), Pickable::IGNORE)).with_children(|value| {
                let arrow = |value: &mut ChildSpawner, sign: &'static str, step| {
                    if let Item::Choice(choice) = item {
                        value
                            .spawn((Arrow(choice, step), Button, centred(38.0)))
                            .with_child(label(sign, 26.0, Tint::Quiet));
                    }
                };
                arrow(value, "‹", -1);
                value.spawn((centred(110.0), Pickable::IGNORE)).with_child((
                    ValueOf(item),
                    label("", 23.0, ACCENT),
                    TextLayout::no_wrap(),
                ));
                arrow(value, "›", 1);
            });
        }
        row.spawn(paddle(WARM));
    });
    row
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
