//! Opening, saving and exporting, and the question that keeps any of those from losing work.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;

use super::{
    editor::{Editor, Status},
    time::reset,
};
use crate::{
    app::screens::{
        file_dialog::{FileToSave, ask_to_open},
        states::{GoTo, Menu, Mode},
        widgets::{Callback, Confirmation, IntoCallback},
    },
    app::storage::{disk, rewrite_scene},
    desktop::{IN_A_BROWSER, clock::stop_clock},
    lab::{History, ImpactCsv},
    scene::SceneFile,
    text::file_name,
};

/// Does something that would lose the changes to the lab's scene, after asking if there are any.
pub fn unless_unsaved<M: 'static>(world: &mut World, next: impl IntoCallback<M>) {
    let next = Callback::new(next);
    if !world.resource::<Editor>().is_unsaved() {
        return next.apply(world);
    }
    stop_clock(world);
    let after_saving = next.clone();
    let mut question =
        Confirmation::new("Save it first?", "This scene has changes that are not saved")
            .answer("Save changes", move |world: &mut World| {
                save(world, Some(after_saving.clone()))
            })
            .answer("Discard changes", move |world: &mut World| {
                world.resource_mut::<Editor>().discard();
                reset(world);
                next.clone().apply(world);
            });
    question.safe_answer = Some("Save changes");
    question.apply(world);
}

/// From any screen.
pub fn open_scene(world: &mut World, file: SceneFile) {
    let (before, file) = (world.resource::<Editor>().saved().clone(), Arc::new(file));
    unless_unsaved(world, move |world: &mut World| {
        let mut editor = world.resource_mut::<Editor>();
        // The answer may have been to save over this very file. A download replaces nothing.
        let is_outdated = !IN_A_BROWSER
            && *editor.saved() != before
            && file.path.as_deref().is_some_and(|path| editor.saved().is_at(path));
        if !is_outdated && *editor.saved() != *file {
            editor.open(SceneFile::clone(&file));
        }
        if *world.resource::<State<Mode>>() == Mode::Lab {
            reset(world);
        }
        world.trigger(GoTo::Mode(Mode::Lab, Menu::None));
    });
}

pub(super) fn open(world: &mut World) {
    stop_clock(world);
    let folder = folder(world.resource());
    ask_to_open(world, "Open a scene", "toml", &folder);
}

/// To the scene's own file, if it has one. It asks first if that has been changed meanwhile.
pub(super) fn save(world: &mut World, next: Option<Callback>) {
    let Some(file) = scene_to_save(world, next) else { return };
    let own = world.resource::<Editor>().saved();
    let Some(path) = own.path.clone() else { return ask_where(world, file) };
    match disk::open(&path).and_then(io::read_to_string) {
        Ok(text) if text == own.text => file.save(world, &path),
        _ => file.save_or_ask(world, path),
    }
}

pub(super) fn save_as(world: &mut World) {
    if let Some(file) = scene_to_save(world, None) {
        ask_where(world, file);
    }
}

pub(super) fn export(world: &mut World) {
    let (scene, history) = (world.resource::<Editor>().scene(), world.resource::<History>());
    let (count, forgotten) = (history.impacts().len(), history.forgotten_impacts());
    let bytes = ImpactCsv::new(Vec::new(), scene).and_then(|mut csv| {
        history.impacts().iter().try_for_each(|impact| csv.write(impact, scene))?;
        csv.finish()
    });
    let Some(bytes) = or_refuse(world, bytes) else { return };
    let then = Arc::new(move |world: &mut World, path: &Path| {
        let name = file_name(path);
        world.resource_mut::<Editor>().status = Some(Status::Done(match (count, forgotten) {
            (0, _) => {
                format!("Wrote {name}, with only its header. Run the scene for some impacts.")
            }
            (_, 0) => format!("Wrote {name}. Impacts: {count}"),
            _ => format!(
                "Wrote the latest {count} impacts to {name}. For all, use pong lab --headless --csv."
            ),
        }));
    });
    ask_where(
        world,
        FileToSave { title: "Export the impacts as", extension: "csv", bytes: bytes.into(), then },
    );
}

fn scene_to_save(world: &mut World, next: Option<Callback>) -> Option<FileToSave> {
    let editor = world.resource::<Editor>();
    let scene = editor.scene().clone();
    let text = match scene.bodies.is_empty() {
        true => Err(io::Error::other("a scene needs a body")),
        false => rewrite_scene(&editor.source, &scene, &editor.draft.kept),
    };
    let text = or_refuse(world, text)?;
    let bytes = text.as_bytes().into();
    let then = Arc::new(move |world: &mut World, path: &Path| {
        let mut editor = world.resource_mut::<Editor>();
        editor.mark_saved(SceneFile {
            path: Some(path.into()),
            text: text.clone(),
            scene: scene.clone(),
        });
        editor.status = Some(Status::Done(format!("Saved {}", file_name(path))));
        next.clone().into_iter().for_each(|next| next.apply(world));
    });
    Some(FileToSave { title: "Save the scene as", extension: "toml", bytes, then })
}

fn or_refuse<T>(world: &mut World, outcome: io::Result<T>) -> Option<T> {
    let refuse = |error| {
        world.resource_mut::<Editor>().status = Some(Status::Refused(format!("Not saved: {error}")))
    };
    outcome.map_err(refuse).ok()
}

fn ask_where(world: &mut World, file: FileToSave) {
    stop_clock(world);
    let path = path_to_offer(world.resource()).with_extension(file.extension);
    file.ask_where(world, &path);
}

/// It has the name of the scene's own file, or else one made from its title.
pub(super) fn path_to_offer(editor: &Editor) -> PathBuf {
    let title = editor.tab_title(editor.tab).to_lowercase().replace('\'', "");
    let words: Vec<_> = title
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let name = if words.is_empty() { "scene".into() } else { words.join("-") };
    let own_name = editor.saved().path.as_deref().and_then(Path::file_name);
    folder(editor).join(own_name.map_or(name.into(), PathBuf::from))
}

fn folder(editor: &Editor) -> PathBuf {
    let latest = editor.tabs.last().and_then(|tab| tab.path.as_deref());
    disk::folder_to_offer(editor.saved().path.as_deref().or(latest))
}
