//! Two desktop games in one process, on loopback.

mod joining;
mod rooms;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    text::EditableText,
};
use pong::{
    app::screens::{Opening, ScreensPlugin, enter_room},
    app::storage::{ReplayStore, Settings},
    desktop::Shown,
    net::{HostServer, Online},
    prelude::*,
    replay::MatchKind,
    testing::*,
};

use super::{Desktop, desktop, fingers::assert_fits_a_finger, launch, launch_as};
use crate::online::pair::first_to;
use crate::{
    online::sockets::{ANY_PORT, Cable, WAITS, relay},
    support::process::PATIENCE,
};

/// Runs frames of both, no faster than the server reads their reports.
#[track_caller]
fn until(apps: &mut [App], mut is_done: impl FnMut(&mut [App]) -> bool) {
    let deadline = std::time::Instant::now() + PATIENCE;
    while !is_done(apps) {
        assert!(std::time::Instant::now() < deadline, "gave up waiting");
        apps.iter_mut().for_each(|app| app.frames(1));
        std::thread::sleep(std::time::Duration::from_millis(6));
    }
}

#[track_caller]
fn until_all_show(apps: &mut [App], words: &str) {
    until(apps, |apps| apps.iter_mut().all(|app| app.shows(words)));
}

fn type_in(app: &mut App, text: &str) {
    let entity = app.entities_with::<EditableText>()[0];
    app.world_mut().get_mut::<EditableText>(entity).unwrap().editor_mut().set_text(text);
    app.frames(2);
    app.tap(&[KeyCode::Enter]);
}

fn join_by_the_menus(app: &mut App, link: &str) {
    app.choose("Play online");
    app.choose("Join a match");
    type_in(app, link);
}

fn link_shown(app: &mut App) -> String {
    let mut texts = app.world_mut().query::<&Text>();
    texts.iter(app.world()).find(|text| text.starts_with("http")).unwrap().0.clone()
}

fn host_here(plan: MatchPlan) -> Online {
    Online::host_with(&default(), HostServer::Here(ANY_PORT, None), plan, WAITS).unwrap()
}

/// The host and the guest, as their match begins. The guest is on a cable.
fn playing(plan: MatchPlan, replays_folder: Option<std::path::PathBuf>) -> ([App; 2], Cable) {
    let (opening, seed) = (Opening::Title, Seed(1));
    let host = launch(ScreensPlugin {
        opening,
        settings_file: None,
        records_file: None,
        replays_folder,
        seed,
    });
    let mut apps = [host, desktop(Opening::Title, None)];
    let online = host_here(plan);
    let cable = Cable::to(&online.link().site);
    let link = format!("{}/{}", cable.site, online.link().code);
    enter_room(apps[0].world_mut(), online);
    until_all_show(&mut apps[..1], "Waiting for a guest");
    join_by_the_menus(&mut apps[1], &link);
    start(&mut apps);
    (apps, cable)
}

fn start(apps: &mut [App; 2]) {
    until_all_show(apps, " ms");
    apps.iter_mut().for_each(|app| app.choose("Ready"));
    until_all_show(apps, "Opponent");
}

fn leave(app: &mut App) {
    app.choose("Leave");
    assert!(app.shows("Leave?"));
    app.choose("Leave");
}

fn endless() -> MatchPlan {
    first_to(0, RuleSet::Modern)
}

fn tick(app: &App) -> u64 {
    app.world().resource::<TickCount>().0
}
