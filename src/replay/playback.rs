//! Playing a replay in a world.
//!
//! The match is run again from its steering. At each snapshot the two are compared and, if they
//! differ, the snapshot is restored. So a replay shows the same match even if the game has changed.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    RecordedBy, Replay, ReplayError,
    limits::{MAX_IMPACTS, check_state},
    set_aside::make_way_for,
};
use crate::{
    controls::{Keys, Level, MatchPlan, OpponentList, Player},
    game::{Action, MatchStarted, Paddle, PropList, Steering, Twist, TwistList},
    physics::Impact,
    state::{Snapshot, SpawnOrder, step_while},
    text::{printable, shortened},
};

/// Present while a replay is being played. Ticks run as usual, by frames or by `step`, and stop at
/// its end. Starting a match ends it.
#[derive(Resource, Reflect, Clone)]
#[reflect(opaque, Resource)]
pub struct Playback {
    replay: Arc<Replay>,
    /// Whether snapshots are restored, and the end stops the game. Without that, only the steering
    /// is played, and a change to the game shows.
    pub follows_snapshots: bool,
    /// Counted here, since the world's own clock comes from the file.
    tick: u32,
    next_keyframe: usize,
    /// Since the last snapshot.
    impacts: usize,
    difference: Option<Difference>,
    failure: Option<Arc<ReplayError>>,
}

/// A snapshot that the match did not come to by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The tick that the snapshot was taken after.
    pub tick: u32,
    /// The names of the components and resources that were not the same.
    pub parts: Vec<String>,
}

impl Playback {
    /// Starts a replay's match in a world that has `ReplayPlugin`, at its first tick. If the app
    /// lacks something that the replay has, nothing is changed.
    ///
    /// Entities and saved resources that outlast a match are as they were when the next one starts.
    pub fn start(world: &mut World, replay: impl Into<Arc<Replay>>) -> Result<(), ReplayError> {
        let replay = replay.into();
        Self::check(world, &replay)?;
        let mut plan: MatchPlan = replay.summary.plan.clone();
        plan.players.bind([Keys::W_S, Keys::ARROWS]);
        // Its steering is recorded, so a replay does not need the bot that played it.
        let known = world.resource::<OpponentList>();
        for (_, player) in &mut plan.players.0 {
            if player.opponent().is_some_and(|opponent| known.about(opponent).is_none()) {
                *player = Player::Computer(Level::default());
            }
        }
        make_way_for(world, plan, &replay.snapshot(0)?);
        let first = *replay.ticks().start();
        Self::start_in_place(world, replay, first)
    }

    /// Whether this app has every component, resource, twist and prop that a replay has, and all are
    /// within the limits that it has set.
    pub fn check(world: &mut World, replay: &Replay) -> Result<(), ReplayError> {
        let (saved, plan) = (Snapshot::recordable(world).parts, &replay.summary.plan);
        let used =
            replay.body.keyframes.names().filter(|&(_, is_used, _)| is_used).map(|(name, ..)| name);
        let parts = used.filter(|&name| saved.iter().all(|part| part.name != name));
        let twist = world.resource::<TwistList>().first_missing(&plan.twists);
        let list = world.resource::<PropList>();
        let props = plan.stage.props.iter().flat_map(|prop| {
            let unread =
                |(key, value): &&(String, String)| list.read(key, value, prop.position.0).is_err();
            prop.keys.iter().filter(unread).map(|(key, _)| key.as_str())
        });
        let Some(name) = twist.iter().map(Twist::name).chain(props).chain(parts).next() else {
            return check_state(world, replay);
        };
        let (name, own) = (printable(&shortened(name)), world.get_resource::<RecordedBy>());
        Err(
            match replay.summary.game.as_deref().filter(|&game| Some(game) != own.map(|own| own.0))
            {
                Some(game) => {
                    ReplayError::OtherGame { game: printable(&shortened(game)), missing: name }
                }
                None => ReplayError::Missing(name),
            },
        )
    }

    /// Plays a replay from a tick, in the world in which its match has just been played.
    pub fn start_in_place(
        world: &mut World,
        replay: Arc<Replay>,
        tick: u32,
    ) -> Result<(), ReplayError> {
        world.insert_resource(Self {
            replay,
            follows_snapshots: true,
            tick,
            next_keyframe: 0,
            impacts: 0,
            difference: None,
            failure: None,
        });
        Self::seek(world, tick)
    }

    /// Goes to the moment after a tick, or to the nearer end, from the snapshot before it.
    pub fn seek(world: &mut World, tick: u32) -> Result<(), ReplayError> {
        let Some(mut playback) = world.get_resource_mut::<Self>() else { return Ok(()) };
        let (replay, span) = (playback.replay.clone(), playback.replay.ticks());
        let (tick, ticks) = (tick.clamp(*span.start(), *span.end()), replay.body.keyframes.ticks());
        let keyframe = ticks.partition_point(|&own| own <= tick) - 1;
        (playback.tick, playback.next_keyframe) = (ticks[keyframe], keyframe + 1);
        (playback.impacts, playback.failure) = (0, None);
        replay.snapshot(keyframe)?.restore(world)?;
        Self::run_to(world, tick)
    }

    /// Plays on to a tick, with no frames.
    pub fn run_to(world: &mut World, tick: u32) -> Result<(), ReplayError> {
        step_while(world, |world| {
            world
                .get_resource()
                .is_some_and(|playback: &Self| playback.tick < tick && playback.can_go_on())
        });
        if world.get_resource().is_some_and(Self::is_at_a_keyframe) {
            follow_keyframe(world);
        }
        let failure =
            world.get_resource_mut::<Self>().and_then(|mut playback| playback.failure.take());
        failure.and_then(Arc::into_inner).map_or(Ok(()), Err)
    }

    /// The state now, as a match that is taken over from here should start with it.
    pub fn moment(world: &mut World) -> Snapshot {
        Snapshot::recordable(world)
    }

    /// What is being played.
    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// The last tick that has been played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Whether every tick that was recorded has been played.
    pub fn is_at_the_end(&self) -> bool {
        self.tick >= *self.replay.ticks().end()
    }

    /// The first snapshot so far that the steering alone did not lead to.
    pub fn first_difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// Why it has stopped short, in ticks that frames ran.
    pub fn failure(&self) -> Option<&ReplayError> {
        self.failure.as_deref()
    }

    fn can_go_on(&self) -> bool {
        self.failure.is_none() && (!self.follows_snapshots || !self.is_at_the_end())
    }

    fn is_at_a_keyframe(&self) -> bool {
        self.follows_snapshots
            && self.replay.body.keyframes.ticks().get(self.next_keyframe) == Some(&self.tick)
    }
}

impl Replay {
    fn snapshot(&self, keyframe: usize) -> Result<Snapshot, ReplayError> {
        let unreadable = |_| ReplayError::Damaged("a snapshot cannot be read".into());
        self.body.keyframes.snapshot(keyframe).map_err(unreadable)
    }
}

pub(super) fn has_more_to_play(playback: Option<Res<Playback>>) -> bool {
    playback.is_none_or(|playback| playback.can_go_on())
}

pub(super) fn is_at_a_keyframe(playback: Option<Res<Playback>>) -> bool {
    playback.is_some_and(|playback| playback.is_at_a_keyframe())
}

pub(super) fn follow_keyframe(world: &mut World) {
    let Playback { replay, tick, next_keyframe, .. } = world.resource::<Playback>().clone();
    let outcome = replay.snapshot(next_keyframe).and_then(|recorded| {
        // What this app saves and the recording one did not is no difference.
        let mut present = Snapshot::recordable(world);
        present
            .parts
            .retain(|own| recorded.parts.binary_search_by(|part| part.name.cmp(&own.name)).is_ok());
        if present == recorded {
            return Ok(None);
        }
        recorded.restore(world)?;
        let parts = recorded.differences(&present).into_iter().map(String::from).collect();
        Ok(Some(Difference { tick, parts }))
    });

    let mut playback = world.resource_mut::<Playback>();
    (playback.next_keyframe, playback.impacts) = (next_keyframe + 1, 0);
    match outcome {
        Ok(difference) => playback.difference = playback.difference.take().or(difference),
        Err(failure) => playback.failure = Some(failure.into()),
    }
}

pub(super) fn steer_as_recorded(
    mut playback: If<ResMut<Playback>>,
    mut impacts: MessageReader<Impact>,
    mut paddles: Query<(&SpawnOrder, &mut Steering, &mut Action), With<Paddle>>,
) {
    playback.tick += 1;
    for (&paddle, mut steering, mut action) in &mut paddles {
        steering.0 = playback.replay.body.steering_of(paddle, playback.tick);
        action.0 = playback.replay.body.is_pressed(paddle, playback.tick);
    }
    playback.impacts += impacts.read().count();
    if playback.impacts > MAX_IMPACTS && playback.follows_snapshots {
        let cause = format!("it has more than {MAX_IMPACTS} impacts in a second");
        playback.failure = Some(ReplayError::PastALimit(cause).into());
    }
}

pub(super) fn stop_playing(_: On<MatchStarted>, mut commands: Commands) {
    commands.remove_resource::<Playback>();
}
