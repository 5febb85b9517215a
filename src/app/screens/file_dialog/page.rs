//! The game's own page for choosing a file: a box for its path, and the list of its folder.

use std::path::PathBuf;

use bevy::{prelude::*, text::EditableText};

use super::request::FileRequest;
use crate::{
    app::screens::{
        states::Menu,
        widgets::{Page, Row, close_dialog, runs},
    },
    app::storage::disk,
    desktop::{IN_A_BROWSER, theme::WARM},
    text::file_name,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::FileDialog), spawn.in_set(OwnPageSystems));
}

/// Spawns the page, unless the system's dialog has been opened before this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct OwnPageSystems;

/// Any more of a folder is reached by typing.
const MAX_ENTRIES: usize = 100;

#[derive(Component)]
struct PathBox;

fn spawn(commands: Commands, request: Res<FileRequest>) {
    let mut page = Page::new(commands, Menu::FileDialog);
    page.preview(None);
    page.heading(request.title);
    page.line(request.mistake.clone().unwrap_or_default(), WARM);
    let name = if IN_A_BROWSER { "File name" } else { "Path" };
    page.text_box(name, &request.path.to_string_lossy(), 4096)
        .insert(PathBox)
        .observe(runs(take_the_path));
    page.row(if request.to_save.is_some() { "Save it" } else { "Open it" })
        .observe(runs(take_the_path));
    page.back_row("Cancel", close_dialog);
    for (name, path) in entries(&request) {
        page.row(Row { name, is_small: true, ..default() }).observe(runs(
            move |world: &mut World| {
                world.resource::<FileRequest>().clone().answer(world, path.clone(), false)
            },
        ));
    }
}

fn take_the_path(world: &mut World) {
    let mut boxes = world.query_filtered::<&EditableText, With<PathBox>>();
    let Ok(typed) = boxes.single(world).map(|text| text.value().to_string()) else { return };
    let request = world.resource::<FileRequest>().clone();
    let path = request.folder().join(disk::typed_path(&typed));
    request.answer(world, path, false);
}

/// The folder above, the files of the kind that is wanted, and then the folders.
fn entries(request: &FileRequest) -> impl Iterator<Item = (String, PathBuf)> {
    let paths =
        request.folder().read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<_> = paths
        .map(|path| (path.is_dir(), file_name(&path), path))
        .filter(|(is_folder, name, path)| {
            !name.starts_with('.') && (*is_folder || request.has_the_extension(path))
        })
        .collect();
    found.sort();
    let up = request.folder().parent().map(|parent| ("../".to_owned(), parent.into()));
    let named = found
        .into_iter()
        .map(|(is_folder, name, path)| (name + if is_folder { "/" } else { "" }, path));
    up.into_iter().chain(named.take(MAX_ENTRIES))
}
