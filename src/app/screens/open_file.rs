//! Opening a file that has been dropped on the window, or chosen in a dialog.

use std::{
    io::{self, BufRead},
    path::PathBuf,
};

use bevy::prelude::*;

use super::{
    file_dialog::FileChosen,
    flow::give_up,
    lab,
    remote::Remote,
    replays,
    states::{Menu, Mode},
    widgets::{Callback, IntoCallback, Notices, Topic},
};
use crate::{app::storage::disk, scene::SceneFile, text::file_name};

pub(super) fn plugin(app: &mut App) {
    let forget_the_mistake = |mut notices: ResMut<Notices>| notices.set(Topic::OpeningAFile, None);
    app.add_observer(open_chosen_file)
        .add_systems(Update, choose_dropped_file)
        .add_systems(OnEnter(Menu::More), forget_the_mistake)
        .add_systems(OnEnter(Menu::Title), forget_the_mistake);
}

/// Shows a scene in the lab or a replay in the viewer. A file that
/// cannot be shown gets a notice, and leaves the game as it was.
pub fn open_file(world: &mut World, path: PathBuf, file: io::Result<impl BufRead>) {
    let is =
        |kind: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
    let in_the_lab = *world.resource::<State<Mode>>() == Mode::Lab;
    let name = file_name(&path);
    let outcome = if world.contains_resource::<Remote>() {
        Err("leave the online match first".into())
    } else if is("toml") || in_the_lab && !is("pong") {
        let scene = file.map_err(Into::into).and_then(|file| SceneFile::read(path, file));
        scene.map_err(|error| error.to_string()).map(|scene| {
            leave_for(world, move |world: &mut World| lab::open_scene(world, scene.clone()))
        })
    } else {
        replays::read(world, file).map_err(|error| error.to_string()).map(|replay| {
            let watch =
                move |world: &mut World| replays::watch(world, replay.clone(), path.clone());
            leave_for(world, move |world: &mut World| lab::unless_unsaved(world, watch.clone()))
        })
    };
    let words = outcome.err().map(|cause| format!("{name}: {cause}"));
    world.resource_mut::<Notices>().set(Topic::OpeningAFile, words);
}

fn leave_for<M: 'static>(world: &mut World, show: impl IntoCallback<M>) {
    Callback::new(give_up("Open it?", "Open it", show)).apply(world);
}

fn open_chosen_file(chosen: On<FileChosen>, mut commands: Commands) {
    let path = chosen.0.clone();
    commands.queue(move |world: &mut World| open_file(world, path.clone(), disk::open(&path)));
}

fn choose_dropped_file(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    if let Some(path) = dropped.last() {
        commands.trigger(FileChosen(path));
    }
}
