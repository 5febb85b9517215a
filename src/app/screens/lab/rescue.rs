//! Keeping an unsaved scene when the program ends with no chance to ask, as on Cmd+Q or Ctrl+C.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use bevy::prelude::*;
use jiff::Timestamp;

use super::{editor::Editor, files::path_to_offer};
use crate::{
    app::storage::{disk, rewrite_scene},
    scene::{Scene, SceneFile},
    text::printable,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Rescue>().add_systems(Last, follow.run_if(resource_changed::<Editor>));
}

/// It writes the scene as it is dropped, since on Cmd+Q Bevy clears its world and runs no more systems.
#[derive(Resource, Default)]
struct Rescue(Option<Unsaved>);

struct Unsaved {
    path: PathBuf,
    source: SceneFile,
    scene: Scene,
    kept: Vec<usize>,
}

fn follow(editor: Res<Editor>, mut rescue: ResMut<Rescue>) {
    rescue.0 = editor.is_unsaved().then(|| Unsaved {
        path: path_to_offer(&editor),
        source: editor.source.clone(),
        scene: editor.scene().clone(),
        kept: editor.draft.kept.clone(),
    });
}

impl Drop for Rescue {
    fn drop(&mut self) {
        let Some(Unsaved { path, source, scene, kept }) = self.0.take() else { return };
        let path = path.with_extension(format!("unsaved-{}.toml", disk::stamp(Timestamp::now())));
        let outcome = rewrite_scene(&source, &scene, &kept)
            .and_then(|text| disk::write(&path, text.as_bytes()));
        let path = printable(&path.to_string_lossy());
        _ = match outcome {
            Ok(()) => writeln!(io::stderr(), "The scene that was not saved is in {path}"),
            Err(error) => writeln!(io::stderr(), "The scene could not be kept in {path}: {error}"),
        };
    }
}
