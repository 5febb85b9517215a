//! The records file.

use std::{assert_matches, fs};

use pong::app::storage::{Feat, Mark, Records, RecordsError, RecordsFile};
use tempfile::TempDir;

use super::*;

const STORED: &str = include_str!("records-1.toml");

fn file_with(bytes: impl AsRef<[u8]>) -> (TempDir, RecordsFile) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("records.toml");
    fs::write(&path, bytes).unwrap();
    (folder, RecordsFile::new(path))
}

/// This file stands for what players have stored, so it must always read the same.
#[test]
fn a_file_with_every_key_reads_whole_and_is_written_the_same() {
    let stage = |name: &str, mark| Feat::Stage(name.into(), mark);
    let plain = [
        Feat::Rally(21),
        Feat::Rally(9),
        Feat::Survival(34),
        stage("warm-up", Mark::Clean),
        stage("warm-up", Mark::Won),
        stage("dig", Mark::Won),
        Feat::Beat(Level::Easy.into()),
        Feat::Beat(Level::Easy.into()),
        Feat::LostTo(Level::Hard.into()),
    ];
    let assisted = [Feat::Rally(40), stage("dig", Mark::Clean), Feat::Beat(Level::Expert.into())];
    let (_folder, mut file) = file_with("");
    plain.into_iter().for_each(|feat| file.add(feat, false));
    assisted.into_iter().for_each(|feat| file.add(feat, true));
    let records = file.sync().unwrap();
    assert_eq!(fs::read_to_string(file.path()).unwrap(), STORED);

    let saved_on_windows = format!("\u{feff}{}", STORED.replace('\n', "\r\n"));
    assert_eq!(file_with(saved_on_windows).1.sync().unwrap(), records);
    assert_eq!(
        [records.mark("warm-up"), records.mark("dig")],
        [Some((Mark::Clean, false)), Some((Mark::Clean, true))]
    );
    assert_eq!([2, 3].map(|place| records.is_open(place)), [true, false]);
}

#[test]
fn a_file_that_cannot_be_read_or_is_newer_is_never_written_and_the_result_waits() {
    for (bytes, cause) in [
        (STORED.replace("version = 1", "version = 2\nfuture = 1").into_bytes(), "newer"),
        (STORED.replace("version = 1", "").into_bytes(), "`version`"),
        (STORED.replace("survival = 34", "survivol = 34").into_bytes(), "line 5"),
        (STORED.as_bytes()[..50].to_vec(), "line 5"),
        (vec![0xff; 9], "UTF-8"),
        (vec![b'#'; 1_000_001], "limit"),
    ] {
        let (_folder, mut file) = file_with(&bytes);
        file.add(Feat::Rally(99), false);
        let error = file.sync().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(file.path()).unwrap(), bytes);

        fs::write(file.path(), STORED).unwrap();
        let plain = file.sync().unwrap().plain;
        assert_eq!([plain.longest_rally, plain.survival], [99, 34]);
    }
}

#[test]
fn copies_that_save_at_the_same_time_lose_nothing() {
    let (_folder, mut file) = file_with("");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            let mut copy = RecordsFile::new(file.path().into());
            scope.spawn(move || {
                for _ in 0..25 {
                    copy.add(Feat::Beat(Level::Easy.into()), false);
                    while let Err(error) = copy.sync() {
                        assert_matches!(error, RecordsError::Busy);
                    }
                }
            });
        }
    });
    assert_eq!(file.sync().unwrap().plain.levels[&Level::Easy.into()].wins, 100);
}

#[test]
fn a_copy_that_keeps_the_lock_does_not_hang_this_one() {
    let (folder, mut file) = file_with("");
    let lock = fs::File::create(folder.path().join("records.toml.lock")).unwrap();
    lock.lock().unwrap();
    file.add(Feat::Rally(5), false);
    assert_matches!(file.sync(), Err(RecordsError::Busy));
    lock.unlock().unwrap();
    assert_eq!(file.sync().unwrap().plain.longest_rally, 5);
}

#[test]
fn an_assisted_result_is_a_new_best_only_if_it_beats_the_plain_one_too() {
    let mut records = Records::default();
    records.add(&Feat::Rally(10), false);
    records.add(&Feat::Survival(10), true);
    for (feat, is_assisted, is_new) in [
        (Feat::Rally(10), false, false),
        (Feat::Rally(11), false, true),
        (Feat::Rally(9), true, false),
        (Feat::Survival(9), true, false),
        (Feat::Survival(9), false, true),
    ] {
        assert_eq!(records.is_new_best(&feat, is_assisted), is_new, "{feat:?}, {is_assisted}");
    }
}

#[test]
fn play_goes_on_while_another_copy_holds_the_file_and_the_record_is_written_afterwards() {
    let (_folder, mut file) = file_with("");
    let (mut app, path) = (window_alone(), file.path().to_owned());
    let screens = ScreensPlugin {
        opening: Opening::Match(default()),
        settings_file: None,
        records_file: Some(path.clone()),
        replays_folder: None,
        seed: Seed(1),
    };
    app.add_plugins((Game::default(), screens)).insert_resource(OpeningCount(None));
    app.set_refresh_rate(60.0);
    app.frames(3);
    let lock = fs::File::create(path.with_added_extension("lock")).unwrap();
    lock.lock().unwrap();
    score_for(&mut app, Side::Left, 7);
    // A frame that had waited for the lock would have given up, and the next would say so.
    app.frames(1);
    assert!(app.resource::<Records>().plain.longest_rally == 7 && !app.shows("not being saved"));

    drop(lock);
    app.world_mut().write_message(AppExit::Success);
    app.frames(1);
    assert_eq!(file.sync().unwrap().plain.longest_rally, 7);
}
