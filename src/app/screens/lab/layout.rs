//! Where everything is on the lab's screen.

use bevy::{input_focus::tab_navigation::TabGroup, prelude::*};

use super::{
    LabSystems,
    actions::Action,
    column,
    controls::go_back,
    editor::Editor,
    filling,
    form::{spawn_body_panel, spawn_scene_panel},
    panels::{Panel, Panels, Shape},
    plots::spawn_plots,
    readouts::Readout,
    row, scrolling,
    tables::{Table, spawn_table},
    words, wrapping_row,
};
use crate::{
    app::screens::{
        states::Mode,
        widgets::{
            BelowNotices, Callback, Face, FitsAFinger, ForFingers, OnBack, button,
            spawn_transport_buttons, timeline,
        },
    },
    app::storage::Settings,
    desktop::{
        Tint,
        theme::Light,
        view::{ArenaFrame, ShowsMore, View},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, lay_out.in_set(LabSystems::Spawn));
}

/// The height of a line of text.
const LINE: f32 = 17.0;

/// On the whole screen, which is spawned again when any of this changes.
#[derive(Component, Clone, PartialEq)]
struct Layout {
    shape: Shape,
    panels: Panels,
    tab: usize,
    tabs: usize,
    is_light: bool,
}

fn lay_out(
    mut commands: Commands,
    (editor, panels, settings): (Res<Editor>, Res<Panels>, Res<Settings>),
    (view, fingers): (Res<View>, Res<ForFingers>),
    old: Option<Single<(Entity, &Layout)>>,
) {
    let layout = Layout {
        shape: Shape::of(view.ui_size, fingers.0),
        panels: panels.clone(),
        tab: editor.tab,
        tabs: editor.tabs.len(),
        is_light: settings.light_lab,
    };
    match old.as_deref() {
        Some((_, old)) if **old == layout => return,
        Some(&(screen, _)) => commands.entity(screen).despawn(),
        None => {}
    }
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        top: px(0),
        bottom: px(0),
        padding: px(if layout.is_compact() { 6 } else { 10 }).all(),
        ..column(4.0)
    };
    commands
        .spawn((node, layout.clone(), ShowsMore, BelowNotices, OnBack(Callback::new(go_back))))
        .insert((TabGroup::default(), DespawnOnExit(Mode::Lab)))
        .insert_if(Light, || layout.is_light)
        .with_children(|screen| layout.spawn(screen, &editor));
}

impl Layout {
    fn is_compact(&self) -> bool {
        matches!(self.shape, Shape::Upright | Shape::Sideways)
    }

    fn spawn(&self, screen: &mut ChildSpawnerCommands, editor: &Editor) {
        use Panel::*;
        const ALL: &[Panel] = &[File, Body, Scene, Impacts, Formula, Bodies, Plots];
        let dock = |parent: &mut ChildSpawnerCommands, node: Node, panels: &[Panel]| {
            parent.spawn(node).with_children(|dock| self.spawn_dock(dock, editor, panels));
        };
        let experiment = |parent: &mut ChildSpawnerCommands, node: Node| {
            parent.spawn(node).with_children(|experiment| self.spawn_experiment(experiment));
        };
        let share = |share| filling(share, column(3.0));
        let side = Node { width: px(270), flex_shrink: 0.0, min_height: px(0), ..column(3.0) };
        let across = |share| filling(share, Node { column_gap: px(10), ..default() });
        match self.shape {
            Shape::Large => {
                spawn_toolbar(screen, editor, false);
                spawn_caption(screen, 1.0);
                screen.spawn(across(1.9)).with_children(|top| {
                    dock(top, side, &[Body, Scene]);
                    experiment(top, share(2.3));
                    dock(top, share(1.0), &[Plots]);
                });
                screen.spawn(across(1.0)).with_children(|bottom| {
                    for (panel, width) in [(Impacts, 1.25), (Formula, 1.05), (Bodies, 1.0)] {
                        dock(bottom, share(width), &[panel]);
                    }
                });
            }
            Shape::Wide => {
                spawn_toolbar(screen, editor, false);
                spawn_caption(screen, 2.0);
                screen.spawn(across(1.0)).with_children(|both| {
                    both.spawn(share(1.0)).with_children(|left| {
                        experiment(left, share(2.4));
                        dock(left, share(1.0), &[Impacts, Bodies]);
                    });
                    dock(both, side, &[Body, Scene, Plots, Formula]);
                });
            }
            Shape::Upright => {
                spawn_caption(screen, 3.0);
                experiment(screen, share(1.1));
                dock(screen, share(1.0), ALL);
            }
            Shape::Sideways => {
                screen.spawn(across(1.0)).with_children(|both| {
                    both.spawn(share(1.0)).with_children(|left| {
                        spawn_caption(left, 2.0);
                        experiment(left, share(1.0));
                    });
                    dock(both, side, ALL);
                });
            }
        }
    }

    fn spawn_experiment(&self, experiment: &mut ChildSpawnerCommands) {
        // The margin below is the ruler's.
        let margin = UiRect::new(px(16), px(16), px(2), px(24));
        experiment.spawn((ArenaFrame, Node { margin, ..filling(1.0, default()) }));
        let marks =
            if self.is_compact() { ["◀◀", "▶▶"] } else { ["‹ Impact", "Impact ›"] };
        experiment.spawn(wrapping_row()).with_children(|bar| spawn_transport_buttons(bar, marks));
        experiment.spawn((row(4.0), children![(Action::Reset, button("Reset")), timeline(96.0)]));
        let lines = if self.is_compact() { 2.0 } else { 1.0 };
        let totals = Node { min_height: px(lines * LINE), flex_shrink: 0.0, ..column(0.0) };
        experiment.spawn((totals, children![(Readout::Totals, words("", Tint::Ink))]));
    }

    /// Some panels that share a place, with a button for each if there are several.
    fn spawn_dock(&self, dock: &mut ChildSpawnerCommands, editor: &Editor, panels: &[Panel]) {
        let front = self.panels.front(panels);
        if panels.len() > 1 {
            // A phone has two rows of four.
            let width = || {
                FitsAFinger(match self.shape {
                    Shape::Upright => 84.0,
                    Shape::Sideways => 60.0,
                    _ => 0.0,
                })
            };
            dock.spawn(wrapping_row()).with_children(|bar| {
                for &panel in panels {
                    let face = Face { words: format!("{panel:?}"), is_on: front == Some(panel) };
                    bar.spawn((Action::Panel(panel), button(&face.words))).insert((face, width()));
                }
                if self.is_compact() {
                    bar.spawn((Action::Leave, button("Back"))).insert(width());
                }
            });
        }
        let rest = || filling(1.0, default());
        let sheet = (
            Node { padding: UiRect::axes(px(6), px(3)), ..filling(1.0, column(0.0)) },
            Tint::Floor,
        );
        match front {
            Some(Panel::File) => scrolling(dock, rest(), |list| spawn_toolbar(list, editor, true)),
            Some(Panel::Body) => scrolling(dock, rest(), |list| spawn_body_panel(list, editor)),
            Some(Panel::Scene) => scrolling(dock, rest(), |list| spawn_scene_panel(list, editor)),
            Some(Panel::Plots) => spawn_plots(dock),
            Some(Panel::Formula) => {
                dock.spawn(sheet)
                    .with_children(|sheet| spawn_readout(sheet, rest(), Readout::Formula));
            }
            Some(Panel::Impacts) => {
                dock.spawn(sheet).with_children(|sheet| spawn_table(sheet, Table::Impacts));
            }
            Some(Panel::Bodies) => {
                dock.spawn(sheet)
                    .with_children(|sheet| spawn_table(sheet, Table::Bodies))
                    .with_child((Readout::CentreOfMass, words("", Tint::Good)));
            }
            None => {}
        }
    }
}

/// The buttons for the whole scene, and then a tab for each scene.
fn spawn_toolbar(parent: &mut ChildSpawnerCommands, editor: &Editor, is_a_panel: bool) {
    parent.spawn(wrapping_row()).with_children(|bar| {
        for (action, words) in [
            (Action::Undo, "Undo"),
            (Action::Redo, "Redo"),
            (Action::Open, "Open"),
            (Action::Save, "Save"),
            (Action::SaveAs, "Save as"),
            (Action::Export, "Export CSV"),
            (Action::Light, "Light"),
        ] {
            bar.spawn((action, button(words)));
        }
        if !is_a_panel {
            bar.spawn(filling(1.0, default()));
            bar.spawn((Action::Leave, button("Title screen")));
        }
    });
    parent.spawn(Node { margin: px(2).vertical(), ..wrapping_row() }).with_children(|bar| {
        for tab in 0..editor.tabs.len() {
            bar.spawn((Action::Tab(tab), button(editor.tab_title(tab))));
        }
    });
}

/// Its height is fixed, or the arena would move under a drag that changes it.
fn spawn_caption(parent: &mut ChildSpawnerCommands, lines: f32) {
    spawn_readout(
        parent,
        Node { height: px(lines * LINE + 4.0), flex_shrink: 0.0, ..default() },
        Readout::Caption,
    );
}

fn spawn_readout(parent: &mut ChildSpawnerCommands, frame: Node, readout: Readout) {
    scrolling(parent, frame, |list| {
        list.spawn((readout, words("", Tint::Ink), Node { flex_shrink: 0.0, ..default() }));
    });
}
