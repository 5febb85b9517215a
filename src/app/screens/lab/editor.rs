//! The scene that is being worked on, and the changes to it.

use std::collections::VecDeque;

use bevy::{math::DVec2, prelude::*};

use super::scale::{Scale, snap};
use crate::{
    lab::BUILT_IN,
    physics::overlaps,
    scene::{Scene, SceneBody, SceneFile},
    text::{file_name, rounded, shortened_to},
};

/// The built-in scenes, and the blank one.
const OWN_TABS: usize = BUILT_IN.len() + 1;
const MAX_FILE_TABS: usize = 2;
const MAX_UNDOS: usize = 200;
/// In all of those together.
const MAX_BODIES_TO_UNDO: usize = 500_000;

/// Editing changes how a scene starts.
#[derive(Resource)]
pub(crate) struct Editor {
    /// Each tab's scene, as it was last opened or saved.
    pub(super) tabs: Vec<SceneFile>,
    pub(super) tab: usize,
    /// The file that the draft was begun from.
    pub(super) source: SceneFile,
    pub(super) draft: Draft,
    undo: VecDeque<Draft>,
    redo: Vec<Draft>,
    /// Whether an edit is part of the same drag as the last, and so is undone with it.
    pub(super) is_mid_drag: bool,
    pub(super) status: Option<Status>,
    /// These three follow from the draft.
    is_unsaved: bool,
    pub(super) overlaps: Vec<[usize; 2]>,
    pub(super) scale: Scale,
}

#[derive(Clone)]
pub(super) struct Draft {
    pub scene: Scene,
    /// The place in the source of each body that came from there.
    pub kept: Vec<usize>,
    /// The body being edited.
    pub chosen: usize,
}

/// What came of the last thing that was asked for.
pub(super) enum Status {
    Done(String),
    Refused(String),
}

impl Default for Editor {
    fn default() -> Self {
        let open = |(name, _): (&str, _)| {
            SceneFile::open(name.as_ref(), &BUILT_IN).expect("they are tested")
        };
        Self::on(BUILT_IN.map(open).into_iter().chain([SceneFile::blank()]).collect(), 0)
    }
}

impl Editor {
    fn on(tabs: Vec<SceneFile>, tab: usize) -> Self {
        let (source, scene) = (tabs[tab].clone(), tabs[tab].scene.clone());
        Self {
            overlaps: scene.overlaps(),
            scale: Scale::of(&scene, &scene),
            draft: Draft { kept: (0..scene.bodies.len()).collect(), scene, chosen: 0 },
            tabs,
            tab,
            source,
            undo: default(),
            redo: default(),
            is_mid_drag: false,
            status: None,
            is_unsaved: false,
        }
    }

    pub fn open(&mut self, file: SceneFile) {
        let tab = self.tab_for(file);
        self.choose_tab(tab);
    }

    fn choose_tab(&mut self, tab: usize) {
        *self = Self::on(std::mem::take(&mut self.tabs), tab);
    }

    pub(super) fn discard(&mut self) {
        self.choose_tab(self.tab);
    }

    /// The draft has been written to this file.
    pub(super) fn mark_saved(&mut self, file: SceneFile) {
        self.tab = self.tab_for(file);
        self.follow_draft();
    }

    fn tab_for(&mut self, file: SceneFile) -> usize {
        if let Some(tab) = self.tabs[..OWN_TABS].iter().position(|own| *own == file) {
            return tab;
        }
        let mut files = self.tabs.split_off(OWN_TABS);
        files.retain(|other| !file.path.as_deref().is_some_and(|path| other.is_at(path)));
        files.push(file);
        self.tabs.extend(files.drain(files.len().saturating_sub(MAX_FILE_TABS)..));
        self.tabs.len() - 1
    }

    pub(super) fn tab_title(&self, tab: usize) -> String {
        let SceneFile { path, scene, .. } = &self.tabs[tab];
        let title = if tab == self.tab { &self.scene().title } else { &scene.title };
        let is_taken = self.tabs[..tab].iter().any(|other| other.scene.title == *title);
        let (title, name) =
            (title.lines().next().map(String::from), path.as_deref().map(file_name));
        let title = if is_taken { name.or(title) } else { title.or(name) };
        shortened_to(title.as_deref().unwrap_or("New scene"), 30)
    }

    pub(super) fn scene(&self) -> &Scene {
        &self.draft.scene
    }

    pub(super) fn saved(&self) -> &SceneFile {
        &self.tabs[self.tab]
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Makes a change, unless that would make a scene that the lab refuses. Says whether it did.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Draft) -> Result<(), String>) -> bool {
        let mut draft = self.draft.clone();
        let outcome = change(&mut draft).and_then(|()| {
            draft.scene.check().map_err(|problem| {
                // Only a new arena can be wrong for some other body than the chosen one.
                let body = problem.body.filter(|_| draft.scene.arena != self.scene().arena);
                let owner = body.map(|body| shortened_to(&draft.scene.label(body), 20) + "'s ");
                format!("{}{} {}", owner.unwrap_or_default(), problem.key, problem.cause)
            })
        });
        self.status = outcome.err().map(|cause| Status::Refused(format!("Not changed: {cause}")));
        if self.status.is_some() || draft.scene == self.draft.scene {
            return false;
        }
        // A caption that came with the game describes only the numbers that came with it.
        let (own, scene) = (&self.source, &mut draft.scene);
        if own.path.is_none()
            && scene.description == own.scene.description
            && !runs_alike(scene, &own.scene)
        {
            scene.description.clear();
        }

        let before = std::mem::replace(&mut self.draft, draft);
        if !std::mem::replace(&mut self.is_mid_drag, true) {
            self.undo.push_back(before);
            let most = (MAX_BODIES_TO_UNDO / self.scene().bodies.len().max(1)).min(MAX_UNDOS);
            self.undo.drain(..self.undo.len().saturating_sub(most));
        }
        self.redo.clear();
        self.follow_draft();
        true
    }

    pub(super) fn undo(&mut self) -> bool {
        let Some(draft) = self.undo.pop_back() else { return false };
        self.redo.push(std::mem::replace(&mut self.draft, draft));
        self.follow_draft();
        true
    }

    pub(super) fn redo(&mut self) -> bool {
        let Some(draft) = self.redo.pop() else { return false };
        self.undo.push_back(std::mem::replace(&mut self.draft, draft));
        self.follow_draft();
        true
    }

    /// What the scene says of itself, unless that was said of other numbers.
    pub(super) fn caption(&self) -> &str {
        let (scene, source) = (self.scene(), &self.source.scene);
        let is_stale = scene.description == source.description && !runs_alike(scene, source);
        if is_stale { "" } else { &scene.description }
    }

    fn follow_draft(&mut self) {
        let (scene, saved) = (self.scene(), &self.saved().scene);
        (self.is_unsaved, self.overlaps, self.scale) =
            (scene != saved, scene.overlaps(), Scale::of(scene, saved));
    }
}

/// Whether two scenes differ only in their words.
fn runs_alike(a: &Scene, b: &Scene) -> bool {
    let world = |scene: &Scene| {
        (scene.arena, scene.walls, scene.restitution, scene.speed_limit, scene.gravity)
    };
    let body =
        |body: &SceneBody| (body.position, body.velocity, body.size, body.mass, body.restitution);
    world(a) == world(b) && a.bodies.iter().map(body).eq(b.bodies.iter().map(body))
}

impl Draft {
    pub fn body(&mut self) -> Result<&mut SceneBody, String> {
        self.scene.bodies.get_mut(self.chosen).ok_or("there is no body yet. Add one".into())
    }

    /// Moves the chosen body to a place, or as near to it as the arena allows.
    pub fn place(&mut self, position: DVec2) -> Result<(), String> {
        let (arena, body) = (self.scene.arena, self.body()?);
        let room = ((arena - body.size) / 2.0).map(|length| rounded(length.max(0.0), 13));
        body.position =
            if body.fits_at(position, arena) { position } else { position.clamp(-room, room) };
        Ok(())
    }

    /// Adds a body in the nearest free place, if there is one close by, and chooses it.
    pub fn add(&mut self, mut body: SceneBody, step: f64) {
        let Scene { bodies, arena, .. } = &mut self.scene;
        let mut cells: Vec<_> =
            (0..21 * 21).map(|index| ivec2(index % 21 - 10, index / 21 - 10)).collect();
        // Along its row first, since most experiments are in a line.
        cells.sort_by_key(|cell| (cell.y.abs(), cell.x.abs(), -cell.x, -cell.y));
        let pitch = (2.0 * body.size).map(|length| snap(length, step).max(step));
        let places = cells
            .into_iter()
            .map(|cell| (body.position + cell.as_dvec2() * pitch).map(|part| rounded(part, 12)));
        let free = places.filter(|&position| body.fits_at(position, *arena)).find(|&position| {
            let space = SceneBody { position, ..body.clone() }.core();
            !bodies.iter().any(|other| overlaps(space, other.core()))
        });
        body.position = free.unwrap_or(body.position);
        let mut letters = ('A'..='Z').map(String::from);
        body.name =
            letters.find(|letter| bodies.iter().all(|body| body.name.as_ref() != Some(letter)));
        self.chosen = bodies.len();
        bodies.push(body);
    }

    pub fn remove(&mut self) -> Result<(), String> {
        self.body()?;
        self.scene.bodies.remove(self.chosen);
        if self.chosen < self.kept.len() {
            self.kept.remove(self.chosen);
        }
        self.chosen = self.chosen.saturating_sub(1);
        Ok(())
    }
}
