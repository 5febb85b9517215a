//! Round numbers that suit a scene of any size.

use crate::{scene::Scene, text::rounded};

/// The least of 1, 2 and 5 times a power of ten that is as large as a number.
pub(super) fn round_up(number: f64) -> f64 {
    let power = 10_f64.powf(number.log10().floor());
    let mut round = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    // A number that only rounding has taken past one of them does not need the next.
    rounded(round.find(|&step| step >= number * 0.9999).unwrap_or(10.0 * power), 1)
}

/// The nearest multiple of a step.
pub(super) fn snap(number: f64, step: f64) -> f64 {
    rounded((number / step).round() * step, 12)
}

/// How far sliders go, how finely things are dragged, and how long arrows are.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub length_step: f64,
    pub top_speed: f64,
    /// An arrow is as long as this many seconds of travel.
    pub arrow_seconds: f64,
}

impl Scale {
    /// Speeds are those of the scene as it was saved, so that a slider's ends stay put as it moves.
    pub fn of(scene: &Scene, saved: &Scene) -> Self {
        let size = scene.arena.max_element();
        let fastest =
            saved.bodies.iter().map(|body| body.velocity.abs().max_element()).fold(0.0, f64::max);
        let top_speed = round_up(if fastest > 1e-9 { 2.0 * fastest } else { size / 1.6 });
        let longest_arrow = size / if scene.bodies.len() <= 8 { 3.2 } else { 10.0 };
        Self {
            length_step: round_up(size / 160.0),
            top_speed,
            arrow_seconds: longest_arrow / top_speed,
        }
    }

    pub fn speed_step(self) -> f64 {
        self.top_speed / 50.0
    }
}
