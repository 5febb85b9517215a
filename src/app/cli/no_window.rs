//! What stands in for `window.rs` in a build without the `desktop` feature.

use std::{path::PathBuf, sync::Arc};

use super::Error;
use crate::{controls::MatchPlan, definition::Game, replay::Replay, scene::SceneFile};

pub fn title(_: &Game) -> Result<(), Error> {
    Err(Error::NoDesktop)
}

pub fn play(_: &Game, _: MatchPlan) -> Result<(), Error> {
    Err(Error::NoDesktop)
}

pub fn replay(_: &Game, _: Arc<Replay>, _: PathBuf) -> Result<(), Error> {
    Err(Error::NoDesktop)
}

pub fn lab(_: &Game, _: SceneFile) -> Result<(), Error> {
    Err(Error::NoDesktop)
}

#[cfg(feature = "online")]
pub fn online(
    _: &Game,
    _: impl FnOnce() -> Result<crate::net::Online, crate::net::NetError>,
    _: super::announce::Announcer,
) -> Result<(), Error> {
    Err(Error::NoDesktop)
}
