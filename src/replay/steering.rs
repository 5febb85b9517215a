//! One paddle's steering through a match.

use serde::{Deserialize, Serialize};

use crate::game::Steering;

/// Each tick in which it changed, in order, and what to. Before the first it is 0.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(from = "Stored", into = "Stored")]
pub(super) struct Moves(Vec<(u32, f32)>);

impl Moves {
    pub fn at(&self, tick: u32) -> f32 {
        self.0[..self.0.partition_point(|&(from, _)| from <= tick)]
            .last()
            .map_or(0.0, |change| change.1)
    }

    pub fn note(&mut self, tick: u32, amount: f32) {
        if self.0.last().map_or(0.0, |change| change.1) != amount {
            self.0.push((tick, amount));
        }
    }

    pub fn forget_after(&mut self, tick: u32) {
        self.0.retain(|&(from, _)| from <= tick);
    }

    /// No less than it takes in a file, before that is compressed.
    pub fn size(&self) -> usize {
        20 + 9 * self.0.len()
    }
}

/// A stick changes in every frame, and in this form that costs about a byte.
#[derive(Serialize, Deserialize, Default)]
struct Stored {
    /// The ticks from each change to the next.
    gaps: Vec<u32>,
    /// A person's steering is always a byte. A computer's need not be.
    bytes: Vec<i8>,
    others: Vec<f32>,
}

/// In `bytes`, this stands for the next of `others`.
const NOT_A_BYTE: i8 = i8::MIN;

impl From<Moves> for Stored {
    fn from(Moves(changes): Moves) -> Self {
        let (mut stored, mut last) = (Self::default(), 0);
        for (tick, amount) in changes {
            stored.gaps.push(tick.saturating_sub(std::mem::replace(&mut last, tick)));
            let byte = Steering(amount).to_byte();
            if Steering::from_byte(byte).0 == amount {
                stored.bytes.push(byte);
            } else {
                stored.bytes.push(NOT_A_BYTE);
                stored.others.push(amount);
            }
        }
        stored
    }
}

impl From<Stored> for Moves {
    fn from(Stored { gaps, bytes, others }: Stored) -> Self {
        let (mut others, mut tick) = (others.into_iter(), 0_u32);
        let changes = gaps.into_iter().zip(bytes).map(|(gap, byte)| {
            tick = tick.saturating_add(gap);
            match byte {
                NOT_A_BYTE => (tick, others.next().unwrap_or(0.0)),
                _ => (tick, Steering::from_byte(byte).0),
            }
        });
        Self(changes.collect())
    }
}
