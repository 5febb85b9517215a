//! Where everything is on the lab's screen.

use bevy::{
    input_focus::{
        FocusCause, InputFocus,
        tab_navigation::{TabGroup, TabIndex},
    },
    prelude::*,
    window::PrimaryWindow,
};

use super::{
    LabSystems,
    actions::{Action, Asked},
    clipped, column,
    controls::InFront,
    dialog::Dialog,
    editor::Editor,
    files::FileAction,
    filling,
    form::{spawn_body_panel, spawn_scene_panel},
    panels::{Panel, Panels, Shape},
    plots::spawn_plots,
    readouts::Readout,
    row,
    tables::{Table, spawn_table},
};
use crate::{
    app::screens::{
        states::Screen,
        widgets::small_button,
        widgets::{Scrubbed, timeline},
    },
    app::storage::Settings,
    desktop::{
        Tint,
        theme::{Light, label},
        view::{ArenaFrame, ShowsMore},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, (lay_out, keep_focus).chain().in_set(LabSystems::Spawn));
}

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
    (editor, panels, settings, scale): (Res<Editor>, Res<Panels>, Res<Settings>, Res<UiScale>),
    window: Single<&Window, With<PrimaryWindow>>,
    old: Option<Single<(Entity, &Layout)>>,
) {
    let shape = Shape::of(window.size() / scale.0);
    let layout = Layout {
        shape,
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
    let node =
        Node { width: percent(100), height: percent(100), padding: px(10).all(), ..column(6.0) };
    commands
        .spawn((node, layout.clone(), ShowsMore, TabGroup::default(), DespawnOnExit(Screen::Lab)))
        .insert_if(Light, || layout.is_light)
        .with_children(|screen| {
            spawn_heading(screen, &editor, shape);
            spawn_rest(screen, &editor, &layout);
        });
}

fn spawn_heading(screen: &mut ChildSpawnerCommands, editor: &Editor, shape: Shape) {
    let wrapping = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), ..row(4.0) };
    screen.spawn(wrapping.clone()).with_children(|bar| {
        for (action, words) in [
            (Action::File(FileAction::Open), "Open"),
            (Action::Save, "Save"),
            (Action::File(FileAction::Save), "Save as"),
            (Action::File(FileAction::Export), "Export CSV"),
            (Action::Undo, "Undo"),
            (Action::Redo, "Redo"),
        ] {
            bar.spawn(small_button(action, words));
        }
        bar.spawn(filling(1.0, default()));
        bar.spawn(small_button(Action::Light, "Light"));
        bar.spawn(small_button(Action::Leave, "Title screen"));
    });
    screen.spawn(wrapping).with_children(|bar| {
        let tab = |tab| small_button(Action::Tab(tab), editor.tab_title(tab));
        if shape == Shape::Narrow {
            bar.spawn(small_button(Action::CycleTabs(-1), "‹ Scene"));
            bar.spawn(small_button(Action::CycleTabs(1), "Scene ›"));
            bar.spawn(tab(editor.tab));
        } else {
            (0..editor.tabs.len()).for_each(|place| _ = bar.spawn(tab(place)));
        }
    });
    // Its height is fixed, or the arena would move under a drag that changes it.
    let lines = match shape {
        Shape::Large => 1.0,
        Shape::Wide => 2.0,
        Shape::Tall | Shape::Narrow => 3.0,
    };
    let caption = clipped(Node { height: px(18.0 * lines), flex_shrink: 0.0, ..default() });
    screen.spawn(caption).with_child((Readout::Caption, label("", 14.5, Tint::Quiet)));
}

fn spawn_rest(screen: &mut ChildSpawnerCommands, editor: &Editor, layout: &Layout) {
    use Panel::*;
    let dock = |parent: &mut ChildSpawnerCommands, node: Node, panels: &[Panel]| {
        parent
            .spawn(node)
            .with_children(|dock| spawn_dock(dock, editor, panels, layout.panels.front(panels)));
    };
    let high = |height: f32| Node { height: px(height), flex_shrink: 0.0, ..column(3.0) };
    let side = Node { width: px(262), flex_shrink: 0.0, ..column(3.0) };
    let across = |share| filling(share, Node { column_gap: px(14), ..default() });
    match layout.shape {
        Shape::Large => {
            screen.spawn(Node { min_height: px(320), ..across(2.7) }).with_children(|top| {
                dock(top, side, &[Body, Scene]);
                top.spawn(filling(2.3, column(2.0))).with_children(spawn_experiment);
                dock(top, filling(1.0, column(3.0)), &[Plots]);
            });
            screen.spawn(Node { min_height: px(180), ..across(1.0) }).with_children(|bottom| {
                for (panel, share) in [(Impacts, 1.2), (Formula, 1.0), (Bodies, 1.05)] {
                    dock(bottom, filling(share, column(3.0)), &[panel]);
                }
            });
        }
        Shape::Wide => {
            _ = screen.spawn(across(1.0)).with_children(|both| {
                both.spawn(filling(1.0, column(4.0))).with_children(|left| {
                    left.spawn(filling(2.6, column(2.0))).with_children(spawn_experiment);
                    dock(left, filling(1.0, column(3.0)), &[Impacts, Bodies]);
                });
                dock(both, side, &[Body, Scene, Plots, Formula]);
            })
        }
        Shape::Tall => {
            screen.spawn(filling(1.0, column(2.0))).with_children(spawn_experiment);
            dock(screen, high(296.0), &[Body, Scene, Plots, Formula]);
            dock(screen, high(130.0), &[Impacts, Bodies]);
        }
        Shape::Narrow => {
            screen.spawn(filling(1.0, column(2.0))).with_children(spawn_experiment);
            dock(screen, high(296.0), &[Body, Scene, Impacts, Formula, Bodies, Plots]);
        }
    }
}

fn spawn_experiment(experiment: &mut ChildSpawnerCommands) {
    // The margin below is the ruler's.
    let frame =
        Node { margin: UiRect::new(px(14), px(14), px(2), px(26)), ..filling(1.0, default()) };
    experiment.spawn((ArenaFrame, frame));
    experiment.spawn(row(4.0)).with_children(|bar| {
        bar.spawn(small_button(Action::RunOrPause, "Run"))
            .entry::<Node>()
            .and_modify(|mut node| node.width = px(62));
        for (action, words) in [
            (Action::Step, "Step"),
            (Action::Slow, "Slow"),
            (Action::Reset, "Reset"),
            (Action::PreviousImpact, "‹ Impact"),
            (Action::NextImpact, "Impact ›"),
        ] {
            bar.spawn(small_button(action, words));
        }
    });
    let one_line = |readout, size| (readout, label("", size, Tint::Ink), TextLayout::no_wrap());
    experiment.spawn(row(8.0)).with_children(|bar| {
        bar.spawn(timeline(0..=1, vec![])).observe(|to: On<Scrubbed>, mut asked: ResMut<Asked>| {
            asked.push(Action::GoTo(to.tick))
        });
        let clock = Node { min_width: px(70), justify_content: JustifyContent::End, ..row(0.0) };
        bar.spawn(clock).with_child(one_line(Readout::Clock, 15.0));
    });
    experiment
        .spawn(clipped(Node { height: px(18), ..row(0.0) }))
        .with_child(one_line(Readout::Totals, 13.0));
}

/// Some panels that share a place, with a button for each if there are several.
fn spawn_dock(
    dock: &mut ChildSpawnerCommands,
    editor: &Editor,
    panels: &[Panel],
    front: Option<Panel>,
) {
    if panels.len() > 1 {
        dock.spawn(Node { margin: px(3).bottom(), ..row(4.0) }).with_children(|bar| {
            for &panel in panels {
                bar.spawn(small_button(Action::Panel(panel), format!("{panel:?}")))
                    .insert_if(InFront, || front == Some(panel));
            }
        });
    }
    let sheet = clipped(Node { padding: UiRect::axes(px(8), px(4)), ..filling(1.0, column(0.0)) });
    match front {
        Some(Panel::Body) => spawn_body_panel(dock, editor),
        Some(Panel::Scene) => spawn_scene_panel(dock, editor),
        Some(Panel::Plots) => spawn_plots(dock),
        Some(Panel::Formula) => {
            _ = dock
                .spawn((sheet, Tint::Floor))
                .with_child((Readout::Formula, label("", 13.0, Tint::Ink)))
        }
        Some(Panel::Impacts) => {
            _ = dock
                .spawn((sheet, Tint::Floor))
                .with_children(|sheet| spawn_table(sheet, Table::Impacts))
        }
        Some(Panel::Bodies) => {
            _ = dock.spawn((sheet, Tint::Floor)).with_children(|sheet| {
                spawn_table(sheet, Table::Bodies);
                sheet.spawn((Readout::CentreOfMass, label("", 13.0, Tint::Good)));
            })
        }
        None => {}
    }
}

/// When the widget that had the focus has been spawned again, the new one takes it. Failing that, it
/// goes to Run, or to a dialog's first widget.
fn keep_focus(
    mut focus: ResMut<InputFocus>,
    widgets: Query<(Entity, Ref<Name>), With<TabIndex>>,
    (dialog, family): (Option<Single<Entity, With<Dialog>>>, Query<&Children>),
    mut last: Local<Name>,
) {
    if let Some((_, name)) = focus.get().and_then(|widget| widgets.get(widget).ok()) {
        return last.clone_from(&name);
    }
    let named = |wanted: &dyn Fn(&Ref<Name>) -> bool| {
        widgets.iter().find(|(_, name)| wanted(name)).map(|named| named.0)
    };
    let heir = match dialog {
        Some(dialog) => {
            family.iter_descendants_depth_first(*dialog).find(|&widget| widgets.contains(widget))
        }
        None => named(&|name| name.is_added() && **name == *last)
            .or(named(&|name| name.as_str() == "Run")),
    };
    heir.into_iter().for_each(|widget| focus.set(widget, FocusCause::Navigated));
}
