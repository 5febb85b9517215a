//! `pong host`, `pong join` and `pong relay`, as real programs with no display.

use std::{
    fs,
    net::TcpListener,
    path::Path,
    process::{Command, Stdio},
};

use pong::{
    app::storage::ReplayStore,
    net::{ConnectionState, Online},
};
use serde_json::Value;

use super::sockets::{ANY_PORT, frame};
use crate::support::{
    assert_refuses, output, pong,
    process::{Process, wait_for},
};

const SHORT: &str = "--rules 1972 --points 1 --seed 3 --headless --as easy --json";

/// The program, with a home of its own, and what it prints.
fn start(home: &Path, arguments: &str) -> (Process, impl Iterator<Item = String> + use<>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pong"));
    command.args(arguments.split(' ')).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("PONG_HOME", home);
    let mut process = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    let lines = process.lines();
    (process, lines)
}

fn next_json(lines: &mut impl Iterator<Item = String>) -> Value {
    serde_json::from_str(&lines.next().unwrap()).unwrap()
}

/// Has a guest play a host to the end, and gives the link and the line that both print.
fn play(home: &Path, host_arguments: &str) -> (String, Value) {
    let (host, mut host_says) = start(home, &format!("host {host_arguments}"));
    let link = next_json(&mut host_says)["link"].as_str().unwrap().to_owned();
    let (guest, mut guest_says) =
        start(home, &format!("join {} --headless --as easy --json", link.to_lowercase()));
    assert_eq!(
        [host, guest].map(Process::finish),
        [(Some(0), String::new()), (Some(0), String::new())]
    );
    let line = next_json(&mut host_says);
    assert_eq!(line, next_json(&mut guest_says));
    (link, line)
}

#[test]
#[cfg(target_os = "linux")]
fn two_computers_play_a_match_print_the_same_line_and_each_keep_an_exact_replay() {
    let home = tempfile::tempdir().unwrap();
    let (link, mut line) = play(home.path(), &format!("--bind 127.0.0.1 --port 0 {SHORT}"));
    assert!(link.starts_with("http://127.0.0.1:"), "{link}");
    let hash = line.as_object_mut().unwrap().remove("hash").unwrap();
    assert!(u64::from_str_radix(hash.as_str().unwrap(), 16).is_ok());

    let replays = ReplayStore(home.path().join("pong/replays")).list().unwrap();
    assert_eq!(replays.len(), 2);
    line["exact"] = true.into();
    for replay in replays {
        let replayed = output(pong("replay --headless --json").arg(replay.path));
        assert_eq!(serde_json::from_str::<Value>(&replayed).unwrap(), line);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_host_uses_the_relay_and_the_handicaps_of_its_settings() {
    let home = tempfile::tempdir().unwrap();
    let (_relay, mut relay_says) = start(home.path(), "relay --port 0");
    let site = relay_says.next().unwrap().replace("Relaying at ", "");
    assert!(site.starts_with("http://127.0.0.1:"), "{site}");
    fs::create_dir(home.path().join("pong")).unwrap();
    fs::write(
        home.path().join("pong/settings.toml"),
        format!("relay = '{site}'\nright_paddle = 50"),
    )
    .unwrap();

    let (link, _) = play(home.path(), SHORT);
    assert!(link.starts_with(&format!("{site}/")), "{link}");
    for replay in ReplayStore(home.path().join("pong/replays")).list().unwrap() {
        assert_eq!(replay.summary.unwrap().plan.rules.handicaps[..2], [1.0, 0.5]);
    }
}

#[test]
fn a_host_whose_guest_leaves_in_mid_match_says_so_and_where_the_replay_is() {
    let home = tempfile::tempdir().unwrap();
    let (host, mut host_says) =
        start(home.path(), "host --bind 127.0.0.1 --port 0 --points 0 --headless --json");
    let mut guest = Online::join(
        &Default::default(),
        next_json(&mut host_says)["link"].as_str().unwrap().parse().unwrap(),
    )
    .unwrap();
    let (mut app, mut intent) = (pong::testing::pong_app(), pong::controls::Intent::default());
    let world = pong::testing::TestApp::start(app.add_plugins(pong::TwistsPlugin));
    wait_for("a second of play", || {
        assert!(!matches!(frame(&mut guest), ConnectionState::Closed(_)));
        guest.session.be_ready();
        let rollback = guest.session.rollback()?;
        rollback.take_plan().into_iter().for_each(|plan| plan.start(world));
        rollback.advance(world, std::time::Duration::from_millis(50), &mut intent);
        (world.resource::<pong::state::TickCount>().0 > 120).then_some(())
    });
    guest.leave();

    let (code, errors) = host.finish();
    let path = errors
        .trim()
        .strip_prefix("pong: the other player has left. The replay is ")
        .expect(&errors);
    assert_eq!(code, Some(1));
    assert!(output(pong("replay --headless").arg(path)).contains("Exact"));
}

/// One that is still being written has another name.
#[cfg(target_os = "linux")]
fn tickets(home: &Path) -> impl Iterator<Item = std::path::PathBuf> {
    let files = fs::read_dir(home.join("pong/rooms")).into_iter().flatten().flatten();
    files.map(|file| file.path()).filter(|path| path.extension() == Some("ron".as_ref()))
}

/// A host and a guest in the middle of a match of a few points, each with a home of its own, and their link.
#[cfg(target_os = "linux")]
fn under_way(
    homes: &[tempfile::TempDir; 2],
    how: &str,
) -> ([(Process, Box<dyn Iterator<Item = String>>); 2], String) {
    let (host, mut host_says) =
        start(homes[0].path(), &format!("host {how} {SHORT}").replace("--points 1", "--points 2"));
    let link = next_json(&mut host_says)["link"].as_str().unwrap().to_owned();
    let (guest, guest_says) =
        start(homes[1].path(), &format!("join {link} --headless --as easy --json"));
    for home in homes {
        let has_a_match =
            |ticket| fs::read_to_string(ticket).is_ok_and(|text| text.contains(".pong"));
        wait_for("the match", || tickets(home.path()).any(has_a_match).then_some(()));
    }
    ([(host, Box::new(host_says)), (guest, Box::new(guest_says))], link)
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_host_or_guest_joins_again_and_a_third_watches_and_all_print_the_same_line() {
    let run = |who: usize| {
        let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (mut players, link) = under_way(&homes, "--bind 127.0.0.1 --port 0");
        let join = format!("join {link} --headless --as easy --json");
        players[who].0.0.kill().and_then(|()| players[who].0.0.wait()).unwrap();
        let (again, mut says) = start(homes[who].path(), &join);
        if who == 0 {
            assert_eq!(next_json(&mut says)["link"], *link);
        }
        players[who] = (again, Box::new(says));
        let elsewhere = tempfile::tempdir().unwrap();
        let (watcher, mut watcher_says) = start(elsewhere.path(), &join);

        let line = next_json(&mut watcher_says);
        assert_eq!(watcher.finish().0, Some(0));
        for ((player, mut says), home) in players.into_iter().zip(&homes) {
            assert_eq!((next_json(&mut says), player.finish().0), (line.clone(), Some(0)));
            assert_eq!(fs::read_dir(home.path().join("pong/rooms")).unwrap().count(), 0);
        }
        for home in homes.iter().chain([&elsewhere]) {
            let replays = ReplayStore(home.path().join("pong/replays")).list().unwrap();
            assert!(
                replays.len() == 1
                    && output(pong("replay --headless").arg(&replays[0].path)).contains("Exact")
            );
        }
    };
    std::thread::scope(|scope| _ = [0, 1].map(|who| scope.spawn(move || run(who))));
}

#[test]
#[cfg(target_os = "linux")]
fn a_headless_player_that_is_asked_to_end_or_loses_its_terminal_leaves_as_on_ctrl_c() {
    for signal in ["-TERM", "-HUP"] {
        let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let ([(host, _), (guest, _)], _) = under_way(&homes, "--bind 127.0.0.1 --port 0");
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", guest.0.id())])
                .status()
                .unwrap()
                .success()
        );
        let [(code, guests), (_, hosts)] = [guest, host].map(Process::finish);
        assert!(
            code == Some(1) && guests.contains("interrupted") && hosts.contains("has left"),
            "{guests} {hosts}"
        );
    }
}

/// Each pair plays in this process, through a relay that is another.
fn go_on_through_a_restart(matches: usize) {
    use pong::{net::HostServer, prelude::*};

    let home = tempfile::tempdir().unwrap();
    let (relay, mut says) = start(home.path(), "relay --port 0");
    let site = says.next().unwrap().replace("Relaying at ", "");
    let (game, mut players) = (Game::default(), Vec::new());
    for _ in 0..matches {
        let plan =
            MatchPlan { rules: Rules { points: None, ..Rules::modern() }, ..Default::default() };
        players.push((
            Online::host(&game, HostServer::Relay(site.parse().unwrap()), plan).unwrap(),
            game.app(),
        ));
    }
    let run_until = |players: &mut Vec<(Online, bevy::app::App)>,
                     is_done: &dyn Fn(usize, &Online, u64) -> bool| {
        wait_for("every match", || {
            let frames = players.iter_mut().enumerate().map(|(number, (online, app))| {
                assert!(
                    !matches!(frame(online), ConnectionState::Closed(_)),
                    "{:?}",
                    online.session.state()
                );
                online.session.be_ready();
                let world = run_startup(app);
                if let Some(rollback) = online.session.rollback() {
                    rollback.take_plan().into_iter().for_each(|plan| plan.start(world));
                    rollback.advance(
                        world,
                        std::time::Duration::from_millis(100),
                        &mut pong::controls::Intent::default(),
                    );
                }
                is_done(number, online, world.resource::<TickCount>().0)
            });
            (frames.filter(|is_done| !is_done).count() == 0).then_some(())
        })
    };
    run_until(&mut players, &|_, online, _| *online.session.state() == ConnectionState::Alone);
    for host in 0..matches {
        players.push((Online::join(&game, players[host].0.link().clone()).unwrap(), game.app()));
    }
    run_until(&mut players, &|_, _, tick| tick > 60);

    drop(relay);
    run_until(&mut players, &|_, online, _| *online.session.state() == ConnectionState::Away);
    let stopped: Vec<u64> =
        players.iter().map(|(_, app)| app.world().resource::<TickCount>().0).collect();
    let _relay = start(home.path(), &format!("relay --port {}", site.rsplit(':').next().unwrap()));
    run_until(&mut players, &|number, _, tick| tick > stopped[number] + 120);
}

#[test]
fn three_matches_go_on_through_a_restart_of_their_relay() {
    go_on_through_a_restart(3);
}

#[test]
#[ignore = "run in release"]
fn so_do_250_matches() {
    go_on_through_a_restart(250);
}

#[test]
fn a_port_in_use_a_closed_port_and_a_bad_link_each_get_their_own_message() {
    let taken = TcpListener::bind(ANY_PORT).unwrap();
    let port = taken.local_addr().unwrap().port();
    for command in ["host --headless", "relay"] {
        let arguments = format!("{command} --bind 127.0.0.1 --port {port}");
        assert_refuses(&mut pong(&arguments), 1, &[&format!("port {port} is in use")]);
    }
    // Linux has all of 127.0.0.0/8, and nothing here listens on this one.
    if cfg!(target_os = "linux") {
        let join = format!("join 127.0.0.2:{port}/00000-00000 --headless");
        assert_refuses(&mut pong(&join), 1, &["cannot reach 127.0.0.2", "nothing is listening"]);
    }
    assert_refuses(&mut pong("join 127.0.0.1:7664 --headless"), 2, &["ends in a code"]);
    assert_refuses(&mut pong("host --relay ftp://127.0.0.1"), 2, &["http:// or https://"]);
    assert_refuses(&mut pong("host --as hard"), 2, &["--headless"]);
}

#[test]
fn a_mistake_in_the_relay_setting_stops_a_host_from_listening() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("pong")).unwrap();
    fs::write(home.path().join("pong/settings.toml"), "\nrelay = 'my relay'").unwrap();
    let mut host = pong("host --headless");
    assert_refuses(host.env("PONG_HOME", home.path()), 1, &["line 2", "not a web address"]);
}
