//! The stages on offer: those that come with the game, and the player's own.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::states::Menu;
use crate::{
    app::storage::disk,
    controls::{Catalog, Level, MatchPlan, Players},
    game::Stage,
    stages::{self, LADDER, SURVIVAL},
    text::{file_name, read_text, shortened_to},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, read_the_folder).add_systems(OnEnter(Menu::Title), read_the_folder);
}

/// The menus read the whole folder, and have a row for each file.
const MAX_FILES: usize = 100;
const MAX_BYTES: u64 = 1_000_000;

#[derive(Resource)]
pub(super) struct Stages {
    pub ladder: Vec<MatchPlan>,
    pub survival: MatchPlan,
    pub folder: Option<PathBuf>,
    in_the_folder: Vec<OwnStage>,
    /// From anywhere else. They are on offer until the game is closed.
    opened: Vec<OwnStage>,
}

#[derive(Clone)]
pub(super) struct OwnStage {
    pub file: String,
    /// Or else what is wrong with it.
    pub plan: Result<MatchPlan, String>,
}

impl OwnStage {
    /// One with no title goes by its file's name.
    pub fn read(path: &Path, text: io::Result<String>, catalog: &Catalog) -> Self {
        let plan = text.map_err(Into::into).and_then(|text| stages::parse_with(&text, catalog));
        let mut plan = plan.map_err(|error| error.to_string());
        if let (Ok(MatchPlan { stage, .. }), Some(stem)) = (&mut plan, path.file_stem())
            && stage.title == stages::UNTITLED
        {
            stage.title = shortened_to(&file_name(stem.as_ref()), 30);
        }
        Self { file: file_name(path), plan }
    }
}

impl Stages {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let (ladder, survival) = (LADDER.map(|stage| stage.plan()).into(), SURVIVAL.plan());
        Self { ladder, survival, folder, in_the_folder: Vec::new(), opened: Vec::new() }
    }

    pub fn own(&self) -> impl Iterator<Item = &OwnStage> {
        let is_replaced = |old: &&OwnStage| self.opened.iter().any(|new| new.file == old.file);
        self.in_the_folder.iter().filter(move |stage| !is_replaced(stage)).chain(&self.opened)
    }

    /// It takes the place of any other of its name. One that is in the folder is read from there.
    pub fn add(&mut self, stage: OwnStage, path: &Path) {
        self.opened.retain(|other| other.file != stage.file);
        if self.folder.is_none() || path.parent() != self.folder.as_deref() {
            self.opened.push(stage);
        }
    }

    /// Offers the court of a match that has come from the command line or a replay, unless it is on offer.
    pub fn add_court_of(&mut self, plan: &MatchPlan) {
        if plan.stage.is_a_court && self.court_of(plan).is_none() {
            let mut own = MatchPlan { players: Players::against(Level::default()), ..default() };
            own.stage = Stage { is_a_court: false, is_mirrored: false, ..plan.stage.clone() };
            own.rules.balls = plan.rules.balls;
            self.opened.push(OwnStage { file: own.stage.title.clone(), plan: Ok(own) });
        }
    }

    pub fn court_of(&self, MatchPlan { stage, .. }: &MatchPlan) -> Option<(&str, &MatchPlan)> {
        self.courts()
            .find(|(_, court)| court.stage.title == stage.title && court.stage.props == stage.props)
    }

    /// Each that has an opponent, with its name in the settings.
    pub fn courts(&self) -> impl Iterator<Item = (&str, &MatchPlan)> {
        let ladder = LADDER.iter().map(|stage| stage.name()).zip(&self.ladder);
        let own = self.own().filter_map(|stage| Some((&*stage.file, stage.plan.as_ref().ok()?)));
        ladder
            .map(|(name, plan)| (name as &str, plan))
            .chain(own)
            .filter(|(_, plan)| !plan.stage.is_survival)
    }

    pub fn court(&self, name: &str) -> Option<&MatchPlan> {
        self.courts().find(|&(own, _)| own == name).map(|(_, plan)| plan)
    }
}

pub(super) fn read_the_folder(world: &mut World) {
    let catalog = Catalog::of(world);
    let stages = world.resource_mut::<Stages>().into_inner();
    let Some(folder) = &stages.folder else { return };
    let mistake = |cause| OwnStage { file: file_name(folder), plan: Err(cause) };
    let mut paths = match disk::files_in(folder) {
        Ok(paths) => paths,
        Err(error) => return stages.in_the_folder = vec![mistake(error.to_string())],
    };
    // Editors and some file systems keep hidden files beside the real ones.
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && !file_name(path).starts_with('.')
    });
    paths.sort_by_key(|path| file_name(path).to_lowercase());
    let too_many = (paths.len() > MAX_FILES)
        .then(|| mistake(format!("only its first {MAX_FILES} stages are listed")));
    let read =
        paths.iter().take(MAX_FILES).map(|path| OwnStage::read(path, text_of(path), &catalog));
    stages.in_the_folder = read.chain(too_many).collect();
}

fn text_of(path: &Path) -> io::Result<String> {
    let mut file = disk::open(path)?.take(MAX_BYTES + 1);
    let text = read_text(&mut file);
    if file.limit() == 0 {
        Err(io::Error::other("it is larger than the limit of 1 MB"))
    } else {
        text
    }
}
