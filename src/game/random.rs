//! Chance that repeats exactly from a seed.

use bevy::prelude::*;
use rand_pcg::{
    Pcg32,
    rand_core::{Rng, SeedableRng},
};
use serde::{Deserialize, Serialize};

/// The seed of the next match. The same seed and the same steering give the same match.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub struct Seed(pub u64);

impl Seed {
    /// A different seed on every call.
    pub fn unpredictable() -> Self {
        use std::hash::{BuildHasher, RandomState};

        // In a browser, `RandomState` starts the same way every time.
        #[cfg(target_family = "wasm")]
        let chance = getrandom::u64().unwrap_or_default();
        #[cfg(not(target_family = "wasm"))]
        let chance = ();
        Self(RandomState::new().hash_one(chance))
    }
}

/// A seeded generator. As a resource it is the match's own, and restarts with each match.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
#[reflect(opaque, Resource, Debug)]
pub struct Random(Pcg32);

impl Random {
    /// One of a seed's independent streams. The match uses stream 0.
    pub fn new(seed: Seed, stream: u64) -> Self {
        // Mixing the seed first keeps consecutive seeds from giving related matches.
        Self(Pcg32::new(Pcg32::seed_from_u64(seed.0).next_u64(), stream))
    }

    /// A number from `low` up to `high`, all equally likely.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let fraction = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        low + (high - low) * fraction
    }

    /// One of the choices, if there are any.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        let index = (u64::from(self.0.next_u32()) * choices.len() as u64) >> 32;
        choices.get(index as usize).copied()
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new(Seed::default(), 0)
    }
}
