//! What the two games have told each other: their steering, and hashes of where it led.

use std::collections::VecDeque;

use super::{clock::WINDOW, input_source::Input, ring_buffer::RingBuffer};
use crate::net::{
    error::NetError,
    report::{Check, MatchReport},
};

/// An honest game is never sent more, since each stops a window ahead of the other.
const MAX_IN_A_REPORT: u32 = 3 * WINDOW;

#[derive(Default)]
pub(super) struct InputLog {
    own: RingBuffer<Input>,
    others: RingBuffer<Input>,
    /// How much of `own` the other has.
    acknowledged: u32,
    /// A running hash for each tick, so that a difference shows even if the states agree again.
    hashes: RingBuffer<u32>,
    /// The other's, for ticks that have not been played here yet.
    checks: VecDeque<Check>,
    agreed: u32,
    differs: Option<u32>,
}

impl InputLog {
    /// The last tick for which both players' steering is known.
    pub fn known(&self) -> u32 {
        self.own.end().min(self.others.end())
    }

    /// The last tick that has been played for good.
    pub fn played(&self) -> u32 {
        self.hashes.end()
    }

    /// By how many ticks this player's steering is ahead of what has arrived of the other's.
    pub fn lead(&self) -> f64 {
        f64::from(self.own.end()) - f64::from(self.others.end())
    }

    pub fn is_agreed(&self) -> bool {
        self.agreed == self.played()
    }

    pub fn differs(&self) -> Option<u32> {
        self.differs
    }

    /// Asks for this player's steering in a tick, unless it has been given.
    pub fn decide(&mut self, tick: u32, ask: impl FnOnce() -> Input) {
        if tick > self.own.end() {
            self.own.push(ask());
        }
    }

    /// This player's and the other's, who is taken to go on as they were last heard to.
    pub fn inputs(&self, tick: u32) -> [Input; 2] {
        [&self.own, &self.others]
            .map(|ring_buffer| ring_buffer.get(tick).unwrap_or(ring_buffer.last()))
    }

    pub fn note_state(&mut self, hash: u64) {
        self.hashes.push(self.hashes.last().rotate_left(5) ^ hash as u32 ^ (hash >> 32) as u32);
        self.compare();
    }

    pub fn report(&self, pauses: u32, is_holding: bool) -> MatchReport {
        let skipped = self.acknowledged.max(self.own.end().saturating_sub(MAX_IN_A_REPORT));
        let inputs: Vec<Input> =
            (skipped + 1..=self.own.end()).filter_map(|tick| self.own.get(tick)).collect();
        let pressed = inputs.iter().rposition(|input| input.is_pressed).map_or(0, |last| last + 1);
        let bits = |eight: &[Input]| {
            eight.iter().rfold(0, |bits, input| bits << 1 | u8::from(input.is_pressed))
        };
        MatchReport {
            heard: self.others.end(),
            skipped,
            steering: inputs.iter().map(|input| input.steering).collect(),
            actions: inputs[..pressed].chunks(8).map(bits).collect(),
            pauses,
            is_holding,
            check: Check { tick: self.played(), hash: self.hashes.last() },
            differs: self.differs,
        }
    }

    /// Returns the other's own [`lead`](Self::lead).
    pub fn read(&mut self, play: &MatchReport) -> Result<f64, NetError> {
        let repeated = self.others.end().checked_sub(play.skipped).ok_or(NetError::Protocol)?;
        let end = play.skipped.saturating_add(play.steering.len() as u32);
        let is_possible = play.heard <= self.own.end()
            && end <= play.heard + WINDOW
            && play.check.tick <= end.min(play.heard);
        if !is_possible {
            return Err(NetError::Protocol);
        }
        for (place, &steering) in play.steering.iter().enumerate().skip(repeated as usize) {
            let is_pressed =
                play.actions.get(place / 8).is_some_and(|bits| bits >> (place % 8) & 1 == 1);
            self.others.push(Input { steering, is_pressed });
        }
        self.acknowledged = self.acknowledged.max(play.heard);
        self.differs = self.differs.or(play.differs);
        if play.check.tick > self.checks.back().map_or(self.agreed, |last| last.tick) {
            self.checks.push_back(play.check);
            self.compare();
        }
        Ok(f64::from(end) - f64::from(play.heard))
    }

    fn compare(&mut self) {
        let played = self.played();
        while let Some(Check { tick, hash }) =
            self.checks.pop_front_if(|check| check.tick <= played)
        {
            match self.hashes.get(tick) == Some(hash) {
                true => self.agreed = tick,
                false => _ = self.differs.get_or_insert(tick),
            }
        }
    }
}
