//! Recording every match that a person plays, and saving it as it goes.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use crate::{
    app::screens::{
        disk_queue::{DiskQueue, SaveSystems},
        lineup::Practice,
        remote::Remote,
        states::Mode,
        widgets::{Notices, Topic, place_of},
    },
    app::storage::{Keeping, ReplayStore},
    controls::Players,
    desktop::Paused,
    game::{MatchStarted, Score},
    replay::{MatchKind, Playback, Recorder, Replay},
    state::{Snapshot, TickCount},
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<ReplayStore>()
        .add_observer(start_recording)
        .add_systems(Last, save.run_if(is_a_break).in_set(SaveSystems));
}

/// The recording of the match that is being played.
#[derive(Resource)]
pub(crate) struct Recording {
    name: String,
    started: i64,
    kind: MatchKind,
    pub saved: Option<Saved>,
}

/// The match as it was last saved.
#[derive(Clone)]
pub(crate) struct Saved {
    tick: u64,
    pub replay: Arc<Replay>,
    /// To come back to after watching.
    pub state: Snapshot,
}

impl Recording {
    /// The replay of the match in this world, as it was last saved.
    pub fn latest(world: &World) -> Option<Arc<Replay>> {
        Some(world.get_resource::<Self>()?.saved.as_ref()?.replay.clone())
    }

    pub fn path(&self, store: &ReplayStore) -> PathBuf {
        store.0.join(&self.name)
    }
}

fn start_recording(
    _: On<MatchStarted>,
    mut commands: Commands,
    (players, mode, remote): (Res<Players>, Res<State<Mode>>, Option<Res<Remote>>),
    (mut practice, store): (ResMut<Practice>, Option<Res<ReplayStore>>),
) {
    if players.people().count() == 0 || !mode.is_a_match() {
        commands.remove_resource::<Recorder>();
        commands.remove_resource::<Recording>();
        return;
    }
    let remote = remote.filter(|_| *mode == Mode::Online);
    let named = remote.as_ref().and_then(|remote| remote.replay.clone());
    let (mut name, started) = named.unwrap_or_else(ReplayStore::name_for_now);
    // Trying one shot again and again must not push every real match out of the last fifty.
    if *mode == Mode::Practice && practice.from.is_some() {
        let is_kept = |name: &String| {
            store.as_ref().is_some_and(|store| store.keeping(&store.0.join(name)) == Keeping::Kept)
        };
        name = practice.last_try.take().filter(|last| !is_kept(last)).unwrap_or(name);
        practice.last_try = Some(name.clone());
    }
    let kind = match (**mode, remote) {
        (Mode::Practice, _) => MatchKind::Practice,
        (_, Some(remote)) => remote.side.map_or(MatchKind::Watched, MatchKind::Online),
        _ => MatchKind::Local,
    };
    commands.insert_resource(Recording { name, started, kind, saved: None });
    commands.init_resource::<Recorder>();
}

/// Every way out of a match goes through a point, a pause or the program's end.
fn is_a_break(
    (score, paused, mut exits): (Res<Score>, Res<Paused>, MessageReader<AppExit>),
    mut last_score: Local<Score>,
) -> bool {
    let has_scored = std::mem::replace(&mut *last_score, *score) != *score;
    exits.read().count() > 0 || has_scored || paused.cause().is_some()
}

pub fn save(world: &mut World) {
    let (Some(recording), None) =
        (world.get_resource::<Recording>(), world.get_resource::<Playback>())
    else {
        return;
    };
    let now = world.resource::<TickCount>().0;
    if recording.saved.as_ref().is_some_and(|saved| saved.tick == now) {
        return;
    }
    let Some(replay) = Recorder::replay(world) else { return };
    let state = Snapshot::take(world);
    let mut recording = world.resource_mut::<Recording>();
    let name = recording.name.clone();
    let replay = Arc::new(replay.started_at(recording.started).of_kind(recording.kind));
    recording.saved = Some(Saved { tick: now, replay: replay.clone(), state });

    // With no point and no return there is nothing to watch, and it would push out a match that has some.
    let is_empty =
        replay.summary().score == Score::default() && replay.summary().longest_rally == 0;
    let Some(store) = world.get_resource::<ReplayStore>().cloned().filter(|_| !is_empty) else {
        return;
    };
    world.resource_mut::<DiskQueue>().push(move || {
        let explain =
            |error| format!("Replays are not being saved. {}: {error}", place_of(&store.0));
        let words = store.save(&name, &replay).err().map(explain);
        move |world: &mut World| world.resource_mut::<Notices>().set(Topic::SavingReplays, words)
    });
}

/// Saves the match and waits. Says whether it is now in the store.
#[cfg(feature = "online")]
pub fn save_now(world: &mut World) -> bool {
    save(world);
    crate::app::screens::disk_queue::wait_for_the_disk(world);
    let file = world.get_resource::<Recording>().zip(world.get_resource::<ReplayStore>());
    file.is_some_and(|(recording, store)| store.has(&recording.path(store)))
}
