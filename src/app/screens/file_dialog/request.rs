//! What is to be opened or saved, and doing that once there is a path.

use std::{
    path::{Path, PathBuf, is_separator},
    sync::Arc,
};

use bevy::prelude::*;

use crate::{
    app::screens::{
        page_request::PageRequest,
        states::Menu,
        widgets::{Confirmation, close_dialog, open_dialog},
    },
    app::storage::disk,
    desktop::IN_A_BROWSER,
    text::file_name,
};

/// A file to open, as if it had been dropped on the window.
#[derive(Event)]
pub(crate) struct FileChosen(pub PathBuf);

#[derive(Clone)]
pub(crate) struct FileToSave {
    /// The dialog's.
    pub title: &'static str,
    pub extension: &'static str,
    pub bytes: Arc<[u8]>,
    /// What to do once it has been written there.
    pub then: Arc<dyn Fn(&mut World, &Path) + Send + Sync>,
}

/// What `Menu::FileDialog` is asking for.
#[derive(Resource, Clone)]
pub(super) struct FileRequest {
    pub title: &'static str,
    pub extension: &'static str,
    /// `None` to open a file.
    pub to_save: Option<FileToSave>,
    /// The path to offer. A folder's ends in a separator.
    pub path: PathBuf,
    /// What was wrong with the last path.
    pub mistake: Option<String>,
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub tries_the_system: bool,
}

/// Ends in a [`FileChosen`], unless it is cancelled.
pub(crate) fn ask_to_open(
    world: &mut World,
    title: &'static str,
    extension: &'static str,
    folder: &Path,
) {
    if IN_A_BROWSER {
        return world.trigger(PageRequest::OpenFile);
    }
    let (path, tries_the_system) = (folder.join(""), true);
    FileRequest { title, extension, to_save: None, path, mistake: None, tries_the_system }
        .ask(world);
}

impl FileToSave {
    /// Asks where, starting from a path.
    pub fn ask_where(self, world: &mut World, path: &Path) {
        FileRequest { tries_the_system: true, ..self.request(path) }.ask(world);
    }

    /// Saves it, after asking if that would replace a file.
    pub fn save_or_ask(self, world: &mut World, path: PathBuf) {
        let cost = format!("{} is there already", file_name(&path));
        let (would_lose, request) = (path.exists(), self.clone().request(&path));
        Confirmation::new("Replace it?", cost)
            .answer("Choose another name", move |world: &mut World| request.clone().ask(world))
            .answer("Replace it", move |world: &mut World| self.clone().save(world, &path))
            .only_if(would_lose)
            .apply(world);
    }

    /// If that fails, it says why and asks for another path.
    pub fn save(self, world: &mut World, path: &Path) {
        if IN_A_BROWSER {
            let name = path.to_string_lossy().into();
            world.trigger(PageRequest::Download { name, bytes: self.bytes.clone() });
        } else if let Err(error) = disk::write(path, &self.bytes) {
            let mistake = Some(format!("{}: {error}", file_name(path)));
            return FileRequest { mistake, ..self.request(path) }.ask(world);
        }
        close_dialog(world);
        (self.then)(world, path);
    }

    fn request(self, path: &Path) -> FileRequest {
        FileRequest {
            title: self.title,
            extension: self.extension,
            to_save: Some(self),
            // A browser has no working folder.
            path: std::path::absolute(path).unwrap_or(path.into()),
            mistake: None,
            tries_the_system: false,
        }
    }
}

impl FileRequest {
    pub fn ask(self, world: &mut World) {
        world.insert_resource(self);
        open_dialog(world, Menu::FileDialog);
    }

    /// The folder that is on offer, and that a typed path starts from.
    pub fn folder(&self) -> &Path {
        if is_a_folder(&self.path) { &self.path } else { self.path.parent().unwrap_or(&self.path) }
    }

    /// Goes on with a path. `is_confirmed` says that the player has agreed to replace a file there.
    pub fn answer(self, world: &mut World, mut path: PathBuf, mut is_confirmed: bool) {
        let again = Self { mistake: None, tries_the_system: false, ..self.clone() };
        if is_a_folder(&path) {
            let name = self.path.file_name().filter(|_| self.to_save.is_some());
            return Self { path: path.join(name.unwrap_or_default()), ..again }.ask(world);
        }
        if !self.has_the_extension(&path) && !path.exists() {
            path.add_extension(self.extension);
            is_confirmed = false;
        }
        match self.to_save {
            Some(file) if is_confirmed => file.save(world, &path),
            Some(file) => file.save_or_ask(world, path),
            None if path.exists() => {
                close_dialog(world);
                world.trigger(FileChosen(path));
            }
            None => {
                let mistake = Some(format!("There is no {} there", file_name(&path)));
                Self { path, mistake, ..again }.ask(world);
            }
        }
    }

    pub fn has_the_extension(&self, path: &Path) -> bool {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(self.extension))
    }
}

fn is_a_folder(path: &Path) -> bool {
    path.is_dir() || path.as_os_str().is_empty() || path.to_string_lossy().ends_with(is_separator)
}
