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
    command.env("HOME", home).env("XDG_CONFIG_HOME", home).env("XDG_DATA_HOME", home);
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
#[cfg(target_os = "linux")]
fn a_mistake_in_the_relay_setting_stops_a_host_from_listening() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("pong")).unwrap();
    fs::write(home.path().join("pong/settings.toml"), "\nrelay = 'my relay'").unwrap();
    let mut host = pong("host --headless");
    assert_refuses(host.env("XDG_CONFIG_HOME", home.path()), 1, &["line 2", "not a web address"]);
}
