//! The two times of a match, in ticks: the present, and the past that is certain.

/// The most ticks by which the present runs ahead. It covers a lost packet at a round trip of 250 ms.
pub(super) const WINDOW: u32 = 60;

/// A clock that is a tick ahead of the other player's runs this much slower, up to ten times that.
const SLOWING: f64 = 0.005;

/// The ticks of the other's steering to keep in hand, at the worst moment, against jitter.
const SPARE: f64 = 1.0;
/// For each tick more than that, the past runs this much faster.
const CATCHING_UP: f64 = 0.02;
/// The ticks over which a late report is forgotten.
const MEMORY: f64 = 90.0;

#[derive(Default)]
pub(super) struct Clock {
    /// When this player's paddle is.
    pub now: f64,
    /// When the other's is. It runs evenly, and never past their steering.
    pub far: f64,
    /// By how much each player is ahead of what they have heard. In step, the two are equal.
    leads: [f64; 2],
    /// The fewest ticks that have been in hand lately.
    spare: f64,
}

impl Clock {
    pub fn at(far: u32, now: u32) -> Self {
        Self { far: far.into(), now: now.into(), ..Self::default() }
    }

    /// A watcher has no present, and is at the certain past. One who has fallen seconds behind skips ahead.
    pub fn follow(&mut self, ticks: f64, known: u32) {
        self.now = known.into();
        if self.now - self.far > 4.0 * f64::from(WINDOW) {
            self.far = (self.far + 100.0 * ticks).min(self.now - f64::from(WINDOW) / 2.0);
        }
        self.run(ticks, known);
        self.now = self.far;
    }

    pub fn run(&mut self, ticks: f64, known: u32) {
        let known = f64::from(known).min(self.now);
        let pace = (1.0 + (self.spare - SPARE) * CATCHING_UP).min(1.5);
        self.far = (self.far + ticks * pace).min(known);
        let in_hand = known - self.far;
        self.spare = in_hand.min(self.spare + (in_hand - self.spare) * (ticks / MEMORY).min(1.0));

        let ahead = ((self.leads[0] - self.leads[1]) / 2.0).clamp(-10.0, 10.0);
        self.now = (self.now + ticks * (1.0 - ahead * SLOWING)).min(self.far + f64::from(WINDOW));
    }

    pub fn note_own_lead(&mut self, ticks: f64) {
        self.note_lead(0, ticks);
    }

    pub fn note_others_lead(&mut self, ticks: f64) {
        self.note_lead(1, ticks);
    }

    fn note_lead(&mut self, whose: usize, ticks: f64) {
        self.leads[whose] += (ticks - self.leads[whose]) / 8.0;
    }
}
