//! What a scene has done so far, and going to any moment of it.
//!
//! As in a replay, that is a snapshot for each second, from which the ticks are run again.

use std::{collections::VecDeque, ops::RangeInclusive};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    impacts::{ImpactsPlugin, MeasuredImpact},
    measure::{Readings, Totals, potential_energy},
    spawn::LabBody,
};
use crate::{
    physics::{Arena, Collider, Gravity, Mass, Position, Velocity},
    state::{SaveApp, Snapshot, TICKS_PER_SECOND, TickCount, TickSystems, step_while},
};

/// Keeps the [`History`] while there is one. Add it beside [`LabPlugin`](super::LabPlugin).
pub struct HistoryPlugin;

impl Plugin for HistoryPlugin {
    fn build(&self, app: &mut App) {
        let systems = (remember, take_snapshot.run_if(is_snapshot_due)).chain_ignore_deferred();
        app.add_plugins(ImpactsPlugin)
            .register_type::<History>()
            .leave_unsaved::<History>()
            .add_systems(
                FixedUpdate,
                systems.after(TickSystems).run_if(resource_exists::<History>),
            );
    }
}

const SECOND: u64 = TICKS_PER_SECOND as u64;
const MAX_SECONDS: usize = 600;
/// In all the snapshots together, at about 100 bytes each.
const MAX_BODIES: usize = 300_000;
const MAX_IMPACTS: usize = 100_000;
/// How much of the future is worked out at one go, in bodies moved for a tick. That takes a few
/// tenths of a second.
const MAX_WORK: u64 = 2_000_000;
const WORK_OF_A_TICK: u64 = 50;
const WORK_OF_AN_IMPACT: u64 = 15;

/// The latest ten minutes of a scene, or less of one that has over 500 bodies, and its latest
/// 100,000 impacts.
#[derive(Resource, Reflect, Clone)]
#[reflect(opaque, Resource)]
pub struct History {
    bodies: usize,
    /// The tick of the first snapshot and of the first sample.
    first: u64,
    snapshots: VecDeque<Snapshot>,
    samples: VecDeque<Sample>,
    impacts: VecDeque<MeasuredImpact>,
    forgotten_impacts: u64,
}

/// The momentum and energy at the end of a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// Of the whole scene.
    pub total: Totals,
    /// Of the whole scene, from the floor.
    pub potential_energy: f64,
    /// Of its first bodies.
    pub bodies: [Totals; Self::BODIES],
}

impl Sample {
    /// More lines than this would make a plot hard to read.
    pub const BODIES: usize = 4;
}

#[derive(SystemParam)]
struct Sampler<'w, 's> {
    gravity: Res<'w, Gravity>,
    arena: Res<'w, Arena>,
    motion: Query<'w, 's, (&'static LabBody, &'static Mass, &'static Velocity)>,
    heights: Query<'w, 's, (&'static Mass, &'static Position, &'static Collider), With<LabBody>>,
}

impl Sampler<'_, '_> {
    fn sample(&self) -> Sample {
        let mut first = <[Totals; Sample::BODIES]>::default();
        let total = Totals::of(self.motion.iter().map(|(body, mass, velocity)| {
            if let Some(own) = first.get_mut(body.0) {
                *own = Totals::of([(mass, velocity)]);
            }
            (mass, velocity)
        }));
        let potential_energy = potential_energy(self.heights, *self.gravity, *self.arena);
        Sample { total, potential_energy, bodies: first }
    }
}

impl History {
    /// Starts one, from the scene as it stands.
    pub fn begin(world: &mut World) {
        let sample = world.run_system_cached(|sampler: Sampler| sampler.sample());
        let history = Self {
            bodies: world.query::<&LabBody>().iter(world).len(),
            first: world.resource::<TickCount>().0,
            samples: [sample.expect("the app has PhysicsPlugin")].into(),
            snapshots: [Snapshot::take(world)].into(),
            impacts: default(),
            forgotten_impacts: 0,
        };
        world.insert_resource(history);
    }

    /// The ticks that have been run, and can be gone back to.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.first..=self.first + self.samples.len() as u64 - 1
    }

    /// The sample of one of those.
    pub fn sample(&self, tick: u64) -> Option<&Sample> {
        self.samples.get(tick.checked_sub(self.first)? as usize)
    }

    /// In the order that they happened.
    pub fn impacts(&self) -> &VecDeque<MeasuredImpact> {
        &self.impacts
    }

    /// How many came before those.
    pub fn forgotten_impacts(&self) -> u64 {
        self.forgotten_impacts
    }

    /// Goes to the end of a tick, or as near to it as is remembered or is quick to work out.
    pub fn seek(world: &mut World, tick: u64) {
        world.resource_scope(|world, history: Mut<Self>| {
            let second = (tick.saturating_sub(history.first) / SECOND) as usize;
            let second = second.min(history.snapshots.len() - 1);
            let on_the_way = history.first + second as u64 * SECOND..=tick;
            if !on_the_way.contains(&world.resource::<TickCount>().0) {
                history.snapshots[second].restore(world).expect("it is this app's own");
            }
        });
        Self::run_while(world, |now, _| now < tick);
    }

    /// Runs on for up to a minute past the last tick that has been run, until there is a new impact.
    /// If there is none, it comes back to where it was.
    pub fn look_for_an_impact(world: &mut World) -> bool {
        let (now, last) =
            (world.resource::<TickCount>().0, *world.resource::<Self>().ticks().end());
        let is_found =
            move |found: &Self| found.impacts.back().is_some_and(|found| found.tick > last);
        Self::seek(world, last);
        Self::run_while(world, move |now, history| now < last + 60 * SECOND && !is_found(history));
        let found = is_found(world.resource());
        if !found {
            Self::seek(world, now);
            world.resource_mut::<Self>().forget_after(last);
        }
        found
    }

    fn run_while(world: &mut World, go_on: impl Fn(u64, &Self) -> bool) {
        let known = *world.resource::<Self>().ticks().end();
        let mut start = None;
        step_while(world, |world| {
            let (now, history) = (world.resource::<TickCount>().0, world.resource::<Self>());
            let work = now * (history.bodies as u64 + WORK_OF_A_TICK)
                + world.resource::<Readings>().impacts * WORK_OF_AN_IMPACT;
            go_on(now, history) && (now < known || work - *start.get_or_insert(work) < MAX_WORK)
        });
    }

    fn forget_after(&mut self, tick: u64) {
        let kept = tick.saturating_sub(self.first);
        self.samples.truncate(kept as usize + 1);
        self.snapshots.truncate((kept / SECOND) as usize + 1);
    }
}

fn remember(
    mut history: ResMut<History>,
    now: Res<TickCount>,
    mut impacts: MessageReader<MeasuredImpact>,
    sampler: Sampler,
) {
    if history.ticks().contains(&now.0) {
        return impacts.clear();
    }
    history.samples.push_back(sampler.sample());
    for &impact in impacts.read() {
        if history.impacts.len() == MAX_IMPACTS {
            history.impacts.pop_front();
            history.forgotten_impacts += 1;
        }
        history.impacts.push_back(impact);
    }
}

fn is_snapshot_due(history: Option<Res<History>>, now: Res<TickCount>) -> bool {
    history.is_some_and(|history| now.0 == history.first + history.snapshots.len() as u64 * SECOND)
}

fn take_snapshot(world: &mut World) {
    let snapshot = Snapshot::take(world);
    let mut history = world.resource_mut::<History>();
    history.snapshots.push_back(snapshot);
    let seconds = (MAX_BODIES / history.bodies.max(1)).clamp(1, MAX_SECONDS);
    if history.snapshots.len() > seconds + 1 {
        history.snapshots.pop_front();
        history.samples.drain(..SECOND as usize);
        history.first += SECOND;
    }
}
