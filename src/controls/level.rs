//! What sets one computer player apart from another.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::text::Named;

/// How well the computer plays.
#[derive(
    Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord,
)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Slow, and often wrong.
    Easy,
    /// Returns most balls until they get fast.
    #[default]
    Normal,
    /// Aims away from its opponent.
    Hard,
    /// Quick, accurate and aims for the corners.
    Expert,
}

impl Named for Level {
    const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard, Self::Expert];

    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Easy => ["easy", "Slow, and often wrong"],
            Self::Normal => ["normal", "Returns most balls until they get fast"],
            Self::Hard => ["hard", "Aims away from its opponent"],
            Self::Expert => ["expert", "Quick, accurate and aims for the corners"],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// Seconds before it acts on what it sees.
    pub reaction: f32,
    /// The standard deviation of its error on a fresh serve at 30°, in paddle lengths.
    pub error: f32,
    /// How far off centre it means to strike, in paddle lengths.
    pub aim: f32,
    /// The most steering that it uses.
    pub effort: f32,
}

impl Level {
    pub(super) fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill { reaction: 0.45, error: 0.50, aim: 0.0, effort: 0.65 },
            Self::Normal => Skill { reaction: 0.30, error: 0.24, aim: 0.0, effort: 0.85 },
            Self::Hard => Skill { reaction: 0.20, error: 0.13, aim: 0.15, effort: 1.0 },
            Self::Expert => Skill { reaction: 0.12, error: 0.07, aim: 0.25, effort: 1.0 },
        }
    }
}

impl Skill {
    /// The standard deviation of its error on one ball, in paddle lengths.
    ///
    /// `steepness` is the sine of the ball's angle, so an aimed return is harder than a flat one.
    /// It tires as a rally goes on, which is what ends a rally when the ball never speeds up.
    pub fn error_on(self, speed: f32, steepness: f32, bounces: f32, returns: u32) -> f32 {
        const SERVE_SPEED: f32 = 360.0;
        let pace = 0.5 + 0.5 * speed / SERVE_SPEED;
        // Slow rallies take longer, and so tire it in fewer returns.
        let tiredness = returns as f32 * returns as f32 * 5.5 / speed.max(1.0);
        self.error * pace * (0.4 + 1.2 * steepness + 0.2 * bounces) * (1.0 + tiredness)
    }
}
