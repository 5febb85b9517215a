//! Opening a file that has been dropped on the window, or picked in a browser.

use std::{
    io::{self, BufRead},
    path::PathBuf,
};

use bevy::prelude::*;

use super::{
    lab,
    remote::Remote,
    replays,
    states::Screen,
    widgets::{Notices, Topic},
};
use crate::{app::storage::disk, scene::SceneFile, text::file_name};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_file);
}

/// Shows a scene in the lab or a replay in the viewer, in an app with `ScreensPlugin`. A file that
/// cannot be shown gets a notice, and leaves the game as it was.
pub fn open_file(
    world: &mut World,
    path: PathBuf,
    file: io::Result<impl BufRead + Send + Sync + 'static>,
) {
    let is =
        |kind: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
    let in_the_lab = *world.resource::<State<Screen>>() == Screen::Lab;
    let name = file_name(&path);
    let outcome = if world.contains_resource::<Remote>() {
        Err("leave the online match first".into())
    } else if is("toml") || in_the_lab && !is("pong") {
        let scene = file.map_err(Into::into).and_then(|file| SceneFile::read(path, file));
        scene.map_err(|error| error.to_string()).map(|scene| {
            replays::save(world);
            lab::open_scene(world, scene)
        })
    } else {
        return lab::unless_unsaved(world, move |world| replays::open_replay(world, path, file));
    };
    let words = outcome.err().map(|cause| format!("{name}: {cause}"));
    world.resource_mut::<Notices>().set(Topic::OpeningAFile, words);
}

fn open_dropped_file(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    if let Some(path) = dropped.last() {
        commands.queue(move |world: &mut World| open_file(world, path.clone(), disk::open(&path)));
    }
}
