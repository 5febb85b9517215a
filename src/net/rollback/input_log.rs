//! What the two games have told each other: their input from the first tick, and hashes of where it led.

use std::collections::VecDeque;

use super::{clock::WINDOW, input_source::Input, ring_buffer::RingBuffer};
use crate::{
    net::{
        error::NetError,
        report::{Check, Inputs, MatchReport},
    },
    physics::Side,
};

/// An honest game is never sent more, since each stops a window ahead of the other.
const MAX_IN_A_REPORT: u32 = 3 * WINDOW;

/// For a watcher, `own` is the host's.
#[derive(Default)]
pub(super) struct InputLog {
    own: Vec<Input>,
    others: Vec<Input>,
    /// How much of `own` the other has.
    acknowledged: u32,
    /// A running hash for each recent tick, so that a difference shows even if the states agree again.
    hashes: RingBuffer<u32>,
    /// The other's, for ticks that have not been played here yet.
    checks: VecDeque<Check>,
    agreed: u32,
    differs: Option<u32>,
}

impl InputLog {
    /// One that goes on from a check. `inputs` are the host's and the guest's.
    pub fn resumed(side: Side, inputs: &[Inputs; 2], check: Check) -> Result<Self, NetError> {
        let [own, others] =
            [side, side.opposite()].map(|side| unpack(&inputs[side as usize]).collect::<Vec<_>>());
        let (hashes, acknowledged) =
            (RingBuffer::starting_at(check.tick, check.hash), own.len() as u32);
        let log = Self { own, others, acknowledged, hashes, agreed: check.tick, ..Self::default() };
        let is_possible = log.lead().abs() <= WINDOW.into()
            && log.known().checked_sub(check.tick).is_some_and(|rest| rest <= MAX_IN_A_REPORT);
        is_possible.then_some(log).ok_or(NetError::Protocol)
    }

    /// The last tick for which both players' input is known.
    pub fn known(&self) -> u32 {
        self.own.len().min(self.others.len()) as u32
    }

    /// The last tick that this player has given their input for.
    pub fn decided(&self) -> u32 {
        self.own.len() as u32
    }

    /// The last tick that has been played for good.
    pub fn played(&self) -> u32 {
        self.hashes.end()
    }

    /// The last tick that stands even if this game is lost, and has to be given the match again.
    pub fn shared(&self) -> u32 {
        self.played().min(self.acknowledged)
    }

    /// By how many ticks this player's input is ahead of what has arrived of the other's.
    pub fn lead(&self) -> f64 {
        self.own.len() as f64 - self.others.len() as f64
    }

    pub fn is_agreed(&self) -> bool {
        self.agreed == self.played()
    }

    pub fn differs(&self) -> Option<u32> {
        self.differs
    }

    /// Asks for this player's input in a tick, unless it has been given.
    pub fn decide(&mut self, tick: u32, ask: impl FnOnce() -> Input) {
        if tick > self.decided() {
            self.own.push(ask());
        }
    }

    /// This player's and the other's, who is taken to go on as they were last heard to.
    pub fn inputs(&self, tick: u32) -> [Input; 2] {
        [&self.own, &self.others]
            .map(|all| all.get(tick as usize - 1).or(all.last()).copied().unwrap_or_default())
    }

    /// The host's and the guest's, after one tick and up to another, as far as each is known.
    pub fn between(&self, side: Side, from: u32, to: u32) -> [Inputs; 2] {
        let both =
            if side == Side::Left { [&self.own, &self.others] } else { [&self.others, &self.own] };
        both.map(|all| pack(&all[from as usize..all.len().min(to as usize)]))
    }

    /// At a recent tick.
    pub fn check_at(&self, tick: u32) -> Check {
        Check { tick, hash: self.hashes.get(tick).unwrap_or_default() }
    }

    pub fn note_state(&mut self, hash: u64) {
        self.hashes.push(self.hashes.last().rotate_left(5) ^ hash as u32 ^ (hash >> 32) as u32);
        self.compare();
    }

    pub fn report(&self, pauses: u32, is_holding: bool) -> MatchReport {
        let skipped = self.acknowledged.max(self.decided().saturating_sub(MAX_IN_A_REPORT));
        MatchReport {
            heard: self.others.len() as u32,
            skipped,
            inputs: pack(&self.own[skipped as usize..]),
            pauses,
            is_holding,
            check: self.check_at(self.played()),
            differs: self.differs,
        }
    }

    /// Returns the other's own [`lead`](Self::lead).
    pub fn read(&mut self, play: &MatchReport) -> Result<f64, NetError> {
        let repeated =
            self.others.len().checked_sub(play.skipped as usize).ok_or(NetError::Protocol)?;
        let end = play.skipped.saturating_add(play.inputs.steering.len() as u32);
        let is_possible = play.heard <= self.decided()
            && end <= play.heard + WINDOW
            && play.check.tick <= end.min(play.heard);
        if !is_possible {
            return Err(NetError::Protocol);
        }
        self.others.extend(unpack(&play.inputs).skip(repeated));
        self.acknowledged = self.acknowledged.max(play.heard);
        self.differs = self.differs.or(play.differs);
        self.expect(play.check);
        Ok(f64::from(end) - f64::from(play.heard))
    }

    /// For a watcher. It is false if some ticks before these have been missed.
    pub fn follow(&mut self, skipped: u32, inputs: &[Inputs; 2], check: Check) -> bool {
        let Some(repeated) = self.known().checked_sub(skipped) else { return false };
        let both = unpack(&inputs[0]).zip(unpack(&inputs[1])).skip(repeated as usize);
        for (hosts, guests) in both {
            self.own.push(hosts);
            self.others.push(guests);
        }
        if check.tick <= self.known() {
            self.expect(check);
        }
        true
    }

    fn expect(&mut self, check: Check) {
        if check.tick > self.checks.back().map_or(self.agreed, |last| last.tick) {
            self.checks.push_back(check);
            self.compare();
        }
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

fn pack(inputs: &[Input]) -> Inputs {
    let pressed = inputs.iter().rposition(|input| input.is_pressed).map_or(0, |last| last + 1);
    let bits = |eight: &[Input]| {
        eight.iter().rfold(0, |bits, input| bits << 1 | u8::from(input.is_pressed))
    };
    Inputs {
        steering: inputs.iter().map(|input| input.steering).collect(),
        actions: inputs[..pressed].chunks(8).map(bits).collect(),
    }
}

fn unpack(Inputs { steering, actions }: &Inputs) -> impl Iterator<Item = Input> {
    steering.iter().enumerate().map(|(place, &steering)| Input {
        steering,
        is_pressed: actions.get(place / 8).is_some_and(|bits| bits >> (place % 8) & 1 == 1),
    })
}
