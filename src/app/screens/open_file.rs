//! Opening a file that has been dropped on the window, or chosen in a dialog.

use std::{
    io::{self, BufRead},
    path::PathBuf,
};

use bevy::prelude::*;

use super::{
    file_dialog::FileChosen,
    flow::{BRIEF, Choose, give_up},
    lab,
    remote::Remote,
    replays,
    stage_list::{OwnStage, Stages},
    states::{Menu, Mode},
    widgets::{Callback, IntoCallback, Notices, Topic, menu_behind},
};
use crate::{
    app::storage::disk,
    controls::Catalog,
    scene::{SceneFile, reader::read_text},
    stages::has_a_stages_key,
    text::file_name,
};

pub(super) fn plugin(app: &mut App) {
    let forget_the_mistake = |mut notices: ResMut<Notices>| notices.set(Topic::OpeningAFile, None);
    app.add_observer(open_chosen_file)
        .add_systems(Update, choose_dropped_file)
        .add_systems(OnEnter(Menu::More), forget_the_mistake)
        .add_systems(OnEnter(Menu::Briefing), forget_the_mistake)
        .add_systems(OnEnter(Menu::Title), forget_the_mistake);
}

/// Shows a scene in the lab, a stage's briefing, or a replay in the viewer. A file that
/// cannot be shown gets a notice, and leaves the game as it was.
pub fn open_file(world: &mut World, path: PathBuf, file: io::Result<impl BufRead>) {
    let is =
        |kind: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
    let in_the_lab = *world.resource::<State<Mode>>() == Mode::Lab;
    let name = file_name(&path);
    let outcome = if world.contains_resource::<Remote>() {
        Err("leave the online match first".into())
    } else if is("toml") || in_the_lab && !is("pong") {
        let text = file.map_err(Into::into).and_then(read_text);
        text.map_err(|error| error.to_string()).and_then(|text| open_toml(world, path, text))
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

/// A file that could be a stage or a scene is a scene, except in the menu of stages.
fn open_toml(world: &mut World, path: PathBuf, text: String) -> Result<(), String> {
    let catalog = Catalog::of(world);
    let (has_a_stages_key, among_stages) =
        (has_a_stages_key(&text, &catalog), menu_behind(world) == Menu::Stages);
    let stage = (has_a_stages_key || among_stages)
        .then(|| OwnStage::read(&path, Ok(text.clone()), &catalog));
    match (stage, SceneFile::parse(Some(path.clone()), text)) {
        (Some(ref stage @ OwnStage { plan: Ok(ref plan), .. }), _) => {
            world.resource_mut::<Stages>().add(stage.clone(), &path);
            let plan = plan.clone();
            let brief = move |mut commands: Commands| commands.queue(Choose(plan.clone(), BRIEF));
            leave_for(world, move |world: &mut World| lab::unless_unsaved(world, brief.clone()));
        }
        (_, Ok(scene)) => {
            leave_for(world, move |world: &mut World| lab::open_scene(world, scene.clone()))
        }
        (Some(OwnStage { plan: Err(mistake), .. }), _) => return Err(mistake),
        (None, Err(mistake)) => return Err(mistake.to_string()),
    }
    Ok(())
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
