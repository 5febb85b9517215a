//! Meeting, playing one match, and leaving.

use super::*;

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
    assert_eq!(apps[0].focused(), "Relay");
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
    let [control, a] =
        [Key::Control, Key::Character("a".into())].map(|key| app.key_down(KeyCode::Fn, key));
    let up = |key: &KeyboardInput| KeyboardInput { state: ButtonState::Released, ..key.clone() };
    app.world_mut().write_message_batch([control.clone(), a.clone(), up(&a), up(&control)]);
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
    let mut apps = [launch_as(game, screens)];
    ["Play online", "Host a match", "Host"].into_iter().for_each(|row| apps[0].choose(row));
    until_all_show(&mut apps, "Waiting for a guest");
    assert!(apps[0].shows(&format!("{built_in}/")));
}
