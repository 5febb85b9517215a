//! The list of impacts, and the list of bodies.
//!
//! Each column is one text, with as many lines as fit, so a list costs the same however long it is. Those lie
//! over a scrolling list that holds only a blank as tall as all the rows.

use std::ops::Range;

use bevy::{prelude::*, text::LineHeight, ui::Pressed, ui_widgets::Button, window::PrimaryWindow};

use super::{
    LabSystems,
    actions::{Action, Asked},
    clipped,
    editor::Editor,
    figure, figures, filling, one_line,
    panels::Panel,
    time::Picked,
};
use crate::{
    app::screens::widgets::{ForFingers, scrolling_list},
    desktop::{Tint, theme::set_text, view::node_rect},
    lab::{History, LabBody, MeasuredImpact, Outcome, Totals},
    physics::{Axis, Mass, Velocity},
    scene::{Quantity, Scene},
    state::TickCount,
    text::{printable, shortened_to},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pick_row)
        .add_systems(Update, (scroll_tables, write_tables).chain().in_set(LabSystems::Write));
}

const LINE: f32 = 16.0;

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Table {
    Impacts,
    Bodies,
}

/// On a table, whose children are the bar behind the chosen row and then the columns.
#[derive(Component)]
struct Rows {
    in_sight: Range<usize>,
    chosen: Option<usize>,
    /// For a finger, or where six columns would not fit, each row has two lines of three and a blank one.
    is_stacked: bool,
    list: Entity,
    blank: Entity,
}

impl Rows {
    fn height(&self) -> f32 {
        if self.is_stacked { 3.0 * LINE } else { LINE }
    }
}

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
    let (frame, mut commands) = (sheet.spawn(filling(1.0, default())).id(), sheet.commands());
    let list = scrolling_list(&mut commands, frame, filling(1.0, default()), default());
    let blank = Node { min_height: percent(100), flex_shrink: 0.0, ..default() };
    let blank = commands.spawn((Button, blank, ChildOf(list))).id();

    let over = Node { position_type: PositionType::Absolute, width: percent(100), ..default() };
    let columns = Node {
        height: percent(100),
        column_gap: px(6),
        justify_content: JustifyContent::SpaceBetween,
        ..over.clone()
    };
    let rows = Rows { in_sight: 0..0, chosen: None, is_stacked: false, list, blank };
    commands
        .spawn((table, rows, clipped(columns), Pickable::IGNORE, ChildOf(frame)))
        .with_children(|all| {
            all.spawn((over, Tint::Line, Pickable::IGNORE));
            for _ in table.columns() {
                all.spawn((
                    one_line("", Tint::Ink),
                    LineHeight::Px(LINE),
                    Node { flex_shrink: 0.0, ..default() },
                ));
            }
        });
}

/// Works out which rows are in sight. A row that has just been chosen is brought among them.
fn scroll_tables(
    (editor, history, picked, now): (Res<Editor>, Res<History>, Res<Picked>, Res<TickCount>),
    fingers: Res<ForFingers>,
    mut tables: Query<(&Table, &mut Rows, &ComputedNode, &Children)>,
    (mut lists, mut nodes): (Query<&mut ScrollPosition>, Query<&mut Node>),
) {
    for (&table, mut rows, node, children) in
        tables.iter_mut().filter(|(_, _, node, _)| !node.is_empty())
    {
        let Ok(mut scroll) = lists.get_mut(rows.list) else { continue };
        let (count, chosen) = match table {
            Table::Impacts => (history.impacts().len(), picked.place(&history, *now)),
            Table::Bodies => (editor.scene().bodies.len(), Some(editor.draft.chosen)),
        };
        let before = (rows.chosen, rows.is_stacked);
        rows.chosen = chosen;
        rows.is_stacked |= fingers.0 || node.content_size.x > node.size.x + 1.0;

        let (height, row) = (node.size.y * node.inverse_scale_factor, rows.height());
        // The headings take one row, and the last row needs no blank line.
        let room =
            (((height + if rows.is_stacked { LINE } else { 0.0 }) / row) as usize).max(2) - 1;
        let (mut top, last_top) = ((scroll.y / row).round() as usize, count.saturating_sub(room));
        if let Some(chosen) = chosen.filter(|_| before != (chosen, rows.is_stacked)) {
            top = top.clamp((chosen + 1).saturating_sub(room), chosen);
            scroll.y = top as f32 * row;
        }
        rows.in_sight = top.min(last_top)..count.min(top + room);

        let mut resize = |entity, top, height| {
            if let Ok(mut node) = nodes.get_mut(entity) {
                let resized = Node { top: px(top), height: px(height), ..node.clone() };
                node.set_if_neq(resized);
            }
        };
        resize(rows.blank, 0.0, height + last_top as f32 * row);
        match rows.in_sight.clone().position(|place| Some(place) == chosen) {
            Some(line) => resize(children[0], (line + 1) as f32 * row, row.min(2.0 * LINE)),
            None => resize(children[0], 0.0, 0.0),
        }
    }
}

fn write_tables(
    (editor, history): (Res<Editor>, Res<History>),
    bodies: Query<(&LabBody, &Mass, &Velocity)>,
    tables: Query<(&Table, &Rows, &Children)>,
    mut texts: Query<&mut Text>,
) {
    let scene = editor.scene();
    for (&table, rows, children) in &tables {
        let headings =
            table.columns().iter().map(|&(name, quantity)| scene.unit.heading(name, quantity));
        let mut cells = vec![headings.collect::<Vec<_>>()];
        match table {
            Table::Impacts => cells.extend(
                history
                    .impacts()
                    .range(rows.in_sight.clone())
                    .map(|impact| impact_row(impact, scene)),
            ),
            Table::Bodies => {
                let mut shown: Vec<_> =
                    bodies.iter().filter(|(body, ..)| rows.in_sight.contains(&body.0)).collect();
                shown.sort_by_key(|&(&body, ..)| body);
                cells.extend(shown.into_iter().map(|body| body_row(body, scene)))
            }
        }
        for (column, entity) in children.iter().skip(1).enumerate() {
            let lines = cells.iter().filter_map(|row| match rows.is_stacked {
                true => row.chunks(2).nth(column).map(|pair| {
                    format!("{}\n{}\n", pair[0], pair.get(1).map_or("", String::as_str))
                }),
                false => row.get(column).cloned(),
            });
            if let Ok(mut text) = texts.get_mut(entity) {
                set_text(&mut text, lines.collect::<Vec<_>>().join("\n"));
            }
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

/// A press that has scrolled the list is no longer `Pressed`.
fn pick_row(
    click: On<PointerClick>,
    tables: Query<(&Table, &Rows, &ComputedNode, &UiGlobalTransform)>,
    pressed: Query<(), With<Pressed>>,
    (window, scale): (Single<&Window, With<PrimaryWindow>>, Res<UiScale>),
    mut asked: ResMut<Asked>,
) {
    let is_clicked = |rows: &Rows| rows.blank == click.entity && pressed.contains(rows.blank);
    for (table, rows, node, transform) in tables.iter().filter(|(_, rows, ..)| is_clicked(rows)) {
        let down = click.pointer.position.y - node_rect(node, transform, &window).min.y;
        let line = ((down / scale.0 / rows.height()) as usize).checked_sub(1);
        match (table, line.and_then(|line| rows.in_sight.clone().nth(line))) {
            (Table::Impacts, Some(row)) => {
                asked.extend([Action::Impact(row), Action::Panel(Panel::Formula)])
            }
            (Table::Bodies, Some(row)) => asked.push(Action::Choose(row)),
            _ => {}
        }
    }
}
