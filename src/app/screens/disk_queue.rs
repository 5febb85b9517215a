//! Writing settings, records and replays on another thread, so that no frame of play waits for a disk.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{prelude::*, window::ExitSystems};

use crate::app::storage::disk::{Job, start_job};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DiskQueue>()
        .configure_sets(Last, SaveSystems.after(ExitSystems))
        .add_systems(Last, wait_for_the_disk.run_if(is_done_or_quitting).after(SaveSystems));
}

/// The systems that decide what to save, in `Last`. They see the `AppExit` of the last frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SaveSystems;

type Outcome = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// The latest job, which waits for those before it and gives all their outcomes.
#[derive(Resource, Default)]
pub(super) struct DiskQueue(Option<Job<Vec<Outcome>>>);

impl DiskQueue {
    /// Runs a job after those before it. What it returns is then run on the world.
    pub fn push<O: FnOnce(&mut World) + Send + Sync + 'static>(
        &mut self,
        job: impl FnOnce() -> O + Send + 'static,
    ) {
        let earlier = self.0.take();
        self.0 = Some(start_job(move || {
            let mut outcomes = earlier.and_then(|job| job.join().ok()).unwrap_or_default();
            outcomes.push(Box::new(job()));
            outcomes
        }));
    }
}

/// A settings or records file, which only the queue's jobs use.
#[derive(Resource)]
pub(super) struct Queued<F: Send + 'static>(Arc<Mutex<F>>);

impl<F: Send> Queued<F> {
    pub fn new(file: F) -> Self {
        Self(Arc::new(Mutex::new(file)))
    }

    /// A job for [`DiskQueue::push`].
    pub fn job<O, J: FnOnce(&mut F) -> O + Send>(
        &self,
        job: J,
    ) -> impl FnOnce() -> O + use<F, O, J> {
        let file = self.0.clone();
        move || job(&mut file.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn is_done_or_quitting(queue: Res<DiskQueue>, mut exits: MessageReader<AppExit>) -> bool {
    exits.read().count() > 0 || queue.0.as_ref().is_some_and(Job::is_finished)
}

/// Waits until all is written. A screen that is about to read those files calls it.
pub fn wait_for_the_disk(world: &mut World) {
    if let Some(Ok(outcomes)) = world.resource_mut::<DiskQueue>().0.take().map(Job::join) {
        outcomes.into_iter().for_each(|outcome| outcome(world));
    }
}
