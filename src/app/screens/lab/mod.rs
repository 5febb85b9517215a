//! The collision lab's screen.
//!
//! The `editor` holds the scene as it is being edited. Every button, key and drag asks for one of the
//! `actions`, and everything that is shown is read from the editor, the bodies and their `History`.

mod actions;
mod controls;
mod dialog;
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
use super::{flow::clear_arena, states::Screen};
use crate::{
    desktop::{Backdrop, clock::GameClock},
    lab::{History, HistoryPlugin, LabPlugin, despawn_scene},
    text,
};

pub(super) fn plugin(app: &mut App) {
    use LabSystems::*;

    let is_due = on_real_timer(Duration::from_millis(80))
        .or_else(|time: Res<Time<Virtual>>| time.is_paused());
    app.init_resource::<Editor>()
        .add_plugins((LabPlugin, HistoryPlugin))
        .add_plugins((
            actions::plugin,
            controls::plugin,
            dialog::plugin,
            dragging::plugin,
            form::plugin,
        ))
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
                .run_if(in_state(Screen::Lab)),
        )
        .configure_sets(
            Update,
            (Show.run_if(in_state(Screen::Lab)), Write.in_set(Show).run_if(is_due)),
        )
        .add_systems(OnEnter(Screen::Lab), enter)
        .add_systems(OnExit(Screen::Lab), leave)
        // The first match starts after the first state is entered, and resets the arena.
        .add_systems(Startup, time::reset.run_if(in_state(Screen::Lab)));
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
pub fn has_unsaved_scene(world: &World) -> bool {
    world.resource::<Editor>().is_unsaved()
}

fn enter(world: &mut World) {
    world.remove_resource::<Backdrop>();
    world.resource_mut::<GameClock>().speed = Some(1.0);
    clear_arena(world);
    time::reset(world);
}

fn leave(world: &mut World) {
    world.resource_mut::<GameClock>().speed = None;
    world.resource_mut::<Editor>().discard();
    world.remove_resource::<History>();
    despawn_scene(world);
}

/// A number to four significant figures.
fn figure(value: f64) -> String {
    text::figure(value, 4)
}

/// A vector, or only its x if it has no y.
fn figures(vector: bevy::math::DVec2) -> String {
    let [x, y] = vector.to_array().map(figure);
    if vector.y == 0.0 { x } else { format!("{x}, {y}") }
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
