//! Opening a replay in the viewer, and leaving it.

use std::{
    io::{self, BufRead},
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::saving::Recording;
use crate::{
    app::screens::{
        disk_queue::wait_for_the_disk,
        states::{GoTo, Menu, Mode},
        widgets::{Notices, Topic},
    },
    app::storage::ReplayStore,
    desktop::{PauseCause, Paused},
    replay::{Playback, Replay, ReplayError},
    text::file_name,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewing>()
        .add_systems(OnEnter(Mode::Replay), start_waiting)
        .add_systems(OnEnter(Menu::Result), go_back_to_the_end)
        .add_systems(Update, stop_at_the_end.run_if(in_state(Menu::Viewer)));
}

/// What the viewer has open.
#[derive(Resource, Default)]
pub(super) struct Viewing {
    /// Its file, if it has one.
    pub path: Option<PathBuf>,
    /// A tick at which to pause, once.
    pub until: Option<u32>,
    /// It starts once the last screen has cleared the arena.
    waiting: Option<Arc<Replay>>,
}

/// A part of the match that has just been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clip {
    BestRally,
    WholeMatch,
}

/// Says what is wrong, if anything is.
pub(super) fn report(world: &mut World, path: Option<&Path>, outcome: Result<(), ReplayError>) {
    let name = path.map_or("The replay".into(), file_name);
    let words = outcome.err().map(|error| format!("{name}: {error}"));
    world.resource_mut::<Notices>().set(Topic::OpeningAFile, words);
}

/// A replay that this game can play.
pub fn read(world: &mut World, file: io::Result<impl BufRead>) -> Result<Arc<Replay>, ReplayError> {
    let replay = Replay::read(file?)?;
    Playback::check(world, &replay).map(|()| replay.into())
}

pub fn watch(world: &mut World, replay: Arc<Replay>, path: PathBuf) {
    world.insert_resource(Viewing { path: Some(path), until: None, waiting: Some(replay) });
    world.trigger(GoTo::Afresh(Mode::Replay, Menu::Viewer));
}

pub(super) fn leave(mut commands: Commands, mode: Res<State<Mode>>) {
    commands.trigger(match **mode {
        Mode::Replay => GoTo::Mode(Mode::Menus, Menu::Replays),
        _ => GoTo::Menu(Menu::Result),
    });
}

fn start_waiting(world: &mut World) {
    let Some(replay) = world.resource_mut::<Viewing>().waiting.take() else { return };
    let (outcome, path) =
        (Playback::start(world, replay), world.resource::<Viewing>().path.clone());
    if outcome.is_err() {
        world.trigger(GoTo::Mode(Mode::Menus, Menu::Replays));
    }
    report(world, path.as_deref(), outcome);
    world.resource_mut::<Paused>().resume();
}

pub fn watch_again(world: &mut World, clip: Clip) {
    let Some(recording) = world.get_resource::<Recording>() else { return };
    let Some(replay) = Recording::latest(world) else { return };
    let path = world.get_resource::<ReplayStore>().map(|store| recording.path(store));
    let span = replay.best_rally().filter(|_| clip == Clip::BestRally).unwrap_or(replay.ticks());

    wait_for_the_disk(world);
    world.insert_resource(Viewing { path, until: Some(*span.end()), waiting: None });
    let outcome = Playback::start_in_place(world, replay, *span.start());
    report(world, None, outcome);
    world.resource_mut::<Paused>().resume();
    world.trigger(GoTo::Menu(Menu::Viewer));
}

/// The result screen reads the match from the world.
pub fn go_back_to_the_end(world: &mut World) {
    let end = world.get_resource::<Recording>().and_then(|recording| recording.saved.clone());
    if let (Some(end), true) = (end, world.contains_resource::<Playback>()) {
        end.state.restore(world).expect("it is this app's own");
        world.remove_resource::<Playback>();
    }
}

fn stop_at_the_end(
    playback: If<Res<Playback>>,
    mut viewing: ResMut<Viewing>,
    mut paused: ResMut<Paused>,
    mut notices: ResMut<Notices>,
) {
    if let Some(failure) = playback.failure() {
        notices.set(Topic::OpeningAFile, Some(format!("The replay cannot go on: {failure}")));
    }
    let ends_a_clip = viewing.until.take_if(|&mut until| playback.tick() >= until).is_some();
    if ends_a_clip || playback.failure().is_some() || playback.is_at_the_end() {
        paused.pause(PauseCause::Asked);
    }
}
