//! Opening, saving and exporting, and the questions that keep any of those from losing work.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{
    editor::{Editor, Status},
    time::reset,
};
use crate::{
    app::screens::{file_request::FileRequest, flow, states::Menu, states::Screen},
    app::storage::{disk, rewrite_scene},
    desktop::{IN_A_BROWSER, clock::stop_clock},
    lab::{History, ImpactCsv},
    scene::SceneFile,
    text::file_name,
};

/// Present while a question waits for its answer.
#[derive(Resource, Clone, PartialEq)]
pub(super) enum Question {
    Unsaved,
    /// With the path so far, and what was wrong with the last one.
    Where(FileAction, String, Option<String>),
    Replace(FileAction, PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FileAction {
    Open,
    Save,
    Export,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Answer {
    Yes,
    Discard,
    Cancel,
}

/// What to do once the scene has been saved or its changes given up.
#[derive(Resource)]
struct Next(Box<dyn FnOnce(&mut World) + Send + Sync>);

/// Does something that would lose the changes to the lab's scene, after asking if there are any.
pub fn unless_unsaved(world: &mut World, next: impl FnOnce(&mut World) + Send + Sync + 'static) {
    if world.resource::<Editor>().is_unsaved() {
        world.insert_resource(Next(Box::new(next)));
        ask(world, Question::Unsaved);
    } else {
        world.remove_resource::<Question>();
        next(world);
    }
}

/// From any screen.
pub fn open_scene(world: &mut World, file: SceneFile) {
    let before = world.resource::<Editor>().saved().clone();
    unless_unsaved(world, move |world| {
        let mut editor = world.resource_mut::<Editor>();
        // The answer may have been to save over this very file.
        let is_outdated = *editor.saved() != before
            && file.path.as_deref().is_some_and(|path| editor.saved().is_at(path));
        if !is_outdated && *editor.saved() != file {
            editor.open(file);
        }
        if *world.resource::<State<Screen>>() == Screen::Lab {
            reset(world);
        } else {
            flow::go_to(world, Screen::Lab, Menu::None);
        }
    });
}

fn ask(world: &mut World, question: Question) {
    stop_clock(world);
    world.insert_resource(question);
}

/// The folder that is offered, and that a typed path starts from.
pub(super) fn folder(editor: &Editor) -> PathBuf {
    let latest = editor.tabs.last().and_then(|tab| tab.path.as_deref());
    disk::folder_to_offer(editor.saved().path.as_deref().or(latest))
}

/// Asks for a path, starting from the scene's own.
pub(super) fn ask_where(world: &mut World, file_action: FileAction) {
    if IN_A_BROWSER && file_action == FileAction::Open {
        return world.trigger(FileRequest::Open);
    }
    let editor = world.resource::<Editor>();
    let folder = folder(editor);
    let title = editor.tab_title(editor.tab).to_lowercase().replace('\'', "");
    let words: Vec<_> = title
        .split(|piece: char| !piece.is_alphanumeric())
        .filter(|piece| !piece.is_empty())
        .collect();
    let name = editor
        .saved()
        .path
        .as_deref()
        .and_then(Path::file_name)
        .map_or(words.join("-").into(), PathBuf::from);
    let path = match file_action {
        FileAction::Open => folder.join(""),
        _ => folder.join(name).with_extension(file_action.extension()),
    };
    ask(world, Question::Where(file_action, path.to_string_lossy().into(), None));
}

pub(super) fn save(world: &mut World) {
    match world.resource::<Editor>().saved().path.clone() {
        Some(path) => go_on(world, FileAction::Save, path, false),
        None => ask_where(world, FileAction::Save),
    }
}

pub(super) fn answer(world: &mut World, answer: Answer) {
    let Some(question) = world.remove_resource::<Question>() else { return };
    match (answer, question) {
        (Answer::Cancel, _) => _ = world.remove_resource::<Next>(),
        (Answer::Discard, _) => {
            world.resource_mut::<Editor>().discard();
            reset(world);
            do_what_is_next(world);
        }
        (Answer::Yes, Question::Unsaved) => save(world),
        (Answer::Yes, Question::Where(file_action, typed, _)) => go_on(
            world,
            file_action,
            folder(world.resource()).join(disk::typed_path(&typed)),
            false,
        ),
        (Answer::Yes, Question::Replace(file_action, path)) => {
            go_on(world, file_action, path, true)
        }
    }
}

fn do_what_is_next(world: &mut World) {
    if let Some(Next(next)) = world.remove_resource() {
        next(world);
    }
}

impl FileAction {
    pub fn extension(self) -> &'static str {
        if self == Self::Export { "csv" } else { "toml" }
    }
}

/// Runs a file action, or asks the next question about it.
fn go_on(world: &mut World, file_action: FileAction, mut path: PathBuf, may_replace: bool) {
    let ask_again = |world: &mut World, path: &Path, cause: String| {
        ask(world, Question::Where(file_action, path.to_string_lossy().into(), Some(cause)));
    };
    if path.is_dir()
        || path.as_os_str().is_empty()
        || path.to_string_lossy().ends_with(std::path::is_separator)
    {
        return ask_again(world, &path.join(""), "That is a folder. Add a file's name".into());
    }
    if !path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(file_action.extension()))
        && !path.exists()
    {
        path.add_extension(file_action.extension());
    }
    let outcome = match file_action {
        FileAction::Open => {
            let file = disk::open(&path)
                .map_err(Into::into)
                .and_then(|file| SceneFile::read(path.clone(), file));
            file.map(|file| open_scene(world, file)).map_err(io::Error::other)
        }
        _ if !may_replace && would_replace(world.resource(), file_action, &path) => {
            return ask(world, Question::Replace(file_action, path));
        }
        FileAction::Save => save_to(world, &path),
        FileAction::Export => export_to(world, &path),
    };
    if let Err(error) = outcome {
        ask_again(world, &path, format!("{}: {error}", file_name(&path)));
    }
}

/// Whether there is a file there, other than the scene's own as the lab last saw it.
fn would_replace(editor: &Editor, file_action: FileAction, path: &Path) -> bool {
    let own = editor.saved();
    let is_unchanged =
        || disk::open(path).and_then(io::read_to_string).is_ok_and(|text| text == own.text);
    path.exists() && !(file_action == FileAction::Save && own.is_at(path) && is_unchanged())
}

fn save_to(world: &mut World, path: &Path) -> io::Result<()> {
    let editor = world.resource::<Editor>();
    let scene = editor.scene().clone();
    if scene.bodies.is_empty() {
        return Err(io::Error::other("a scene needs a body before it can be saved"));
    }
    let text = rewrite_scene(&editor.source, &scene, &editor.draft.kept)?;
    write(world, path, text.clone().into())?;
    let mut editor = world.resource_mut::<Editor>();
    editor.mark_saved(SceneFile { path: Some(path.into()), text, scene });
    editor.status = Some(Status::Done(format!("Saved {}", file_name(path))));
    do_what_is_next(world);
    Ok(())
}

fn export_to(world: &mut World, path: &Path) -> io::Result<()> {
    let (scene, history) = (world.resource::<Editor>().scene(), world.resource::<History>());
    let mut csv = ImpactCsv::new(Vec::new(), scene)?;
    history.impacts().iter().try_for_each(|impact| csv.write(impact, scene))?;
    let name = file_name(path);
    let words = match (history.impacts().len(), history.forgotten_impacts()) {
        (0, _) => format!("Wrote {name}, with only its header. Run the scene for some impacts."),
        (count, 0) => format!("Wrote {name}. Impacts: {count}"),
        (count, _) => format!(
            "Wrote the latest {count} impacts to {name}. For all, use pong lab --headless --csv."
        ),
    };
    write(world, path, csv.finish()?)?;
    world.resource_mut::<Editor>().status = Some(Status::Done(words));
    Ok(())
}

fn write(world: &mut World, path: &Path, bytes: Vec<u8>) -> io::Result<()> {
    if IN_A_BROWSER {
        world.trigger(FileRequest::Save { name: file_name(path), bytes });
        return Ok(());
    }
    disk::write(path, &bytes)
}
