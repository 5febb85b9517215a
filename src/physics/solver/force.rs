//! What a tick's forces do to one body on one axis. `chords.rs` says how that is used.

use bevy::prelude::*;

use super::path::{Flight, Path};

/// A tick is the unit of time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Force {
    /// What they would add to its velocity over the whole tick.
    pub kick: f32,
    /// As much of that as nothing has stopped, shared with the bodies that it is pressed against.
    pub push: f32,
    /// Its true speed less its swept one, half way through the tick. That is 0 unless its chord
    /// began later than the tick did.
    pub skew: f32,
    /// What is left of its [`Path::tremor`].
    pub tremor: f32,
    /// What resting has added to that. It is kept back until the next tick, or a body that is struck
    /// and comes to rest at one moment could go on doing so for ever.
    pub new_tremor: f32,
    pub source: Source,
    /// It rests on something that cannot be pushed, directly or through others.
    pub is_held: bool,
    /// It was not in flight as the tick began, and nothing has struck it.
    pub is_undisturbed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// `Gravity` alone, if anything.
    #[default]
    Gravity,
    /// A system has had a part in the kick, which is much like the last tick's.
    Steady,
    /// The kick is unlike the last, as a launch is. All of it comes as the tick starts.
    Sudden,
}

/// How a body ends a tick on one axis.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    /// What to add to its swept speed, for its `Velocity`.
    pub due: f32,
    pub flight: Flight,
    pub tremor: f32,
}

impl Force {
    /// `pull` is gravity's kick, and `own_kick` is what the systems in `PhysicsSystems::Forces` have added.
    #[inline]
    pub fn new(path: &Path, pull: Vec2, own_kick: Vec2, on: usize) -> Self {
        let kick = pull[on] + own_kick[on];
        let source = if own_kick[on] == 0.0 {
            Source::Gravity
        } else if (own_kick[on] - path.kick[on]).abs() <= kick.abs() / 4.0 {
            Source::Steady
        } else {
            Source::Sudden
        };
        let is_undisturbed = path.flight[on] == Flight::Still;
        Self { kick, push: kick, tremor: path.tremor[on], source, is_undisturbed, ..default() }
    }

    /// The acceleration that it has while it is free.
    #[inline]
    pub fn steady(self) -> f32 {
        if self.source == Source::Sudden { 0.0 } else { self.kick }
    }

    /// Its true speed less its swept one, when a share of the tick has gone.
    #[inline]
    pub fn lead(self, gone: f32) -> f32 {
        if self.is_held { 0.0 } else { self.steady() * (gone - 0.5) + self.skew }
    }

    /// If it was held, it starts a chord of its own, from where it is to the tick's end.
    #[inline]
    pub fn freed(self, gone: f32) -> Self {
        let skew = -self.steady() * gone / 2.0;
        if self.is_held { Self { is_held: false, push: self.kick, skew, ..self } } else { self }
    }

    /// How the body ends the tick. A resting one whose tremor has grown to a bounce that can be followed
    /// makes that bounce.
    #[inline]
    pub fn finish(self) -> Finish {
        let (steady, tremor) = (self.steady(), self.tremor + self.new_tremor);
        let (speed, tremor) = if !self.is_held {
            (self.lead(1.0), tremor)
        } else if steady != 0.0 && 2.0 * tremor > steady * steady {
            ((2.0 * tremor).sqrt().copysign(-steady), 0.0)
        } else {
            return Finish { due: 0.0, flight: Flight::Still, tremor };
        };
        let (due, flight) = match self.source {
            Source::Gravity if steady == 0.0 => (speed, Flight::Still),
            Source::Gravity => (speed, Flight::Falling),
            Source::Steady | Source::Sudden => (speed - steady / 2.0, Flight::Pushed),
        };
        Finish { due, flight, tremor }
    }

    /// For two free bodies that become one, of whose mass the other has a share.
    pub fn join(&mut self, other: Self, share: f32) {
        self.kick += (other.kick - self.kick) * share;
        self.push += (other.push - self.push) * share;
        self.skew += (other.skew - self.skew) * share;
        self.tremor += (other.tremor - self.tremor) * share;
        self.new_tremor += (other.new_tremor - self.new_tremor) * share;
        self.is_undisturbed &= other.is_undisturbed;
        self.source = self.source.max(other.source);
    }
}
