//! The folder of replays.

use std::fs;

use pong::{
    app::storage::{Keeping, ReplayStore},
    replay::Replay,
};

use crate::support::fixture;

#[test]
fn the_last_50_are_kept_with_those_that_are_marked_and_all_that_the_game_did_not_save() {
    let folder = tempfile::tempdir().unwrap();
    let (store, replay) =
        (ReplayStore(folder.path().into()), Replay::open(fixture("survival")).unwrap());
    let path = |number: i64| folder.path().join(format!("{number}.pong"));
    let save =
        |number| store.save(&format!("{number}.pong"), &replay.clone().started_at(number)).unwrap();

    (1..=5).for_each(save);
    // One is marked, one is copied, one is replaced by a friend's, and one is not a replay at all.
    store.set_kept(&path(1), true).unwrap();
    save(1);
    fs::copy(path(2), path(-2)).unwrap();
    fs::copy(fixture("modern"), path(3)).unwrap();
    fs::write(path(-1), "notes").unwrap();
    (6..=55).for_each(save);

    let left: Vec<i64> = (-2..=55).filter(|&number| path(number).exists()).collect();
    assert_eq!(left, [-2, -1, 1, 3].into_iter().chain(6..=55).collect::<Vec<_>>());
    assert_eq!(
        [1, 3, 6].map(|it| store.keeping(&path(it))),
        [Keeping::Kept, Keeping::NotOurs, Keeping::Recent]
    );
    let list = store.list().unwrap();
    assert_eq!((list.len(), list.iter().filter(|file| file.summary.is_err()).count()), (54, 1));

    // A clock that has been put back does not cost the match that has just been played.
    save(0);
    assert!(path(0).exists() && !path(6).exists());
}

#[test]
fn two_copies_of_the_game_save_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let (store, replay) =
        (&ReplayStore(folder.path().into()), &Replay::open(fixture("survival")).unwrap());
    std::thread::scope(|threads| {
        for copy in ["a", "b"] {
            threads.spawn(move || {
                (0..20).for_each(|it| store.save(&format!("{copy}{it}.pong"), replay).unwrap())
            });
        }
    });
    assert_eq!(store.list().unwrap().len(), 40);
}

#[cfg(unix)]
#[test]
fn a_new_file_has_the_permissions_that_any_other_would() {
    let folder = tempfile::tempdir().unwrap();
    ReplayStore(folder.path().into())
        .save("a.pong", &Replay::open(fixture("dig")).unwrap())
        .unwrap();
    std::fs::write(folder.path().join("b"), "").unwrap();
    let [ours, usual] =
        ["a.pong", "b"].map(|name| folder.path().join(name).metadata().unwrap().permissions());
    assert_eq!(ours, usual);
}
