//! The viewer's buttons for its file: Keep, Save as and Delete.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{prelude::*, ui_widgets::Activate};

use super::viewer::leave;
use crate::{
    app::screens::{
        file_dialog::FileToSave,
        widgets::{Confirmation, Face, FitsAFinger, Notices, Topic, button, runs},
    },
    app::storage::{Keeping, ReplayStore, disk},
    desktop::clock::stop_clock,
    replay::Playback,
    text::file_name,
};

pub(super) fn spawn_file_buttons(
    bar: &mut ChildSpawnerCommands,
    path: Option<PathBuf>,
    store: Option<&ReplayStore>,
) {
    let stored = store.cloned().zip(path.clone()).filter(|(store, path)| store.has(path));
    if let Some((store, path)) =
        stored.clone().filter(|(store, path)| store.keeping(path) != Keeping::NotOurs)
    {
        bar.spawn(button("Keep"))
            .insert((keep_face(store.keeping(&path)), FitsAFinger(62.0)))
            .observe(
                move |pressed: On<Activate>,
                      mut faces: Query<&mut Face>,
                      mut notices: ResMut<Notices>| {
                    let error =
                        store.set_kept(&path, store.keeping(&path) == Keeping::Recent).err();
                    notices.set(
                        Topic::SavingReplays,
                        error.map(|error| format!("The replay could not be marked: {error}")),
                    );
                    _ = faces
                        .get_mut(pressed.entity)
                        .map(|mut face| *face = keep_face(store.keeping(&path)));
                },
            );
    }
    let name =
        path.and_then(|path| path.file_name().map(PathBuf::from)).unwrap_or("match.pong".into());
    bar.spawn(button("Save as"))
        .observe(runs(move |world: &mut World| save_as(world, name.clone())));
    if let Some((store, path)) = stored {
        let delete = move |mut commands: Commands, mut notices: ResMut<Notices>| {
            notices.set(
                Topic::OpeningAFile,
                store.delete(&path).err().map(|error| format!("{}: {error}", file_name(&path))),
            );
            commands.run_system_cached(leave);
        };
        let question = Confirmation::new("Delete it?", "This replay will be gone for good")
            .answer("Delete", delete);
        bar.spawn(button("Delete")).observe(move |_: On<Activate>, mut commands: Commands| {
            commands.queue(stop_clock);
            commands.queue(question.clone());
        });
    }
}

fn keep_face(keeping: Keeping) -> Face {
    Face::new(if keeping == Keeping::Kept { "★ Kept" } else { "Keep" })
}

fn save_as(world: &mut World, name: PathBuf) {
    stop_clock(world);
    let bytes = world.resource::<Playback>().replay().to_bytes().into();
    let then = Arc::new(|world: &mut World, path: &Path| {
        world
            .resource_mut::<Notices>()
            .set(Topic::OpeningAFile, Some(format!("Saved {}", file_name(path))))
    });
    FileToSave { title: "Save the replay as", extension: "pong", bytes, then }
        .ask_where(world, &disk::folder_to_offer(None).join(name));
}
