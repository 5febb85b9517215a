//! What a scene may hold.

use std::ops::RangeInclusive;

use bevy::{math::DVec2, prelude::*};

use super::{Scene, SceneBody};
use crate::{
    physics::{Collider, Grid},
    text::figure,
};

pub(super) const MAX_BODIES: usize = 200_000;
const ARENA: RangeInclusive<f64> = 0.001..=20_000.0;
/// An `f32` position could not place anything smaller than this share of the arena.
const SMALLEST: f64 = 1.0 / 200_000.0;
const SPEED: RangeInclusive<f64> = -100_000.0..=100_000.0;
const SPEED_LIMIT: RangeInclusive<f64> = 0.001..=100_000.0;
const GRAVITY: RangeInclusive<f64> = -100_000.0..=100_000.0;
const RESTITUTION: RangeInclusive<f64> = 0.0..=100.0;
const MASS: RangeInclusive<f64> = 1e-30..=1e30;
/// Past this, an `f32` velocity is too coarse to record what the light body does to the heavy one.
const MASS_RATIO: f64 = 1e8;
/// Each of these pairs has to be looked at in every tick until there is room to part it.
const MAX_OVERLAPS: usize = 100_000;
/// Forgives the rounding of decimals that are exactly on a limit.
const ROUNDING: f64 = 1.0 + 1e-12;

/// A value that the lab cannot run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{key}` {cause}")]
pub struct Problem {
    /// The index of the body that has it, if a body does.
    pub body: Option<usize>,
    /// Which value.
    pub key: &'static str,
    /// What is wrong, as the rest of a sentence that starts with the key.
    pub cause: String,
}

impl Scene {
    /// Finds the first value that is impossible or past a limit.
    pub fn check(&self) -> Result<(), Problem> {
        within("arena", &self.arena.to_array(), ARENA)?;
        within("speed_limit", &[self.speed_limit], SPEED_LIMIT)?;
        within("gravity", &self.gravity.to_array(), GRAVITY)?;
        within("restitution", self.restitution.as_slice(), RESTITUTION)?;

        let (mut lightest, mut heaviest) = (f64::INFINITY, 0.0_f64);
        let mut overlaps = Overlaps::new(&self.bodies);
        for (index, body) in self.bodies.iter().enumerate() {
            let of_this_body = |problem| Problem { body: Some(index), ..problem };
            body.check(self.arena).map_err(of_this_body)?;
            if body.mass.is_finite() {
                (lightest, heaviest) = (lightest.min(body.mass), heaviest.max(body.mass));
            }
            if heaviest > lightest * MASS_RATIO * ROUNDING {
                let cause = format!(
                    "makes the masses run from {} to {}, and the limit is a ratio \
                     of {MASS_RATIO}; use inf for a body that cannot be pushed",
                    figure(lightest, 6),
                    figure(heaviest, 6)
                );
                return refuse("mass", cause).map_err(of_this_body);
            }
            if overlaps.add(index, body) > MAX_OVERLAPS {
                let cause = format!(
                    "takes the scene past the limit of {MAX_OVERLAPS} pairs of bodies that start \
                     on top of each other; spread them out"
                );
                return refuse("position", cause).map_err(of_this_body);
            }
        }
        Ok(())
    }

    /// The pairs of bodies that start on top of each other, in a scene that has passed its
    /// [`check`](Self::check).
    pub fn overlaps(&self) -> Vec<[usize; 2]> {
        let mut overlaps = Overlaps::new(&self.bodies);
        self.bodies.iter().enumerate().for_each(|(index, body)| _ = overlaps.add(index, body));
        overlaps.pairs
    }
}

impl SceneBody {
    /// Its box, less what the physics would take for a touch.
    pub(crate) fn core(&self) -> Rect {
        Collider { size: self.size.as_vec2() * (1.0 - 1.0 / 1024.0) }.at(self.position.as_vec2())
    }

    /// Whether the whole box would be inside an arena, at a position.
    pub(crate) fn fits_at(&self, position: DVec2, arena: DVec2) -> bool {
        (position.abs() * 2.0 + self.size).cmple(arena * ROUNDING).all()
    }

    fn check(&self, arena: DVec2) -> Result<(), Problem> {
        let smallest = arena.max_element() * SMALLEST / ROUNDING;
        within("size", &self.size.to_array(), smallest..=*ARENA.end())?;
        within("velocity", &self.velocity.to_array(), SPEED)?;
        within("restitution", &[self.restitution], RESTITUTION)?;
        if self.mass != f64::INFINITY && !MASS.contains(&self.mass) {
            let (least, most, mass) = (MASS.start(), MASS.end(), self.mass);
            let cause = format!(
                "must be a positive number ({least:e} to {most:e}) or inf, but is {mass:?}"
            );
            return refuse("mass", cause);
        }
        if self.size.cmpgt(arena).any() {
            return refuse("size", format!("{} is larger than the arena, {arena}", self.size));
        }
        if !self.fits_at(self.position, arena) {
            let DVec2 { x, y } = (arena - self.size) / 2.0;
            let cause = format!(
                "{} puts the body outside the arena; x must be within ±{} and y within ±{}",
                pair(self.position),
                figure(x, 9),
                figure(y, 9)
            );
            return refuse("position", cause);
        }
        Ok(())
    }
}

fn within(key: &'static str, values: &[f64], range: RangeInclusive<f64>) -> Result<(), Problem> {
    match values.iter().find(|value| !range.contains(value)) {
        Some(value) => refuse(
            key,
            format!(
                "must be from {} to {}, but has {value:?}",
                figure(*range.start(), 6),
                figure(*range.end(), 6)
            ),
        ),
        None => Ok(()),
    }
}

fn pair(vector: DVec2) -> String {
    format!("[{}, {}]", figure(vector.x, 9), figure(vector.y, 9))
}

fn refuse(key: &'static str, cause: String) -> Result<(), Problem> {
    Err(Problem { body: None, key, cause })
}

/// Finds the pairs of bodies that overlap.
struct Overlaps {
    boxes: Grid,
    pairs: Vec<[usize; 2]>,
}

impl Overlaps {
    fn new(bodies: &[SceneBody]) -> Self {
        let mut boxes = Grid::default();
        let logarithms: DVec2 = bodies.iter().map(|body| body.size.log2()).sum();
        boxes.reset(bodies.len(), (logarithms / bodies.len() as f64).exp2().as_vec2());
        Self { boxes, pairs: Vec::new() }
    }

    /// Gives the number of pairs so far.
    fn add(&mut self, index: usize, body: &SceneBody) -> usize {
        self.boxes.search(body.core(), |other, _| self.pairs.push([other, index]));
        self.boxes.insert(index, body.core());
        self.pairs.len()
    }
}
