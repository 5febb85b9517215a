//! Recording every match that a person plays, and saving it as it goes.

use std::{path::PathBuf, sync::Arc};

use bevy::{prelude::*, window::ExitSystems};

use crate::{
    app::screens::{
        lineup::Practice,
        states::Screen,
        widgets::{Notices, Topic, place_of},
    },
    app::storage::{
        Keeping, ReplayStore,
        disk::{Job, start_job},
    },
    controls::Players,
    desktop::Paused,
    game::{MatchStarted, Score},
    replay::{Playback, Recorder, Replay},
    state::{Snapshot, TickCount},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Writer>()
        .register_type::<ReplayStore>()
        .add_observer(start_recording)
        .add_systems(
            Last,
            (save.run_if(is_a_break), finish_writing.run_if(is_done_writing))
                .chain()
                .after(ExitSystems),
        );
}

/// The recording of the match that is being played.
#[derive(Resource)]
pub(crate) struct Recording {
    name: String,
    started: i64,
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

/// Compressing and writing are done on another thread, so that they never cost a frame.
#[derive(Resource, Default)]
struct Writer(Option<Job<Result<(), String>>>);

fn start_recording(
    _: On<MatchStarted>,
    mut commands: Commands,
    players: Res<Players>,
    screen: Res<State<Screen>>,
    (practice, store): (Option<ResMut<Practice>>, Option<Res<ReplayStore>>),
) {
    if players.people().count() == 0 || *screen != Screen::Match {
        commands.remove_resource::<Recorder>();
        commands.remove_resource::<Recording>();
        return;
    }
    let (mut name, started) = ReplayStore::name_for_now();
    // Trying one shot again and again must not push every real match out of the last fifty.
    if let Some(mut practice) = practice.filter(|practice| practice.from.is_some()) {
        let is_kept = |name: &String| {
            store.as_ref().is_some_and(|store| store.keeping(&store.0.join(name)) == Keeping::Kept)
        };
        name = practice.last_try.take().filter(|last| !is_kept(last)).unwrap_or(name);
        practice.last_try = Some(name.clone());
    }
    commands.insert_resource(Recording { name, started, saved: None });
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
    let (name, replay) = (recording.name.clone(), Arc::new(replay.started_at(recording.started)));
    recording.saved = Some(Saved { tick: now, replay: replay.clone(), state });

    let Some(store) = world.get_resource::<ReplayStore>().cloned() else { return };
    let writer = &mut world.resource_mut::<Writer>().into_inner().0;
    let earlier = writer.take();
    *writer = Some(start_job(move || {
        _ = earlier.map(Job::join);
        let folder = place_of(&store.0);
        store
            .save(&name, &replay)
            .map_err(|error| format!("Replays are not being saved. {folder}: {error}"))
    }));
}

/// Saves the match and waits. Says whether it is now in the store.
#[cfg(feature = "online")]
pub fn save_now(world: &mut World) -> bool {
    save(world);
    finish_writing(world);
    let file = world.get_resource::<Recording>().zip(world.get_resource::<ReplayStore>());
    file.is_some_and(|(recording, store)| store.keeping(&recording.path(store)) != Keeping::NotOurs)
}

fn is_done_writing(writer: Res<Writer>, mut exits: MessageReader<AppExit>) -> bool {
    exits.read().count() > 0 || writer.0.as_ref().is_some_and(Job::is_finished)
}

/// Waits for whatever is being written, and says if it could not be.
pub(super) fn finish_writing(world: &mut World) {
    if let Some(Ok(outcome)) = world.resource_mut::<Writer>().0.take().map(Job::join) {
        world.resource_mut::<Notices>().set(Topic::SavingReplays, outcome.err());
    }
}
