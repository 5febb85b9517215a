//! Two desktop games in one process, on loopback.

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

use super::{Desktop, desktop, fingers::assert_fits_a_finger, launch};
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

#[test]
fn two_people_meet_at_a_relay_by_the_menus_play_and_start_a_rematch() {
    let mut apps = [(); 2].map(|()| desktop(Opening::Title, None));
    let site = relay().to_string();
    // What the lab leaves behind must not be part of the match.
    apps[0].choose_under_more("Collision lab");
    apps[0].tap(&[KeyCode::Escape]);
    apps[0].choose("Play online");
    apps[0].choose("Relay");
    type_in(&mut apps[0], &site);
    assert_eq!(apps[0].resource::<Settings>().relay, site);
    let mut settings = apps[0].world_mut().resource_mut::<Settings>();
    (settings.rules, settings.points, settings.twists) =
        (RuleSet::Classic, pong::app::storage::Bounded::new(1), [Twist::Curve].into());
    apps[0].choose("Host a match");
    apps[0].choose("Right paddle size");
    apps[0].choose("Host");
    until_all_show(&mut apps[..1], "Send your friend");

    let link = link_shown(&mut apps[0]);
    join_by_the_menus(&mut apps[1], &link);
    until_all_show(
        &mut apps,
        "Classic rules, first to 1\nCurve\nLeft paddle 100%, right paddle 125%",
    );
    start(&mut apps);
    // The guest has either pair of keys, and gets out of the ball's way.
    apps[1].hold_key(KeyCode::KeyS);
    apps[0].hold_key(KeyCode::ArrowDown);
    let mut points =
        apps.each_ref().map(|app| app.world().resource::<Messages<Shown<Scored>>>().get_cursor());
    let mut shown = [0; 2];
    until(&mut apps, |apps| {
        (0..2).for_each(|who| shown[who] += points[who].read(apps[who].resource()).count());
        apps.iter().all(|app| *app.world().resource::<Phase>() != Phase::Playing)
    });
    assert_eq!(shown, [1, 1]);
    assert_eq!(apps[0].height(Side::Right), -300.0 + 62.5);
    apps[1].release_key(KeyCode::KeyS);
    apps[0].release_key(KeyCode::ArrowDown);

    until_all_show(&mut apps, "Rematch");
    let winner = usize::from(*apps[0].resource::<Phase>() == Phase::Won(Side::Right));
    assert!(apps[winner].shows("You win") && apps[1 - winner].shows("Your opponent wins"));
    let seed = *apps[0].resource::<Seed>();
    apps[1].choose("Rematch");
    until(&mut apps, |apps| apps[0].shows("wants a rematch"));
    apps[0].choose("Rematch");
    until(&mut apps, |apps| {
        apps.iter().all(|app| *app.world().resource::<Seed>() == Seed(seed.0 + 1) && tick(app) > 30)
    });
}

#[test]
fn the_lobby_fits_a_finger_with_and_without_a_guest() {
    let mut apps = [(); 2].map(|()| desktop(Opening::Title, None));
    let online = host_here(endless());
    let link = online.link().clone();
    enter_room(apps[0].world_mut(), online);
    until_all_show(&mut apps[..1], "Waiting for a guest");
    assert_fits_a_finger(&mut apps[0], "an empty lobby");
    enter_room(apps[1].world_mut(), Online::join(&Default::default(), link).unwrap());
    until_all_show(&mut apps, " ms");
    assert_fits_a_finger(&mut apps[1], "a full lobby");
}

#[test]
fn your_paddle_is_drawn_moving_in_the_frame_that_you_press_its_key() {
    let (mut apps, _cable) = playing(endless(), None);
    until(&mut apps, |apps| tick(&apps[1]) > 10);
    let paddle = apps[1].paddle(Side::Right);
    apps[1].hold_key(KeyCode::ArrowUp);
    apps[1].frames(1);
    assert!(apps[1].get::<Transform>(paddle).translation.y > 3.0);
}

#[test]
fn one_players_pause_opens_both_menus_and_the_other_can_end_it() {
    let (mut apps, _cable) = playing(endless(), None);
    apps[0].tap(&[KeyCode::Escape]);
    until_all_show(&mut apps, "Paused");
    assert_eq!(apps.each_mut().map(|app| app.shows("By your opponent")), [false, true]);

    // A player who is in the settings is waited for.
    apps[0].choose("Settings");
    apps[1].choose("Resume");
    until(&mut apps, |apps| apps[1].shows("Waiting for the other player"));
    assert!(apps[0].shows("Volume"));
    apps[0].tap(&[KeyCode::Escape]);
    let stopped = tick(&apps[0]);
    until(&mut apps, |apps| tick(&apps[0]) > stopped + 100);
    assert!(!apps[0].shows("Paused") && !apps[1].shows("Waiting"));
}

#[test]
fn a_dropped_connection_is_shown_to_both_and_the_match_goes_on_when_it_is_back() {
    let (mut apps, cable) = playing(endless(), None);
    cable.pull();
    until_all_show(&mut apps, "connection has dropped");
    let stopped = tick(&apps[1]);
    cable.plug_in();
    until(&mut apps, |apps| tick(&apps[1]) > stopped + 100);
    assert!(apps.iter_mut().all(|app| !app.shows("dropped")));
}

#[test]
fn a_host_whose_guest_leaves_is_told_keeps_the_replay_and_can_then_play_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (mut apps, _cable) = playing(endless(), Some(folder.path().into()));
    until(&mut apps, |apps| {
        apps[0].resource::<MatchStats>().returns > 0 || apps[0].score() != default()
    });
    apps[1].tap(&[KeyCode::Escape]);
    leave(&mut apps[1]);
    let store = ReplayStore(folder.path().into());
    until_all_show(&mut apps[..1], "Waiting for a guest");
    until(&mut apps, |_| store.list().unwrap().len() == 1);
    assert!(apps[0].shows("The other player has left. The match is under Replays."));
    assert_eq!(
        store.list().unwrap().remove(0).summary.unwrap().kind,
        MatchKind::Online(Side::Left)
    );

    leave(&mut apps[0]);
    apps[0].tap(&[KeyCode::Escape]);
    apps[0].choose("One player");
    apps[0].choose("Play");
    apps[0].frames(30);
    assert!(tick(&apps[0]) >= 60 && apps[0].shows("Normal computer"));
}

#[test]
fn a_difference_takes_both_to_a_message() {
    let (mut apps, _cable) = playing(endless(), None);
    apps[1].world_mut().resource_mut::<Score>()[Side::Right] = 9;
    until_all_show(&mut apps, "The two games no longer agree");
}

#[test]
fn a_bad_link_and_a_wrong_code_are_explained_and_what_was_typed_is_kept() {
    let host = host_here(default());
    let mut apps = [desktop(Opening::Title, None)];
    join_by_the_menus(&mut apps[0], "127.0.0.1");
    assert!(apps[0].shows("A link ends in a code"));
    apps[0].tap(&[KeyCode::KeyS]);
    assert_eq!(apps[0].focused(), "Link");

    let cable = Cable::to(&host.link().site);
    let wrong = format!("{}/00000-00000", cable.site);
    type_in(&mut apps[0], &wrong);
    until_all_show(&mut apps, "No room has that code");
    cable.pull();
    apps[0].choose("Try again");
    until(&mut apps, |apps| !apps[0].shows("No room has that code") && apps[0].shows("Try again"));
    apps[0].choose("Back");
    let link_box = apps[0].entities_with::<EditableText>()[0];
    assert_eq!(apps[0].get::<EditableText>(link_box).value().to_string(), wrong);
}

#[test]
fn a_quick_shortcut_types_no_letter_and_a_pasted_line_break_is_dropped() {
    let mut app = desktop(Opening::Title, None);
    app.choose("Play online");
    app.choose("Join a match");
    type_in(&mut app, "\r\n127.0.0.1\r\n");
    let (window, a) = (app.window(), Key::Character("a".into()));
    let (down, up) = (ButtonState::Pressed, ButtonState::Released);
    for (logical_key, state) in
        [(Key::Control, down), (a.clone(), down), (a, up), (Key::Control, up)]
    {
        let (key_code, text) = (KeyCode::Fn, logical_key.ne(&Key::Control).then(|| "a".into()));
        app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window,
        });
    }
    app.frames(3);
    let link_box = app.entities_with::<EditableText>()[0];
    assert_eq!(app.get::<EditableText>(link_box).value().to_string(), "127.0.0.1");
    assert!(!app.resource::<ButtonInput<Key>>().pressed(Key::Control));
}

#[test]
fn a_match_starts_paused_for_a_player_who_has_gone_to_another_window() {
    let mut apps = [(); 2].map(|()| desktop(Opening::Title, None));
    let online = host_here(endless());
    let link = online.link().clone();
    enter_room(apps[0].world_mut(), online);
    until_all_show(&mut apps[..1], "Waiting for a guest");
    enter_room(apps[1].world_mut(), Online::join(&Default::default(), link).unwrap());
    until_all_show(&mut apps, " ms");
    apps[1].set_focus(true);
    apps[1].choose("Ready");
    apps[1].set_focus(false);
    apps[0].choose("Ready");
    until_all_show(&mut apps, "Paused");
    assert!(apps[1].shows("The window lost focus"));
}

#[test]
fn a_host_has_a_new_tally_for_a_new_guest_and_a_guest_whose_host_has_gone_no_rematch() {
    let plan = first_to(1, RuleSet::Classic);
    let (mut apps, _cable) = playing(plan.clone(), None);
    until_all_show(&mut apps, "Rematch");
    assert!(apps[0].shows("Games "));
    apps[0].tap(&[KeyCode::Escape]);
    assert!(apps[0].shows("Leave?"));
    apps[0].tap(&[KeyCode::Escape]);
    ["Watch the whole match", "Take over left"].into_iter().for_each(|name| apps[0].choose(name));
    assert!(apps[0].shows("The room will close"));
    apps[0].tap(&[KeyCode::Escape; 2]);
    leave(&mut apps[1]);
    until(&mut apps, |apps| apps[0].shows("has left") && !apps[0].shows("Games "));

    let (mut apps, _cable) = playing(plan, None);
    until_all_show(&mut apps, "Rematch");
    leave(&mut apps[0]);
    until(&mut apps, |apps| apps[1].shows("has left") && !apps[1].shows("Rematch"));
}

fn at_home(folder: &std::path::Path) -> App {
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

/// Its tickets stay, as after a crash.
fn crash(app: &mut App, cable: &Cable) {
    cable.pull();
    std::mem::forget(std::mem::take(app));
}

#[test]
fn a_guest_who_crashes_is_offered_the_room_and_has_the_score_and_one_whole_replay() {
    let (home, online) = (tempfile::tempdir().unwrap(), host_here(first_to(2, RuleSet::Classic)));
    let cable = Cable::to(&online.link().site);
    let link = format!("Come and play: {}/{} :)", cable.site, online.link().code);
    let mut apps = [desktop(Opening::Title, None), at_home(home.path())];
    enter_room(apps[0].world_mut(), online);
    until_all_show(&mut apps[..1], "Waiting for a guest");
    join_by_the_menus(&mut apps[1], &link);
    start(&mut apps);
    until(&mut apps, |apps| apps.iter_mut().all(|app| app.score() != default()));

    // The old program's thread would dial again, so its cable stays out, and the new one has a cable of its own.
    crash(&mut apps[1], &cable);
    until_all_show(&mut apps[..1], "Your guest's connection has dropped");
    apps[1] = at_home(home.path());
    assert_eq!(apps[1].focused(), "Back to your room");
    let link = pong::app::screens::online_of(apps[0].world()).unwrap().link().to_string();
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
fn a_relay_that_is_built_in_is_used_until_the_player_sets_another() {
    let (built_in, own) = (crate::online::sockets::relay(), crate::online::sockets::relay());
    let game = Game::default().relay(&*built_in.to_string().leak());
    let settings = Settings { relay: own.to_string(), ..default() };
    assert_eq!(settings.host_server(&game), HostServer::Relay(own));

    let screens = ScreensPlugin {
        opening: Opening::Title,
        settings_file: None,
        records_file: None,
        replays_folder: None,
        seed: Seed(1),
    };
    let mut apps = [super::launch_as(game, screens)];
    ["Play online", "Host a match", "Host"].into_iter().for_each(|row| apps[0].choose(row));
    until_all_show(&mut apps, "Waiting for a guest");
    assert!(apps[0].shows(&format!("{built_in}/")));
}
