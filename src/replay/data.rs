//! A recorded match as plain data.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{keyframes::Keyframes, steering::Moves};
use crate::{controls::MatchPlan, game::Score, physics::Side, state::SpawnOrder};

/// A match's description, every paddle's steering and button in every tick, and a snapshot at least once a second.
///
/// A tick is named by the `TickCount` after it, so a whole match runs from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(super) summary: Summary,
    pub(super) body: Tracks,
}

/// What a list of replays shows. It can be read without the rest.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Summary {
    /// When the match began, in seconds from 1970, if a person played it.
    pub started: Option<i64>,
    /// The score as it ends.
    pub score: Score,
    /// The most returns of one ball, which is the score of a survival rally.
    pub longest_rally: u32,
    /// The match, less people's keys.
    pub plan: MatchPlan,
    /// The name of the `Game` that recorded it, if one did.
    pub game: Option<String>,
    /// How it came to be played.
    #[serde(default)]
    pub kind: MatchKind,
}

impl Summary {
    /// Whether the match could have been won, and the replay stops before it was.
    pub fn is_unfinished(&self) -> bool {
        self.plan.rules.points.is_some() && self.score.winner(&self.plan.rules).is_none()
    }
}

/// How a recorded match came to be played.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MatchKind {
    /// At one machine.
    #[default]
    Local,
    /// Taken over from a replay.
    Practice,
    /// Between two machines. This side's player recorded it.
    Online(Side),
    /// Between two other machines.
    Watched,
}

/// The name of the game that an app is.
#[derive(Resource)]
pub(crate) struct RecordedBy(pub &'static str);

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub(super) struct Tracks {
    pub points: Vec<Point>,
    /// The last snapshot before the first return of the longest rally, and the first after its last.
    pub best_rally: Option<[u32; 2]>,
    /// By paddle.
    #[serde(deserialize_with = "super::short_map::deserialize")]
    pub steering: BTreeMap<SpawnOrder, Moves>,
    pub keyframes: Keyframes,
    /// By paddle, for those whose button has been pressed: 1 while it is down.
    #[serde(deserialize_with = "super::short_map::deserialize")]
    pub actions: BTreeMap<SpawnOrder, Moves>,
}

/// A point of a recorded match.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// The tick in which it was scored.
    pub tick: u32,
    /// Who got it.
    pub scorer: Side,
}

impl Replay {
    /// The match and its result.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The moments that it can show.
    pub fn ticks(&self) -> RangeInclusive<u32> {
        let ticks = self.body.keyframes.ticks();
        ticks.first().copied().unwrap_or(0)..=ticks.last().copied().unwrap_or(0)
    }

    /// Its points, in order.
    pub fn points(&self) -> &[Point] {
        &self.body.points
    }

    /// From just before the first return of its longest rally to the point that followed.
    pub fn best_rally(&self) -> Option<RangeInclusive<u32>> {
        let [from, last_return] = self.body.best_rally?;
        let point = self.points().iter().find(|point| point.tick >= last_return);
        Some(from..=point.map_or(*self.ticks().end(), |point| point.tick))
    }

    /// Sets the time that [`Summary::started`] gives.
    pub fn started_at(mut self, seconds_from_1970: i64) -> Self {
        self.summary.started = Some(seconds_from_1970);
        self
    }

    /// Sets [`Summary::kind`].
    pub fn of_kind(mut self, kind: MatchKind) -> Self {
        self.summary.kind = kind;
        self
    }
}

impl Tracks {
    pub fn steering_of(&self, paddle: SpawnOrder, tick: u32) -> f32 {
        self.steering.get(&paddle).map_or(0.0, |moves| moves.at(tick))
    }

    pub fn is_pressed(&self, paddle: SpawnOrder, tick: u32) -> bool {
        self.actions.get(&paddle).is_some_and(|moves| moves.at(tick) != 0.0)
    }

    /// No less than it takes in a file, before that is compressed.
    pub fn size(&self) -> usize {
        let changes: usize =
            self.steering.values().chain(self.actions.values()).map(Moves::size).sum();
        self.keyframes.size() + changes + 5 * self.points.len()
    }

    /// Forgets the ticks after one, and the snapshot at it.
    pub fn rewind(&mut self, tick: u32) {
        self.points.retain(|point| point.tick <= tick);
        self.best_rally.take_if(|[_, last]| *last > tick);
        self.steering
            .values_mut()
            .chain(self.actions.values_mut())
            .for_each(|moves| moves.forget_after(tick));
        self.keyframes.forget_from(tick);
    }
}
