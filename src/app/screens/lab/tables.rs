//! The list of impacts, and the list of bodies.
//!
//! Each column is one text, with as many lines as fit, so a list costs the same however long it is.

use std::ops::Range;

use bevy::{prelude::*, text::LineHeight, window::PrimaryWindow};

use super::{
    LabSystems,
    actions::{Action, Asked},
    clipped,
    editor::Editor,
    figure, figures, filling,
    panels::Panel,
    time::Picked,
};
use crate::{
    desktop::{
        Tint,
        theme::{label, set_text},
        view::node_rect,
    },
    lab::{History, LabBody, MeasuredImpact, Outcome, Totals},
    physics::{Axis, Mass, Velocity},
    scene::{Quantity, Scene},
    state::TickCount,
    text::{printable, shortened_to},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pick_row)
        .add_observer(scroll)
        .add_systems(Update, write_tables.in_set(LabSystems::Write));
}

const LINE: f32 = 17.0;

#[derive(Component, Clone, Copy, PartialEq)]
#[require(Rows)]
pub(super) enum Table {
    Impacts,
    Bodies,
}

/// The rows that are in sight.
#[derive(Component, Default)]
struct Rows(Range<usize>);

#[derive(Component)]
struct Column(Table, usize);

/// The bar behind the chosen row.
#[derive(Component)]
struct Highlight(Table);

impl Table {
    fn columns(self) -> &'static [(&'static str, Quantity)] {
        use Quantity::*;
        match self {
            Self::Impacts => &[
                ("time", Time),
                ("bodies", Ratio),
                ("before", Speed),
                ("after", Speed),
                ("e", Ratio),
                ("lost", Energy),
            ],
            Self::Bodies => &[
                ("body", Ratio),
                ("mass", Mass),
                ("velocity", Speed),
                ("p = mv", Momentum),
                ("energy", Energy),
            ],
        }
    }
}

pub(super) fn spawn_table(sheet: &mut ChildSpawnerCommands, table: Table) {
    sheet
        .spawn((table, clipped(filling(1.0, Node { column_gap: px(8), ..default() }))))
        .with_children(|all| {
            let bar = Node {
                position_type: PositionType::Absolute,
                width: percent(100),
                height: px(LINE),
                ..default()
            };
            all.spawn((Highlight(table), bar, Tint::Line, Pickable::IGNORE));
            for (column, &(heading, _)) in table.columns().iter().enumerate() {
                let text = (
                    Column(table, column),
                    label("", 12.5, Tint::Ink),
                    LineHeight::Px(LINE),
                    TextLayout::no_wrap(),
                );
                // A number that is cut short is another number, so only names give way.
                let flex_shrink = if heading.starts_with("bod") { 1.0 } else { 0.0 };
                let node = Node { flex_grow: 1.0, flex_shrink, min_width: px(0), ..default() };
                all.spawn((clipped(node), Pickable::IGNORE)).with_child(text);
            }
        });
}

fn write_tables(
    (editor, history, picked, now): (Res<Editor>, Res<History>, Res<Picked>, Res<TickCount>),
    bodies: Query<(&LabBody, &Mass, &Velocity)>,
    mut tables: Query<(&Table, &mut Rows, &ComputedNode)>,
    mut columns: Query<(&Column, &mut Text)>,
    mut highlights: Query<(&Highlight, &mut Node)>,
) {
    let scene = editor.scene();
    for (&table, mut rows, node) in &mut tables {
        let (count, chosen) = match table {
            Table::Impacts => (history.impacts().len(), picked.place(&history, *now)),
            Table::Bodies => (scene.bodies.len(), Some(editor.draft.chosen)),
        };
        let room = ((node.size.y * node.inverse_scale_factor / LINE) as usize).max(2) - 1;
        let keep = chosen.unwrap_or(0);
        let top = rows
            .0
            .start
            .clamp((keep + 1).saturating_sub(room), keep)
            .min(count.saturating_sub(room));
        rows.0 = top..count.min(top + room);

        let cells: Vec<_> = match table {
            Table::Impacts => history
                .impacts()
                .range(rows.0.clone())
                .map(|impact| impact_row(impact, scene))
                .collect(),
            Table::Bodies => {
                let mut shown: Vec<_> =
                    bodies.iter().filter(|(body, ..)| rows.0.contains(&body.0)).collect();
                shown.sort_by_key(|&(&body, ..)| body);
                shown.into_iter().map(|body| body_row(body, scene)).collect()
            }
        };
        for (&Column(_, column), mut text) in
            columns.iter_mut().filter(|(owner, _)| owner.0 == table)
        {
            let (name, quantity) = table.columns()[column];
            set_text(
                &mut text,
                cells
                    .iter()
                    .fold(scene.unit.heading(name, quantity), |all, row| all + "\n" + &row[column]),
            );
        }
        // With no row to be behind, it is out of sight above the heading.
        let line =
            chosen.filter(|row| rows.0.contains(row)).map_or(-2.0, |row| (row - top + 1) as f32);
        for (_, node) in highlights.iter_mut().filter(|(owner, _)| owner.0 == table) {
            node.map_unchanged(|node| &mut node.top).set_if_neq(px(line * LINE));
        }
    }
}

fn cell(name: &str) -> String {
    let number = name.strip_prefix("body ").filter(|digits| digits.parse::<usize>().is_ok());
    number.map_or_else(|| printable(&shortened_to(name, 12)), |number| format!("#{number}"))
}

fn impact_row(impact: &MeasuredImpact, scene: &Scene) -> Vec<String> {
    let [before, after] = impact.speeds().map(|pair| pair.map(figure).join(", "));
    vec![
        format!("{:.4}", impact.time),
        impact.names(scene).map(|name| cell(&name)).join(", "),
        format!("{}  {before}", if impact.axis == Axis::X { 'x' } else { 'y' }),
        after,
        match impact.outcome {
            Outcome::Bounce { .. } => crate::text::figure(impact.restitution(), 3),
            Outcome::Rest { .. } => "rest".into(),
        },
        figure(impact.energy_lost()),
    ]
}

fn body_row((body, mass, velocity): (&LabBody, &Mass, &Velocity), scene: &Scene) -> Vec<String> {
    let Totals { momentum, energy } = Totals::of([(mass, velocity)]);
    let if_counted = |number| if mass.0.is_finite() { number } else { "–".into() };
    vec![
        cell(&scene.label(body.0)),
        figure(mass.0.into()),
        figures(velocity.as_dvec2()),
        if_counted(figures(momentum)),
        if_counted(figure(energy)),
    ]
}

fn pick_row(
    press: On<Pointer<Press>>,
    tables: Query<(&Table, &Rows, &ComputedNode, &UiGlobalTransform)>,
    (window, scale): (Single<&Window, With<PrimaryWindow>>, Res<UiScale>),
    mut asked: ResMut<Asked>,
) {
    let Ok((table, rows, node, transform)) = tables.get(press.entity) else { return };
    let down = press.pointer_location.position.y - node_rect(node, transform, &window).min.y;
    let line = ((down / scale.0 / LINE) as usize).checked_sub(1);
    match (table, line.and_then(|line| rows.0.clone().nth(line))) {
        (Table::Impacts, Some(row)) => {
            asked.extend([Action::Impact(row), Action::Panel(Panel::Formula)])
        }
        (Table::Bodies, Some(row)) => asked.push(Action::Choose(row)),
        _ => {}
    }
}

/// The wheel moves the choice, and the list follows that.
fn scroll(wheel: On<Pointer<Scroll>>, tables: Query<&Table>, mut asked: ResMut<Asked>) {
    match (tables.get(wheel.entity), wheel.y) {
        (Err(_), _) | (_, 0.0) => {}
        (Ok(Table::Impacts), up) => {
            asked.push(if up > 0.0 { Action::PreviousImpact } else { Action::NextImpact })
        }
        (Ok(Table::Bodies), up) => asked.push(Action::Cycle(-up.signum() as isize)),
    }
}
