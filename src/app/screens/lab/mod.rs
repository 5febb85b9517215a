//! The collision lab's screen.
//!
//! The `editor` holds the scene as it is being edited. Every button, key and drag asks for one of the
//! `actions`, and everything that is shown is read from the editor, the bodies and their `History`.

mod actions;
mod controls;
mod dragging;
mod editor;
mod fields;
mod files;
mod form;
mod formula;
mod layout;
mod overlay;
mod panels;
mod plots;
mod readouts;
#[cfg(not(target_family = "wasm"))]
pub(super) mod rescue;
mod scale;
mod tables;
mod tags;
mod time;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

pub(super) use self::{
    editor::Editor,
    files::{open_scene, unless_unsaved},
};
use super::{
    states::Mode,
    widgets::{SMALL_TEXT, scrolling_list},
};
use crate::{
    controls::MatchPlan,
    desktop::{Tint, clock::ClockSpeed, theme::label},
    game::Rules,
    lab::{History, HistoryPlugin, LabPlugin, despawn_scene},
    text,
};

pub(super) fn plugin(app: &mut App) {
    use LabSystems::*;

    let is_due = on_real_timer(Duration::from_millis(200))
        .or_else(|time: Res<Time<Virtual>>| time.is_paused());
    app.init_resource::<Editor>()
        .add_plugins((LabPlugin, HistoryPlugin))
        .add_plugins((actions::plugin, controls::plugin, dragging::plugin, form::plugin))
        .add_plugins((
            layout::plugin,
            overlay::plugin,
            plots::plugin,
            readouts::plugin,
            tables::plugin,
            tags::plugin,
        ))
        .configure_sets(
            RunFixedMainLoop,
            (Read, Act, Spawn)
                .chain()
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                .run_if(in_state(Mode::Lab)),
        )
        .configure_sets(
            Update,
            (Show.run_if(in_state(Mode::Lab)), Write.in_set(Show).run_if(is_due)),
        )
        .add_systems(OnEnter(Mode::Lab), enter)
        .add_systems(OnExit(Mode::Lab), leave)
        // The first match starts after the first state is entered, and resets the arena.
        .add_systems(Startup, time::reset.run_if(in_state(Mode::Lab)));
}

/// A frame of the lab. Its ticks come between `Spawn` and `Show`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum LabSystems {
    /// Turns keys and typing into actions.
    Read,
    Act,
    /// Spawns the widgets that are now needed.
    Spawn,
    Show,
    /// The part of `Show` that lays out numbers, which nobody could read in every frame of a run.
    Write,
}

/// Whether the lab has a scene with changes that have not been saved.
#[cfg(target_family = "wasm")]
pub(crate) fn has_unsaved_scene(world: &World) -> bool {
    world.resource::<Editor>().is_unsaved()
}

fn enter(world: &mut World) {
    world.spawn((ClockSpeed(1.0), DespawnOnExit(Mode::Lab)));
    let rules = Rules { walls: vec![], goals: vec![], paddles: vec![], balls: 0, ..default() };
    MatchPlan { rules, ..default() }.start(world);
    time::reset(world);
}

fn leave(world: &mut World) {
    world.resource_mut::<Editor>().discard();
    world.resource_mut::<actions::Asked>().clear();
    world.remove_resource::<History>();
    despawn_scene(world);
}

/// A number to four significant figures, but never with a 0 in place of a digit: 15625 is whole, and 15625000 is
/// 1.563e7.
fn figure(value: f64) -> String {
    match value.abs() {
        1e4..1e6 => format!("{value:.0}"),
        1e6.. => format!("{:e}", text::rounded(value, 4)),
        _ => text::figure(value, 4),
    }
}

/// A vector, or only its x if it has no y.
fn figures(vector: bevy::math::DVec2) -> String {
    let [x, y] = vector.to_array().map(figure);
    if vector.y == 0.0 { x } else { format!("{x}, {y}") }
}

fn words(text: impl Into<String>, tint: Tint) -> impl Bundle {
    label(text.into(), SMALL_TEXT, tint)
}

fn one_line(text: impl Into<String>, tint: Tint) -> impl Bundle {
    (words(text, tint), TextLayout::no_wrap())
}

/// Spawns a list that scrolls inside a frame, and fills it.
fn scrolling(
    parent: &mut ChildSpawnerCommands,
    frame: Node,
    fill: impl FnOnce(&mut ChildSpawnerCommands),
) {
    // The padding is for the ring around the focus.
    let (list, id) = (Node { padding: px(2).all(), ..column(3.0) }, parent.target_entity());
    let list = scrolling_list(parent.commands_mut(), id, frame, list);
    parent.commands().entity(list).with_children(fill);
}

fn wrapping_row() -> Node {
    Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), ..row(4.0) }
}

fn row(gap: f32) -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(gap), flex_shrink: 0.0, ..default() }
}

fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

/// Takes a share of the room that is left over, however much is in it.
fn filling(share: f32, node: Node) -> Node {
    Node {
        flex_grow: share,
        flex_shrink: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        min_height: px(0),
        ..node
    }
}

fn clipped(node: Node) -> Node {
    Node { overflow: Overflow::clip(), ..node }
}
