//! Where everything is on the lab's screen.

use bevy::{
    input_focus::{AutoFocus, tab_navigation::TabGroup},
    prelude::*,
};

use super::{
    Bench,
    controls::Action,
    fields::{Field, field},
    plots::Plot,
    readouts::Readout,
};
use crate::{
    desktop::{
        Tint,
        theme::{ACCENT, WARM, label},
        view::{ArenaFrame, NeedsWidth},
    },
    screens::{Screen, widgets::button},
};

fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), ..default() }
}

fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

fn spacer() -> Node {
    Node { flex_grow: 1.0, ..default() }
}

fn readout(readout: Readout, size: f32, tint: Tint) -> impl Bundle {
    (readout, label("", size, tint))
}

pub(super) fn spawn(mut commands: Commands, bench: Res<Bench>) {
    let screen = Node {
        width: percent(100),
        height: percent(100),
        max_height: px(720),
        margin: UiRect::all(Val::Auto),
        padding: px(14).all(),
        ..column(12.0)
    };
    commands
        .spawn((screen, NeedsWidth, TabGroup::default(), DespawnOnExit(Screen::Lab)))
        .with_children(|screen| {
            screen.spawn(row(5.0)).with_children(|bar| {
                for (index, (name, _)) in bench.shelf.iter().enumerate() {
                    bar.spawn(button(Action::Scene(index), name, 0.0));
                }
                bar.spawn(spacer());
                bar.spawn(button(Action::Leave, "Title screen", 0.0));
            });
            let both = Node { flex_grow: 1.0, min_height: px(0), column_gap: px(20), ..default() };
            screen.spawn(both).with_children(|both| {
                both.spawn((
                    Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..column(8.0) },
                    experiment(),
                ));
                both.spawn((
                    Node { width: px(250), flex_shrink: 0.0, ..column(5.0) },
                    instruments(),
                ));
            });
        });
}

fn experiment() -> impl Bundle {
    let clipped = |most: f32| Node {
        max_height: px(most),
        flex_shrink: 0.0,
        overflow: Overflow::clip(),
        ..default()
    };
    children![
        (clipped(36.0), children![readout(Readout::Title, 28.0, Tint::Ink)]),
        (
            Node { min_height: px(40), ..clipped(60.0) },
            children![readout(Readout::Description, 16.0, Tint::Quiet)]
        ),
        // The margin below is the ruler's.
        (ArenaFrame, Node { margin: UiRect::new(px(12), px(12), px(2), px(28)), ..spacer() }),
        (
            row(6.0),
            children![
                (button(Action::RunOrPause, "Run", 78.0), AutoFocus),
                button(Action::Step, "Step", 0.0),
                button(Action::Slow, "Slow motion", 0.0),
                button(Action::Reset, "Reset", 0.0),
                spacer(),
                readout(Readout::Clock, 16.0, Tint::Ink),
            ]
        ),
        (
            Node {
                height: px(86),
                flex_shrink: 0.0,
                padding: UiRect::axes(px(12), px(10)),
                overflow: Overflow::clip(),
                ..default()
            },
            Tint::Floor,
            children![
                table_column(Readout::ImpactNames, 2.3, Tint::Ink),
                table_column(Readout::ImpactBefore, 1.9, Tint::Quiet),
                table_column(Readout::ImpactAfter, 1.7, Tint::Ink),
                table_column(Readout::MeasuredE, 2.7, WARM),
            ]
        ),
    ]
}

fn table_column(which: Readout, share: f32, tint: Tint) -> impl Bundle {
    let node = Node {
        flex_grow: share,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::clip(),
        ..default()
    };
    (node, children![(readout(which, 18.0, tint), TextLayout::no_wrap())])
}

fn instruments() -> impl Bundle {
    let name = Node {
        justify_content: JustifyContent::Center,
        min_width: px(0),
        flex_basis: px(0),
        overflow: Overflow::clip(),
        ..spacer()
    };
    let plot = |plot| {
        (plot, Node { min_height: px(30), max_height: px(150), margin: px(6).bottom(), ..spacer() })
    };
    Children::spawn((
        Spawn((
            row(6.0),
            children![
                button(Action::Body(-1), "‹", 32.0),
                (
                    name,
                    children![(readout(Readout::BodyName, 18.0, ACCENT), TextLayout::no_wrap())]
                ),
                button(Action::Body(1), "›", 32.0),
            ],
        )),
        SpawnIter(Field::ALL.into_iter().map(field)),
        Spawn((
            Node { min_height: px(34), flex_shrink: 0.0, ..default() },
            children![readout(Readout::Remark, 13.0, Tint::Quiet)],
        )),
        Spawn(readout(Readout::Momentum, 16.0, ACCENT)),
        Spawn(plot(Plot::Momentum)),
        Spawn(readout(Readout::Energy, 16.0, WARM)),
        Spawn(plot(Plot::Energy)),
    ))
}
