//! A replay's file, whatever has happened to it, and the commands that write and read one.

use std::io::{Read, Write};

use bevy::prelude::*;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use pong::{
    prelude::*,
    replay::{Playback, Recorder, Replay},
    testing::*,
};

use crate::support::*;

fn unpacked(bytes: &[u8]) -> Vec<u8> {
    let mut inside = Vec::new();
    GzDecoder::new(&bytes[6..]).read_to_end(&mut inside).unwrap();
    inside
}

/// As the present version, with a checksum that is right.
fn packed(inside: &[u8]) -> Vec<u8> {
    packed_as(2, inside)
}

fn packed_as(version: u8, inside: &[u8]) -> Vec<u8> {
    let mut stream = GzEncoder::new([&b"PONG"[..], &[version, 0]].concat(), Compression::fast());
    stream.write_all(inside).unwrap();
    stream.finish().unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    let check = |replay| Playback::check(replay_app().start(), &replay);
    Replay::read(bytes).and_then(check).unwrap_err().to_string()
}

#[test]
fn simulate_records_each_match_and_replay_prints_the_same_line() {
    let folder = tempfile::tempdir().unwrap();
    let replays = folder.path().join("new/replays");
    for options in ["--points 2 --twist curve", "--stage shove"] {
        let lines = output(
            pong(&format!("simulate --json --matches 2 --seed 7 {options} --record")).arg(&replays),
        );
        for (line, seed) in lines.lines().zip([7, 8]) {
            let file = replays.join(format!("{seed}.pong"));
            assert_eq!(
                output(pong("replay --headless --json").arg(&file)),
                line.replace('}', ",\"exact\":true}\n")
            );
            assert!(output(pong("replay --headless").arg(file)).contains("Exact"));
        }
    }
    assert_refuses(pong("simulate --record").arg(replays.join("7.pong")), 1, &["7.pong"]);
    assert_refuses(&mut pong("replay no-such.pong"), 1, &["no-such.pong"]);
}

#[test]
fn a_recording_that_cannot_be_written_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("0.pong"), "old").unwrap();
    std::fs::create_dir(folder.path().join("0.pong.part")).unwrap();
    assert_refuses(pong("simulate --points 1 --record").arg(folder.path()), 1, &["0.pong"]);
    assert_eq!(std::fs::read(folder.path().join("0.pong")).unwrap(), b"old");
}

#[test]
fn replay_says_where_a_match_first_differs() {
    let mut app = replay_app();
    app.init_resource::<Recorder>().run_ticks(50);
    app.insert_resource(Gravity(Vec2::Y)).run_ticks(80);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Recorder::replay(app.start()).unwrap().to_bytes()).unwrap();
    let words = output(pong("replay --headless").arg(file.path()));
    assert!(
        words.contains("Not exact: the snapshot at tick 120") && words.contains("in gravity"),
        "{words}"
    );
    assert!(words.contains("stops before anyone has won"), "{words}");
    assert!(output(pong("replay --headless --json").arg(file.path())).contains("\"exact\":false"));
}

#[test]
fn a_file_that_is_cut_short_damaged_newer_or_something_else_says_which() {
    let whole = std::fs::read(fixture("modern")).unwrap();
    for length in (4..whole.len()).step_by(97).chain([whole.len() - 1]) {
        assert_eq!(refusal(&whole[..length]), "the file is cut short", "at {length}");
    }
    // Before this come gzip's time and system, which mean nothing.
    for place in (16..whole.len()).step_by(89) {
        let mut bytes = whole.clone();
        bytes[place] ^= 0x10;
        let error = refusal(&bytes);
        assert!(error.contains("damaged") || error.contains("cut short"), "at {place}: {error}");
    }
    assert!(
        refusal(&[b"PONG\x03\0", &whole[6..]].concat()).contains("version 3, from a newer game")
    );
    for other in [&b""[..], b"title = 'A stage'"] {
        assert!(refusal(other).contains("not a Pong replay"));
    }
}

#[test]
fn a_file_that_unpacks_to_too_much_is_refused() {
    assert!(refusal(&packed(&vec![b' '; 2_000_000])).contains("longer than 1 MB"));
    assert!(refusal(&packed(&vec![b'\n'; 65_000_000])).contains("more than 64 MB"));
}

#[test]
fn an_absurd_match_is_refused_and_says_why() {
    let inside = unpacked(&Replay::open(fixture("modern")).unwrap().to_bytes());
    let end = inside.iter().position(|&byte| byte == b'\n').unwrap();
    for (from, to) in [
        ("balls:1", "balls:4000000000"),
        ("arena:(800.0", "arena:(1e30"),
        ("speed:360.0", "speed:NaN"),
    ] {
        let summary = std::str::from_utf8(&inside[..end]).unwrap().replace(from, to);
        assert!(
            refusal(&packed(&[summary.as_bytes(), &inside[end..]].concat())).contains("absurd")
        );
    }

    let claim = std::str::from_utf8(&inside[..end]).unwrap().replace("((3,1", "((99,1");
    assert!(refusal(&packed(&[claim.as_bytes(), &inside[end..]].concat())).contains("its score"));

    let changes: [(fn(&mut App), &str); 4] = [
        (|app| (0..2000).for_each(|_| _ = app.spawn(Position::default())), "2000 entities"),
        (|app| (0..100).for_each(|_| _ = app.spawn(Ball)), "100 of `ball`"),
        (|app| _ = app.spawn(Velocity(Vec2::splat(1e9))), "absurd `velocity`"),
        (|app| _ = app.insert_resource(Arena { size: Vec2::splat(1e9) }), "absurd `arena`"),
    ];
    for (change, cause) in changes {
        let mut app = replay_app();
        app.init_resource::<Recorder>().run_ticks(5);
        change(&mut app);
        let error = refusal(&Recorder::replay(app.start()).unwrap().to_bytes());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_match_with_too_many_impacts_to_play_stops_and_says_so() {
    let mut app = replay_app();
    app.init_resource::<Recorder>().insert_resource(Rules { balls: 0, ..default() });
    app.spawn((Collider::new(20.0, 599.0), Mass(1.0), Velocity(vec2(0.0, 400_000.0))));
    app.run_ticks(100);
    let replay = Recorder::replay(app.start()).unwrap();
    Playback::start(app.start(), replay).unwrap();
    let error = Playback::run_to(app.start(), 100).unwrap_err().to_string();
    assert!(error.contains("250000 impacts in a second"), "{error}");
}

#[test]
fn a_name_inside_is_only_text() {
    let mut plan = pong::stages::LADDER[0].plan();
    plan.stage.title = "\u{1b}[2J\n../\"é".into();
    let mut app = replay_app();
    plan.clone().start(app.init_resource::<Recorder>().start());
    app.run_ticks(5);
    let bytes = Recorder::replay(app.start()).unwrap().to_bytes();
    assert_eq!(Replay::read(&bytes[..]).unwrap().summary().plan.stage, plan.stage);

    let mut inside = unpacked(&bytes);
    let place = inside.windows(8).rposition(|it| it == b"velocity").unwrap();
    inside[place..place + 4].copy_from_slice(b"v\x1b[J");
    let error =
        Playback::start(app.start(), Replay::read(&packed(&inside)[..]).unwrap()).unwrap_err();
    assert!(error.to_string().contains("city") && !error.to_string().contains('\u{1b}'), "{error}");
}

/// Changes bytes behind the checksum, and plays whatever still opens. Each must end in a replay or
/// in an error.
fn fuzz(files: u64) {
    let short = |plan: MatchPlan| {
        let mut app = replay_app();
        MatchPlan { twists: Twists(TWISTS.into()), ..plan }
            .start(app.init_resource::<Recorder>().start());
        (0..900).for_each(|_| step(app.start()));
        unpacked(&Recorder::replay(app.start()).unwrap().to_bytes())
    };
    let mut originals =
        [1, 4, 5, 7].map(|place| (2, short(pong::stages::LADDER[place].plan()))).to_vec();
    originals.push((1, unpacked(&std::fs::read(fixture("classic")).unwrap())));
    let (mut app, mut played) = (replay_app(), 0);
    for seed in 0..files {
        let ((version, mut inside), mut random) =
            (originals[seed as usize % 5].clone(), Random::new(Seed(seed), 0));
        for _ in 0..=seed / 5 % 4 {
            let place = random.between(0.0, inside.len() as f32 - 1.0) as usize;
            let any = random.between(0.0, 256.0) as u8;
            inside[place] = random.pick(&[0, 1, 0x7f, 0x80, 0xff, b'9', any, any, any]).unwrap();
        }
        let outcome = Replay::read(&packed_as(version, &inside)[..])
            .and_then(|replay| Playback::start(app.start(), replay))
            .and_then(|()| Playback::run_to(app.start(), u32::MAX));
        played += u64::from(outcome.is_ok());
        app.take_impacts();
    }
    assert!((files / 20..files * 19 / 20).contains(&played), "{played} of {files} played");
}

#[test]
fn none_of_1_000_garbled_files_panics_or_hangs() {
    fuzz(1_000);
}

#[test]
#[ignore = "long; run in release"]
fn none_of_a_hundred_thousand_garbled_files_panics_or_hangs() {
    fuzz(100_000);
}
