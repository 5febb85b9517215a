//! Reading and writing the settings file, without ever losing what a person put in it.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use toml_edit::{Document, DocumentMut, Item, TableLike, ser::to_document};

use super::{Binding, Settings};
use crate::{
    app::storage::disk,
    controls::{Catalog, HUMAN},
    definition::Game,
    text::{explain_toml, line_at, printable, quoted_list, read_text, shortened},
};

/// A settings file, and what the game last read from it or wrote to it.
#[derive(Debug)]
pub struct SettingsFile {
    path: PathBuf,
    known: Settings,
    warning: Option<String>,
    catalog: Catalog,
}

/// Why settings could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    /// The file or its folder cannot be used.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file has a mistake in it.
    #[error("line {line}: {cause}")]
    Mistake {
        /// Counting from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
}

impl SettingsFile {
    /// A file that need not exist yet.
    pub fn new(path: PathBuf) -> Self {
        Self { path, known: default(), warning: None, catalog: default() }
    }

    /// Lets it name a game's own twists and opponents.
    pub fn with_catalog(self, catalog: Catalog) -> Self {
        Self { catalog, ..self }
    }

    /// `settings.toml` in the game's own part of the platform's folder for configuration.
    pub fn usual_path(game: &Game) -> Option<PathBuf> {
        disk::config_folder(game.name).map(|folder| folder.join("settings.toml"))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the settings. A missing key, or a missing file, takes the default.
    pub fn load(&mut self) -> Result<Settings, SettingsError> {
        let text = self.text()?;
        self.known = parse(&text, &self.catalog)?;
        self.warning = first_unknown_key(&text);
        Ok(self.known.clone())
    }

    /// A sentence about the first key that the last [`load`](Self::load) found and did not know.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Whether these are the settings that were last read or written.
    pub fn holds(&self, settings: &Settings) -> bool {
        *settings == self.known
    }

    /// Writes the settings that have changed into the file as it now stands, atomically.
    ///
    /// Comments, unknown keys and edits made meanwhile are kept. A file with a mistake is left alone.
    pub fn save(&mut self, settings: &Settings) -> Result<(), SettingsError> {
        let text = self.text()?;
        parse(&text, &self.catalog)?;
        let mut document: DocumentMut = text.parse().map_err(io::Error::other)?;
        let old = to_document(&self.known).map_err(io::Error::other)?;
        let new = to_document(settings).map_err(io::Error::other)?;
        write_changes(document.as_table_mut(), old.as_table(), new.as_table());
        let text = document.to_string();
        // A key bound here may clash with one that was bound in the file meanwhile.
        parse(&text, &self.catalog)?;
        disk::write(&self.path, text.as_bytes())?;
        self.known = settings.clone();
        Ok(())
    }

    fn text(&self) -> io::Result<String> {
        if disk::exists(&self.path)? {
            read_text(disk::open(&self.path)?)
        } else {
            Ok(String::new())
        }
    }
}

/// A table that the file has already is changed key by key, so that it keeps its form and its comments.
fn write_changes(file: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, item) in new.iter() {
        let before = old.get(key);
        if before.map(Item::to_string) == Some(item.to_string()) {
            continue;
        }
        let stored = file.entry(key).or_insert(item.clone());
        match (
            stored.as_table_like_mut(),
            before.and_then(Item::as_table_like),
            item.as_table_like(),
        ) {
            (Some(file), Some(old), Some(new)) => write_changes(file, old, new),
            _ => {
                let comments = stored.as_value().map(|value| value.decor().clone());
                *stored = item.clone();
                if let (Some(value), Some(comments)) = (stored.as_value_mut(), comments) {
                    *value.decor_mut() = comments;
                }
            }
        }
    }
}

fn parse(text: &str, catalog: &Catalog) -> Result<Settings, SettingsError> {
    let mut settings: Settings = toml::from_str(text).map_err(|error| {
        let (line, cause) = explain_toml(text, &error);
        SettingsError::Mistake { line, cause }
    })?;
    let document = Document::parse(text).map_err(io::Error::other)?;
    find_free_action_keys(&mut settings, |binding| document.contains_key(binding.name()));
    let refuse = |keys: &[&str], cause| {
        let offset =
            keys.iter().filter_map(|key| document.get(key)?.span()).map(|span| span.start).max();
        Err(SettingsError::Mistake { line: line_at(text, offset.unwrap_or(0)), cause })
    };
    for (index, second) in Binding::ALL.into_iter().enumerate() {
        if let Some(first) =
            Binding::ALL[..index].iter().find(|&&first| settings.key(first) == settings.key(second))
        {
            let names = [first.name(), second.name()];
            return refuse(&names, format!("`{}` and `{}` are the same key", names[0], names[1]));
        }
    }
    let unknown = |name: &str, known: Vec<&str>| {
        format!("`{name}` is unknown, expected {}", quoted_list(known.into_iter(), "or"))
    };
    if let Some(twist) = catalog.twists.first_missing(&settings.twists) {
        let known = catalog.twists.0.iter().map(|[name, _]| *name).collect();
        return refuse(&["twists"], unknown(twist.name(), known));
    }
    let (left, right) = (&settings.left_team[..], &settings.right_team[..]);
    for (key, team) in
        [("opponent", &[settings.opponent][..]), ("left_team", left), ("right_team", right)]
    {
        let person = (key != "opponent").then_some(HUMAN);
        let known: Vec<_> = catalog.opponents.words().map(|[name, _]| name).chain(person).collect();
        if let Some(stranger) = team.iter().find(|player| !known.contains(&player.name())) {
            return refuse(&[key], unknown(stranger.name(), known));
        } else if !(1..=2).contains(&team.len()) {
            return refuse(&[key], format!("`{key}` must have one player or two"));
        }
    }
    Ok(settings)
}

/// A file that names no key for a button may have given the usual one to something else.
fn find_free_action_keys(settings: &mut Settings, is_named: impl Fn(Binding) -> bool) {
    use KeyCode::*;

    for binding in [Binding::LeftAction, Binding::RightAction]
        .into_iter()
        .filter(|&binding| !is_named(binding))
    {
        let is_free = |&key: &KeyCode| {
            Binding::ALL.into_iter().all(|other| other == binding || settings.key(other) != key)
        };
        let spares = [settings.key(binding), KeyE, ArrowRight, KeyF, KeyG, KeyH, KeyJ];
        let key = spares.into_iter().find(is_free).expect("only five other keys are bound");
        *if binding == Binding::LeftAction {
            &mut settings.left_action
        } else {
            &mut settings.right_action
        } = key;
    }
}

fn first_unknown_key(text: &str) -> Option<String> {
    let (document, usual) = (Document::parse(text).ok()?, to_document(&Settings::default()).ok()?);
    let mut unknown = document.iter().map(|(key, _)| key).filter(|key| !usual.contains_key(key));
    let key = unknown.next()?;
    let (line, name) = (line_at(text, document.key(key)?.span()?.start), shortened(key));
    let mut words =
        format!("line {line}: `{}` is not a setting, and has no effect.", printable(&name));

    let likeness = |known: &str| strsim::jaro(known, &name.to_lowercase());
    let nearest =
        usual.iter().map(|(known, _)| known).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    if let Some(nearest) = nearest.filter(|nearest| likeness(nearest) > 0.8) {
        words += &format!(" Did you mean `{nearest}`?");
    }
    match unknown.count() {
        0 => Some(words),
        more => Some(format!("{words} Unknown keys after it: {more}.")),
    }
}
