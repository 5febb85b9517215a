//! A room that outlasts a match: coming back, watching, and changing the options.

use std::{fs, path::Path};

use super::*;

fn at_home(folder: &Path) -> App {
    let (records_file, replays_folder) =
        (Some(folder.join("records.toml")), Some(folder.join("replays")));
    launch(ScreensPlugin {
        opening: Opening::Title,
        settings_file: None,
        records_file,
        replays_folder,
        seed: Seed(1),
    })
}

/// A host, and a guest with a home, in a match. Gives the guest's cable, and a link that does not use it.
fn playing_from(home: &Path, plan: MatchPlan) -> ([App; 2], Cable, String) {
    let online = host_here(plan);
    let (cable, link) = (Cable::to(&online.link().site), online.link().clone());
    let mut apps = [desktop(Opening::Title, None), at_home(home)];
    enter_room(apps[0].world_mut(), online);
    until_all_show(&mut apps[..1], "Waiting for a guest");
    join_by_the_menus(&mut apps[1], &format!("Come and play: {}/{} :)", cable.site, link.code));
    start(&mut apps);
    (apps, cable, link.to_string())
}

/// Its tickets stay, as after a crash.
fn crash(app: &mut App, cable: &Cable) {
    cable.pull();
    std::mem::forget(std::mem::take(app));
}

#[test]
fn a_guest_who_crashes_is_offered_the_room_and_has_the_score_and_one_whole_replay() {
    let home = tempfile::tempdir().unwrap();
    let (mut apps, cable, link) = playing_from(home.path(), first_to(2, RuleSet::Classic));
    until(&mut apps, |apps| apps.iter_mut().all(|app| app.score() != default()));

    // The old program's thread would dial again, so its cable stays out, and the new one has a cable of its own.
    crash(&mut apps[1], &cable);
    until_all_show(&mut apps[..1], "Your guest's connection has dropped");
    // As if it had been killed while it wrote its ticket again.
    let ticket = fs::read_dir(home.path().join("rooms")).unwrap().next().unwrap().unwrap().path();
    fs::copy(&ticket, ticket.with_file_name(".tmpAbc123")).unwrap();
    apps[1] = at_home(home.path());
    assert_eq!(apps[1].focused(), "Back to your room");
    join_by_the_menus(&mut apps[1], &link);
    until(&mut apps, |apps| apps[1].shows("Opponent") && apps[1].score() == apps[0].score());
    until_all_show(&mut apps, "Rematch");
    let replays = ReplayStore(home.path().join("replays")).list().unwrap();
    assert!(replays.len() == 1 && !replays[0].summary.as_ref().unwrap().is_unfinished());

    leave(&mut apps[1]);
    apps[1].tap(&[KeyCode::Escape]);
    assert!(apps[1].shows("Two players") && !apps[1].shows("Back to your room"));
}

#[test]
fn a_third_watches_from_mid_match_cannot_stop_it_and_takes_the_seat_that_the_host_frees() {
    let ([host, guest], cable) = playing(endless(), None);
    let link = pong::app::screens::online_of(host.world()).unwrap().link().to_string();
    let mut apps = [host, guest, desktop(Opening::Title, None)];
    until(&mut apps[..2], |apps| tick(&apps[0]) > 200);
    join_by_the_menus(&mut apps[2], &link);
    until_all_show(&mut apps, "1 watching");
    assert!(apps[2].shows("Host") && apps[2].entities_with::<Keyboard>().is_empty());
    assert!(!apps[2].shows("Esc pauses"));
    apps[2].tap(&[KeyCode::Escape]);
    let paused_at = tick(&apps[0]);
    until(&mut apps, |apps| tick(&apps[2]) > paused_at + 60);
    assert!(apps[2].shows("Watching") && !apps[0].shows("Paused"));

    apps[0].tap(&[KeyCode::Escape]);
    assert!(!apps[0].shows("Stop waiting"));
    cable.pull();
    until_all_show(&mut apps[..1], "Stop waiting");
    apps[0].choose("Stop waiting");
    until(&mut apps, |apps| apps[2].shows("The seat is free"));
    assert_fits_a_finger(&mut apps[2], "a watcher's lobby");
    apps[2].choose("Take the seat");
    until(&mut apps, |apps| {
        apps[2].shows("You have joined") && apps[0].shows("Your guest is here")
    });

    cable.plug_in();
    until(&mut apps, |apps| apps[1].shows("You are watching"));
    apps[0].choose("Change options");
    apps[0].choose("Watchers");
    until(&mut apps, |apps| apps[1].shows("turned watching off"));
}

#[test]
fn the_host_changes_the_court_from_the_result_and_the_guest_is_asked_again_with_the_tally_kept() {
    let (mut apps, _cable) = playing(first_to(1, RuleSet::Classic), None);
    until_all_show(&mut apps, "Rematch");
    apps[1].choose("Rematch");
    apps[0].choose("Change options");
    assert!(apps[0].shows("Classic"));
    (0..4).for_each(|_| apps[0].choose("Court"));
    apps[0].choose("Offer these");
    apps[0].choose("Ready");
    until(&mut apps, |apps| {
        apps[1].shows("The host has changed the options") && apps[1].shows("Your opponent: ready")
    });
    assert!(
        apps[1].shows("Pinball") && apps[1].shows("right: not ready") && apps[1].shows("Games ")
    );
    apps[1].choose("Ready");
    until_all_show(&mut apps, "Pinball   ·   First to 1   ·   Games ");
}

#[test]
fn a_host_in_another_window_is_called_and_cannot_be_played_against_until_they_are_back() {
    let mut apps = [(); 2].map(|()| desktop(Opening::Title, None));
    let online = host_here(endless());
    let link = online.link().clone();
    enter_room(apps[0].world_mut(), online);
    until_all_show(&mut apps[..1], "Waiting for a guest");
    let title = |app: &mut App| {
        let window = app.window();
        app.get::<Window>(window).title.clone()
    };
    let usual = title(&mut apps[0]);
    [true, false].into_iter().for_each(|focused| apps[0].set_focus(focused));
    enter_room(apps[1].world_mut(), Online::join(&Default::default(), link).unwrap());
    until_all_show(&mut apps[1..], "Waiting for the host");
    until_all_show(&mut apps, " ms");
    assert!(title(&mut apps[0]).starts_with("Your guest is here"));

    apps.iter_mut().for_each(|app| app.choose("Ready"));
    until_all_show(&mut apps, "Paused");
    apps[1].choose("Resume");
    let mut frames = 0..150;
    until(&mut apps, |_| frames.next().is_none());
    assert!(apps[1].shows("Waiting for the other player") && tick(&apps[0]) == 0);
    apps[0].set_focus(true);
    until(&mut apps, |apps| tick(&apps[0]) > 0);
    assert_eq!(title(&mut apps[0]), usual);
}

#[test]
fn a_player_who_comes_back_to_their_own_pause_does_not_blame_the_other() {
    let home = tempfile::tempdir().unwrap();
    let (mut apps, cable, link) = playing_from(home.path(), endless());
    until(&mut apps, |apps| tick(&apps[1]) > 20);
    apps[1].tap(&[KeyCode::Escape]);
    until(&mut apps, |apps| apps[0].shows("By your opponent"));

    crash(&mut apps[1], &cable);
    until_all_show(&mut apps[..1], "Stop waiting");
    apps[1] = at_home(home.path());
    join_by_the_menus(&mut apps[1], &link);
    until(&mut apps, |apps| apps[1].shows("Paused"));
    assert!(!apps[1].shows("By your opponent"));
}
