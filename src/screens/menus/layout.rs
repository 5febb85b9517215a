//! How a menu looks: a heading over a list of rows, beside the preview or over a match.

use bevy::{
    input_focus::{FocusCause, InputFocus, tab_navigation::TabGroup},
    prelude::*,
};

use super::{
    confetti,
    items::Item,
    page::Page,
    pages::page_of,
    row::{Row, spawn_row},
};
use crate::{
    desktop::{
        Tint,
        draw::blocks::Blocks,
        theme::{ACCENT, WARM, label, set_text},
        view::{ArenaFrame, View},
    },
    screens::{
        flow,
        online::{Qr, Room},
        states::{Menu, Screen},
    },
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            show_menu.run_if(on_message::<StateTransitionEvent<Menu>>),
            keep_up.run_if(resource_exists::<Room>),
            arrange_panes,
        )
            .chain(),
    );
}

const WIDTH: f32 = 410.0;

#[derive(Component)]
pub(super) struct Hint;

/// The heading or one of the lines under it, counting from the top.
#[derive(Component)]
struct Line(usize);

/// Holds the list and the preview, side by side or one over the other.
#[derive(Component)]
struct Panes;

#[derive(Component)]
struct PreviewPane;

fn column(width: Val) -> Node {
    Node {
        width,
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    }
}

pub(super) fn show_menu(world: &mut World) {
    let menu = **world.resource::<State<Menu>>();
    let Some(page) = page_of(menu, world) else { return };
    let is_over_a_match = *world.resource::<State<Screen>>() == Screen::Match;
    let has_confetti = page.celebrates && !world.resource::<Settings>().reduced_motion;
    let rows: Vec<Row> = page.items.iter().map(|&item| Row::of(item, world)).collect();

    let whole = Node { height: percent(100), overflow: Overflow::clip(), ..column(percent(100)) };
    let mut root = world.spawn((whole, TabGroup::default(), GlobalZIndex(2), DespawnOnExit(menu)));
    let mut spawned = Vec::new();
    if is_over_a_match {
        root.insert(Tint::Haze).with_children(|root| {
            let band = Node { height: percent(100), ..column(px(WIDTH + 90.0)) };
            root.spawn((band, Tint::Surround)).with_children(|band| {
                spawned = spawn_page(band, &page, rows);
                band.spawn(hint(px(WIDTH), 44.0));
            });
            if has_confetti {
                confetti::throw(root);
            }
        });
    } else {
        root.insert(Panes).with_children(|root| {
            root.spawn(Node { flex_shrink: 0.0, ..column(px(WIDTH)) })
                .with_children(|list| spawned = spawn_page(list, &page, rows));
            let frame = Node { width: percent(100), aspect_ratio: Some(4.0 / 3.0), ..default() };
            root.spawn((
                PreviewPane,
                Node { padding: px(40).top(), ..column(px(WIDTH)) },
                children![(ArenaFrame, frame, Pickable::IGNORE), hint(percent(100), 66.0)],
            ));
        });
    }
    world.resource_mut::<InputFocus>().set(spawned[page.first], FocusCause::Navigated);
}

/// In a room, a page changes by itself. It is laid out again only if it has to be, since that
/// moves the focus.
fn keep_up(
    world: &mut World,
    rows: &mut QueryState<&Item>,
    lines: &mut QueryState<(&Line, &mut Text)>,
) {
    let menu = **world.resource::<State<Menu>>();
    let is_staying = matches!(world.resource(), NextState::<Menu>::Unchanged);
    let Some(page) = page_of(menu, world).filter(|_| is_staying) else { return };
    let words: Vec<_> = page.heading.iter().chain(&page.lines).collect();
    let has_its_rows = rows.iter(world).count() == page.items.len()
        && page.items.iter().all(|item| rows.iter(world).any(|row| row == item));
    if !has_its_rows || lines.iter(world).count() != words.len() {
        return flow::open(world, menu);
    }
    for (&Line(place), mut text) in lines.iter_mut(world) {
        set_text(&mut text, words[place].0.clone());
    }
}

fn arrange_panes(
    view: Res<View>,
    mut root: Single<&mut Node, With<Panes>>,
    mut preview: Single<&mut Node, (With<PreviewPane>, Without<Panes>)>,
) {
    let (flex_direction, width) = match view.is_tall {
        true => (FlexDirection::Column, px(WIDTH)),
        false => (FlexDirection::Row, px(560)),
    };
    let (padding, column_gap) = (px(22).horizontal(), px(24));
    let arranged = Node { flex_direction, padding, column_gap, ..root.clone() };
    root.set_if_neq(arranged);
    let arranged = Node { width, min_width: px(0), ..preview.clone() };
    preview.set_if_neq(arranged);
}

fn hint(width: Val, height: f32) -> impl Bundle {
    let node = Node { width, height: px(height), margin: px(16).top(), ..default() };
    (Hint, label("", 16.0, Tint::Quiet), TextLayout::justify(Justify::Center), node)
}

/// Returns the rows.
fn spawn_page(list: &mut ChildSpawner, page: &Page, rows: Vec<Row>) -> Vec<Entity> {
    if let Some(text) = &page.emblem {
        emblem(list, text, if page.heading.is_none() { 19.0 } else { 13.0 });
    }
    let heading = page.heading.iter().map(|line| (line, 36.0));
    let lines = heading.chain(page.lines.iter().map(|line| (line, 18.0)));
    for (place, ((words, tint), size)) in lines.enumerate() {
        let node = Node { max_width: px(WIDTH), margin: px(8).bottom(), ..default() };
        let wrapped = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
        list.spawn((Line(place), label(words, size, *tint), wrapped, node));
    }
    page.code.iter().for_each(|text| _ = list.spawn(Qr(text.clone())));
    for (place, cells) in page.table.iter().enumerate() {
        table_row(
            list,
            cells,
            if place == 0 { [Tint::Quiet; 3] } else { [Tint::Ink, ACCENT, WARM] },
        );
    }
    list.spawn(Node { height: px(10), ..default() });
    let (width, height) = (
        if rows.iter().any(Row::is_wide) { WIDTH } else { 320.0 },
        if page.emblem.is_some() && page.heading.is_some() { 250.0 } else { 450.0 }
            / rows.len() as f32,
    );
    rows.into_iter()
        .map(|row| spawn_row(list, row, vec2(width, height.min(41.0).floor())))
        .collect()
}

fn table_row(list: &mut ChildSpawner, cells: &[String; 3], tints: [Tint; 3]) {
    let columns =
        [(160, JustifyContent::Start), (100, JustifyContent::End), (110, JustifyContent::End)];
    list.spawn(Node { height: px(38), ..default() }).with_children(|row| {
        for ((words, tint), (width, justify_content)) in cells.iter().zip(tints).zip(columns) {
            let align_items = AlignItems::Center;
            row.spawn(Node { width: px(width), justify_content, align_items, ..default() })
                .with_child((label(words, 20.0, tint), TextLayout::no_wrap()));
        }
    });
}

/// The left is in the left player's colour, the right in the other's, and the middle in neither.
fn emblem(screen: &mut ChildSpawner, text: &str, block: f32) {
    let plain = if text == "PONG" { 1..=2 } else { 0..=text.len() };
    let middle = text.find('-').map_or(plain, |dash| dash..=dash);
    let Blocks { size, cells } = Blocks::of(text);
    let size = size * block;
    screen
        .spawn(Node {
            width: px(size.x),
            height: px(size.y),
            margin: px(block * 1.3).bottom(),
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
