//! When a match stands still, and the countdown that follows.

use crate::{net::report::MatchReport, state::TICK};

/// The seconds with no report that make a stall. By then the window has run out.
const STALL: f32 = 0.6;

/// The seconds of countdown before play starts or resumes.
const COUNTDOWN: f32 = 1.35;

#[derive(Default)]
pub(super) struct Hold {
    pub is_away: bool,
    /// Pauses and resumes so far; odd means paused. Each side takes the higher count, so presses at the same
    /// moment agree.
    pauses: u32,
    other_is_holding: bool,
    /// All in seconds.
    silence: f32,
    countdown: f32,
    /// The player who got further before the stop waits for the other to draw level.
    head_start: f32,
}

impl Hold {
    pub fn counting_down(pauses: u32) -> Self {
        Self { countdown: COUNTDOWN, pauses, ..Self::default() }
    }

    pub fn pauses(&self) -> u32 {
        self.pauses
    }

    pub fn is_paused(&self) -> bool {
        self.pauses % 2 == 1
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.pauses = self.pauses.saturating_add((is_paused != self.is_paused()).into());
    }

    /// The other is told this, so that both count down even if only one has stalled.
    pub fn is_holding(&self) -> bool {
        self.is_away || self.silence > STALL
    }

    pub fn is_waiting(&self) -> bool {
        self.other_is_holding || self.silence > STALL
    }

    pub fn countdown(&self) -> Option<f32> {
        let is_counting = self.countdown > 0.0 || self.head_start > 0.0;
        (is_counting && !self.is_held()).then(|| (self.countdown / COUNTDOWN).max(f32::EPSILON))
    }

    pub fn read(&mut self, play: &MatchReport) {
        // Reports that were held up arrive together, and the stop that they tell of may be over.
        if play.is_holding || play.pauses > self.pauses {
            self.countdown = COUNTDOWN;
        }
        self.pauses = self.pauses.max(play.pauses);
        (self.other_is_holding, self.silence) = (play.is_holding, 0.0);
    }

    /// A watcher only notes whether the players have stopped, to say so.
    pub fn follow(&mut self, is_held: bool) {
        *self = Self { other_is_holding: is_held, ..Self::default() };
    }

    /// How many of a frame's seconds are played. `lead` is in ticks.
    pub fn let_pass(&mut self, seconds: f32, lead: f64) -> f32 {
        self.silence += seconds;
        if self.is_held() {
            self.countdown = COUNTDOWN;
        } else if self.countdown > 0.0 {
            (self.countdown, self.head_start) = (self.countdown - seconds, lead as f32 * TICK);
        } else if self.head_start > 0.0 {
            self.head_start -= seconds;
        } else {
            return seconds;
        }
        0.0
    }

    pub fn is_held(&self) -> bool {
        self.is_paused() || self.is_away || self.is_waiting()
    }
}
