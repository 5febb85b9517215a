//! The collision lab's screen.

mod controls;
mod fields;
mod layout;
mod overlay;
mod plots;
mod readouts;

use bevy::prelude::*;

use super::{Screen, flow::clear_arena};
use crate::{
    desktop::{Backdrop, PauseCause, Paused, clock::Pace},
    lab::{BUILT_IN, LabPlugin, despawn_scene, spawn_scene},
    scene::Scene,
    text,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bench>()
        .add_plugins((
            LabPlugin,
            controls::plugin,
            fields::plugin,
            overlay::plugin,
            plots::plugin,
            readouts::plugin,
        ))
        .configure_sets(Update, LabSystems.run_if(in_state(Screen::Lab)))
        .add_systems(OnEnter(Screen::Lab), (enter, layout::spawn).chain())
        .add_systems(OnExit(Screen::Lab), leave)
        // The first match starts after the first state is entered, and resets the arena.
        .add_systems(Startup, reset.run_if(in_state(Screen::Lab)));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct LabSystems;

/// The bodies have been put back at their start.
#[derive(Event)]
struct SceneSpawned;

/// What the lab is working on.
#[derive(Resource)]
pub(super) struct Bench {
    /// The scenes to choose from, by name.
    shelf: Vec<(&'static str, Scene)>,
    chosen: usize,
    /// The chosen scene, with any changes made to it. Editing changes how it starts.
    scene: Scene,
    /// The body being edited.
    body: usize,
    /// Why the last edit was refused.
    complaint: Option<String>,
}

impl Default for Bench {
    fn default() -> Self {
        let parse =
            |(name, text)| (name, Scene::parse(text).expect("the built-in scenes are tested"));
        let shelf: Vec<_> = BUILT_IN.map(parse).into();
        Self { scene: shelf[0].1.clone(), shelf, chosen: 0, body: 0, complaint: None }
    }
}

impl Bench {
    pub fn new(scene: Scene) -> Self {
        let mut bench = Self::default();
        let known = bench.shelf.iter().position(|(_, built_in)| *built_in == scene);
        if known.is_none() {
            bench.shelf.push(("file", scene));
        }
        bench.choose(known.unwrap_or(BUILT_IN.len()));
        bench
    }

    fn choose(&mut self, index: usize) {
        (self.chosen, self.scene, self.body, self.complaint) =
            (index, self.shelf[index].1.clone(), 0, None);
    }
}

fn enter(world: &mut World) {
    world.remove_resource::<Backdrop>();
    world.resource_mut::<Pace>().speed = Some(1.0);
    clear_arena(world);
    reset(world);
}

fn leave(world: &mut World) {
    world.resource_mut::<Pace>().speed = None;
    despawn_scene(world);
}

/// Puts the scene back at its start, paused.
fn reset(world: &mut World) {
    world.resource_scope(|world, bench: Mut<Bench>| spawn_scene(world, &bench.scene));
    world.resource_mut::<Paused>().pause(PauseCause::Asked);
    world.trigger(SceneSpawned);
    world.flush();
}

/// A number to four significant figures.
fn figure(value: f64) -> String {
    text::figure(value, 4)
}
