//! Opening the desktop game on one of its screens.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{CTRL_C, Error};
use crate::{
    app::screens::{Opening, whole_game},
    controls::MatchPlan,
    definition::Game,
    replay::Replay,
    scene::SceneFile,
};

pub fn title(game: &Game) -> Result<(), Error> {
    open(game, Opening::Title)
}

pub fn play(game: &Game, plan: MatchPlan) -> Result<(), Error> {
    open(game, Opening::Match(Box::new(plan)))
}

pub fn replay(game: &Game, replay: Arc<Replay>, path: PathBuf) -> Result<(), Error> {
    open(game, Opening::Replay(replay, path))
}

pub fn lab(game: &Game, file: SceneFile) -> Result<(), Error> {
    open(game, Opening::Lab(Box::new(file)))
}

#[cfg(feature = "online")]
pub fn online(
    game: &Game,
    enter: impl FnOnce() -> Result<crate::net::Online, crate::net::NetError>,
    announcer: super::announce::Announcer,
) -> Result<(), Error> {
    use crate::app::screens::{Milestone, enter_room, online_of};

    let mut app = whole_game(game, Opening::Lobby);
    enter_room(app.world_mut(), enter()?);
    // The window shows all of this too, so it plays on if nobody reads it.
    app.add_observer(move |milestone: On<Milestone>, mut commands: Commands| match *milestone {
        Milestone::Open(_) => commands.queue(move |world: &mut World| {
            _ = online_of(world).map(|online| announcer.link(online))
        }),
        Milestone::Won { hash } => {
            commands.queue(move |world: &mut World| _ = announcer.result(world, hash))
        }
    });
    run(app)
}

fn open(game: &Game, opening: Opening) -> Result<(), Error> {
    run(whole_game(game, opening))
}

fn run(mut app: App) -> Result<(), Error> {
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == CTRL_C => Err(Error::CtrlC),
        AppExit::Error(_) => Err(Error::Window),
    }
}
