//! The command line, through the real binary.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{process::Process, *};

#[test]
fn help_and_version_work() {
    assert!(output(&mut pong("--help")).contains("simulate"));
    assert!(output(&mut pong("play --help")).contains("--points"));
    assert_eq!(output(&mut pong("--version")), concat!("pong ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn a_bad_flag_gets_a_plain_message() {
    assert_refuses(&mut pong("play --pionts 3"), 2, &["--pionts", "--points"]);
    assert_refuses(&mut pong("play --left wizard"), 2, &["wizard", "human", "expert"]);
    assert_refuses(&mut pong("simulate --twist gravity"), 2, &["gravity", "power-ups"]);
    assert_refuses(&mut pong("lab --headless --seconds -1"), 2, &["--seconds", "from 0"]);
}

#[test]
fn a_replays_path_alone_is_opened_as_a_replay() {
    assert_refuses(&mut pong("missing.pong"), 1, &["missing.pong", "os error 2"]);
    assert_refuses(&mut pong("simulat"), 2, &["simulate"]);
}

#[test]
fn simulate_refuses_a_human_or_an_endless_match() {
    assert_refuses(&mut pong("simulate --left human"), 2, &["needs a window"]);
    assert_refuses(&mut pong("simulate --points 0"), 2, &["never finish"]);
}

#[test]
fn match_k_uses_seed_plus_k_whatever_came_before() {
    let options = "simulate --json --points 3 --rules 1972 --twist multiball --twist power-ups";
    let three = output(&mut pong(&format!("{options} --seed 40 --matches 3")));
    let third = output(&mut pong(&format!("{options} --seed 42")));
    assert_eq!(three.lines().nth(2), third.lines().next());

    let line: Value = serde_json::from_str(&third).unwrap();
    assert_eq!(line["seed"], 42);
    assert_eq!(line["score"][0].as_u64().max(line["score"][1].as_u64()), Some(3));
    assert!(line["ticks"].as_u64() > Some(3 * 204) && line["longest_rally"].is_u64());
}

#[test]
fn the_summary_counts_wins() {
    let summary = output(&mut pong("simulate --left easy --right expert --matches 2"));
    assert!(
        summary.contains("easy: wins 0 (0.0%)")
            && summary.contains("expert: wins 2 (100.0%), points 22"),
        "{summary}"
    );
}

#[test]
fn matches_played_side_by_side_come_out_in_order_and_as_each_does_alone() {
    let together = output(&mut pong("simulate --json --points 1 --seed 7 --matches 9"));
    let alone =
        (7..16).map(|seed| output(&mut pong(&format!("simulate --json --points 1 --seed {seed}"))));
    assert_eq!(together, alone.collect::<String>());
}

#[test]
fn simulate_ends_quietly_on_a_closed_pipe() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pong"));
    command.args(["simulate", "--json", "--points", "1", "--matches", "1000000000"]);
    let mut game = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
    drop(game.0.stdout.take());
    assert_eq!(game.finish(), (Some(0), String::new()));
}

#[test]
#[cfg(all(feature = "desktop", target_os = "linux"))]
fn with_no_display_it_says_what_to_do() {
    for arguments in ["", "play", "lab"] {
        assert_refuses(
            &mut pong(arguments),
            1,
            &["could not open a window", "DISPLAY", "simulate"],
        );
    }
    assert_refuses(pong("play").env("DISPLAY", "not a display"), 1, &["could not open a window"]);
}

#[test]
#[cfg(not(feature = "desktop"))]
fn a_build_with_no_window_says_so() {
    assert_refuses(&mut pong("play"), 1, &["`desktop` feature"]);
}

#[test]
#[cfg(feature = "desktop")]
fn the_binary_carries_the_notice_of_each_font_in_it() {
    let notices = output(&mut pong("licences"));
    for words in
        ["Inter Project Authors", "Mozilla Foundation", "Jakub Steiner", "PERMISSION & CONDITIONS"]
    {
        assert!(notices.contains(words), "{words} is missing");
    }
}
