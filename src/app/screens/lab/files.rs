//! Opening, saving and exporting, and the questions that keep any of those from losing work.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{
    bench::{Bench, Remark},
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
    Where(Errand, String, Option<String>),
    Replace(Errand, PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Errand {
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
    if world.resource::<Bench>().is_unsaved() {
        world.insert_resource(Next(Box::new(next)));
        ask(world, Question::Unsaved);
    } else {
        world.remove_resource::<Question>();
        next(world);
    }
}

/// From any screen.
pub fn open_scene(world: &mut World, file: SceneFile) {
    let before = world.resource::<Bench>().saved().clone();
    unless_unsaved(world, move |world| {
        let mut bench = world.resource_mut::<Bench>();
        // The answer may have been to save over this very file.
        let is_outdated = *bench.saved() != before
            && file.path.as_deref().is_some_and(|it| bench.saved().is_at(it));
        if !is_outdated && *bench.saved() != file {
            bench.open(file);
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
pub(super) fn folder(bench: &Bench) -> PathBuf {
    let latest = bench.tabs.last().and_then(|it| it.path.as_deref());
    disk::folder_to_offer(bench.saved().path.as_deref().or(latest))
}

/// Asks for a path, starting from the scene's own.
pub(super) fn ask_where(world: &mut World, errand: Errand) {
    if IN_A_BROWSER && errand == Errand::Open {
        return world.trigger(FileRequest::Open);
    }
    let bench = world.resource::<Bench>();
    let folder = folder(bench);
    let title = bench.tab_title(bench.tab).to_lowercase().replace('\'', "");
    let words: Vec<_> =
        title.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let name = bench
        .saved()
        .path
        .as_deref()
        .and_then(Path::file_name)
        .map_or(words.join("-").into(), PathBuf::from);
    let path = match errand {
        Errand::Open => folder.join(""),
        _ => folder.join(name).with_extension(errand.extension()),
    };
    ask(world, Question::Where(errand, path.to_string_lossy().into(), None));
}

pub(super) fn save(world: &mut World) {
    match world.resource::<Bench>().saved().path.clone() {
        Some(path) => go_on(world, Errand::Save, path, false),
        None => ask_where(world, Errand::Save),
    }
}

pub(super) fn answer(world: &mut World, answer: Answer) {
    let Some(question) = world.remove_resource::<Question>() else { return };
    match (answer, question) {
        (Answer::Cancel, _) => _ = world.remove_resource::<Next>(),
        (Answer::Discard, _) => {
            world.resource_mut::<Bench>().discard();
            reset(world);
            do_what_is_next(world);
        }
        (Answer::Yes, Question::Unsaved) => save(world),
        (Answer::Yes, Question::Where(errand, typed, _)) => {
            go_on(world, errand, folder(world.resource()).join(disk::typed_path(&typed)), false)
        }
        (Answer::Yes, Question::Replace(errand, path)) => go_on(world, errand, path, true),
    }
}

fn do_what_is_next(world: &mut World) {
    if let Some(Next(next)) = world.remove_resource() {
        next(world);
    }
}

impl Errand {
    pub fn extension(self) -> &'static str {
        if self == Self::Export { "csv" } else { "toml" }
    }
}

/// Runs an errand, or asks the next question about it.
fn go_on(world: &mut World, errand: Errand, mut path: PathBuf, may_replace: bool) {
    let ask_again = |world: &mut World, path: &Path, cause: String| {
        ask(world, Question::Where(errand, path.to_string_lossy().into(), Some(cause)));
    };
    if path.is_dir()
        || path.as_os_str().is_empty()
        || path.to_string_lossy().ends_with(std::path::is_separator)
    {
        return ask_again(world, &path.join(""), "That is a folder. Add a file's name".into());
    }
    if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case(errand.extension()))
        && !path.exists()
    {
        path.add_extension(errand.extension());
    }
    let outcome = match errand {
        Errand::Open => {
            let file = disk::open(&path)
                .map_err(Into::into)
                .and_then(|it| SceneFile::read(path.clone(), it));
            file.map(|file| open_scene(world, file)).map_err(io::Error::other)
        }
        _ if !may_replace && would_replace(world.resource(), errand, &path) => {
            return ask(world, Question::Replace(errand, path));
        }
        Errand::Save => save_to(world, &path),
        Errand::Export => export_to(world, &path),
    };
    if let Err(error) = outcome {
        ask_again(world, &path, format!("{}: {error}", file_name(&path)));
    }
}

/// Whether there is a file there, other than the scene's own as the lab last saw it.
fn would_replace(bench: &Bench, errand: Errand, path: &Path) -> bool {
    let own = bench.saved();
    let is_unchanged =
        || disk::open(path).and_then(io::read_to_string).is_ok_and(|it| it == own.text);
    path.exists() && !(errand == Errand::Save && own.is_at(path) && is_unchanged())
}

fn save_to(world: &mut World, path: &Path) -> io::Result<()> {
    let bench = world.resource::<Bench>();
    let scene = bench.scene().clone();
    if scene.bodies.is_empty() {
        return Err(io::Error::other("a scene needs a body before it can be saved"));
    }
    let text = rewrite_scene(&bench.source, &scene, &bench.draft.kept)?;
    write(world, path, text.clone().into())?;
    let mut bench = world.resource_mut::<Bench>();
    bench.mark_saved(SceneFile { path: Some(path.into()), text, scene });
    bench.remark = Some(Remark::Done(format!("Saved {}", file_name(path))));
    do_what_is_next(world);
    Ok(())
}

fn export_to(world: &mut World, path: &Path) -> io::Result<()> {
    let (scene, history) = (world.resource::<Bench>().scene(), world.resource::<History>());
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
    world.resource_mut::<Bench>().remark = Some(Remark::Done(words));
    Ok(())
}

fn write(world: &mut World, path: &Path, bytes: Vec<u8>) -> io::Result<()> {
    if IN_A_BROWSER {
        world.trigger(FileRequest::Save { name: file_name(path), bytes });
        return Ok(());
    }
    disk::write(path, &bytes)
}
