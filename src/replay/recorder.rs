//! Recording a match as it is played.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    Playback, Point, Replay, Summary,
    data::{RecordedBy, Tracks},
    limits::{MAX_BYTES, MAX_GAP, MAX_TICKS},
};
use crate::{
    controls::{MatchPlan, Player},
    game::{Action, MatchStarted, MatchStats, Paddle, Phase, Rally, Score, Steering},
    physics::Side,
    state::{Restored, Snapshot, SpawnOrder, TickCount},
};

/// Returns that come closer together than this many ticks, as in a crowd of balls, share a snapshot.
const LEAST_GAP: u32 = 12;

/// While this resource is there, each match is recorded until it is won or the next starts.
///
/// A snapshot is taken at each point and each return, and otherwise once a second. So a later game,
/// whose arithmetic may differ a little, never plays on from a hit that should have been a miss.
#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque, Resource)]
pub struct Recorder {
    plan: Option<MatchPlan>,
    body: Tracks,
    /// As they were at the last snapshot.
    score: Score,
    stats: MatchStats,
    /// For each ball, the last snapshot in which it had not been returned.
    rally_starts: BTreeMap<SpawnOrder, u32>,
    /// The match is won, or the recording is as large as one may be.
    is_closed: bool,
    /// Since the last snapshot. The next is then due at once, and has no new points.
    was_restored: bool,
    /// The last snapshot was at a return.
    was_a_return: bool,
}

impl Recorder {
    /// The match up to now, if a tick of it has been recorded. Call this between ticks.
    pub fn replay(world: &mut World) -> Option<Replay> {
        let mut copy = world
            .get_resource::<Self>()
            .filter(|recorder| recorder.last_keyframe().is_some())?
            .clone();
        if !copy.is_closed && !world.contains_resource::<Playback>() {
            copy.note(world);
        }
        let summary = Summary {
            started: None,
            score: copy.score,
            longest_rally: copy.stats.longest_rally,
            plan: copy.plan?,
            game: world.get_resource::<RecordedBy>().map(|game| game.0.into()),
            kind: default(),
        };
        Some(Replay { summary, body: copy.body })
    }

    fn last_keyframe(&self) -> Option<u32> {
        self.body.keyframes.ticks().last().copied()
    }

    fn note(&mut self, world: &mut World) {
        let now = world.resource::<TickCount>().0 as u32;
        let (score, stats) = (*world.resource::<Score>(), *world.resource::<MatchStats>());
        if self.last_keyframe() == Some(now) {
            return;
        }
        if self.last_keyframe().is_some() && !self.was_restored {
            for scorer in Side::ALL {
                let points = score[scorer].saturating_sub(self.score[scorer]).min(100);
                self.body.points.extend((0..points).map(|_| Point { tick: now, scorer }));
            }
        }
        self.plan.get_or_insert_with(|| without_keys(MatchPlan::of(world)));
        self.body.keyframes.push(now, &Snapshot::recordable(world));
        self.follow_rallies(world, now, stats.longest_rally);
        self.was_a_return = stats.returns != self.stats.returns;
        (self.score, self.stats, self.was_restored) = (score, stats, false);

        // One more snapshot, and a second's steering, have to fit.
        let is_full = self.body.size() > MAX_BYTES - 1_100_000
            || now - self.body.keyframes.ticks()[0] > MAX_TICKS - MAX_GAP;
        self.is_closed = is_full || *world.resource::<Phase>() != Phase::Playing;
    }

    fn follow_rallies(&mut self, world: &mut World, now: u32, longest: u32) {
        for (&ball, rally) in world.query::<(&SpawnOrder, &Rally)>().iter(world) {
            let start = self.rally_starts.entry(ball).or_insert(now);
            if rally.returns == 0 || *start > now {
                *start = now;
            } else if rally.returns == longest && longest > self.stats.longest_rally {
                self.body.best_rally = Some([*start, now]);
            }
        }
    }
}

fn without_keys(mut plan: MatchPlan) -> MatchPlan {
    for (_, player) in &mut plan.players.0 {
        if let Player::Human(keys) = player {
            keys.clear();
        }
    }
    plan
}

pub(super) fn wants_a_keyframe(
    recorder: Option<Res<Recorder>>,
    playback: Option<Res<Playback>>,
    (now, score, stats): (Res<TickCount>, Res<Score>, Res<MatchStats>),
) -> bool {
    recorder.filter(|recorder| !recorder.is_closed && playback.is_none()).is_some_and(|recorder| {
        let gap =
            recorder.last_keyframe().map_or(MAX_GAP, |last| (now.0 as u32).saturating_sub(last));
        recorder.was_restored
            || gap >= MAX_GAP
            || recorder.score != *score
            || (recorder.stats.returns != stats.returns
                && (gap >= LEAST_GAP || !recorder.was_a_return))
    })
}

pub(super) fn note_keyframe(world: &mut World) {
    world.resource_scope(|world, mut recorder: Mut<Recorder>| recorder.note(world));
}

pub(super) fn note_steering(
    mut recorder: If<ResMut<Recorder>>,
    playback: Option<Res<Playback>>,
    now: Res<TickCount>,
    paddles: Query<(&SpawnOrder, &Steering, &Action), With<Paddle>>,
) {
    if recorder.is_closed || playback.is_some() {
        return;
    }
    for (&paddle, steering, &Action(is_down)) in &paddles {
        recorder.body.steering.entry(paddle).or_default().note(now.0 as u32, steering.amount());
        if is_down || recorder.body.actions.contains_key(&paddle) {
            recorder.body.actions.entry(paddle).or_default().note(now.0 as u32, is_down.into());
        }
    }
}

pub(super) fn start_afresh(_: On<MatchStarted>, mut recorder: If<ResMut<Recorder>>) {
    **recorder = default();
}

/// What a restore undoes is taken off the recording. After one to any other time, it starts again.
pub(super) fn go_back(
    _: On<Restored>,
    mut recorder: If<ResMut<Recorder>>,
    playback: Option<Res<Playback>>,
    now: Res<TickCount>,
) {
    if playback.is_some() {
        return;
    }
    // The recording covers the ticks from its first snapshot until its next is due.
    let (now, ticks) = (now.0 as u32, recorder.body.keyframes.ticks());
    let span = ticks.first().zip(ticks.last());
    if span.is_some_and(|(&first, &last)| first < now && now <= last + MAX_GAP) {
        recorder.body.rewind(now);
        (recorder.is_closed, recorder.was_restored) = (false, true);
    } else {
        **recorder = default();
    }
}
