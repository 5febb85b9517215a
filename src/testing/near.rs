//! Comparing numbers that rounding has touched.

use std::fmt::Display;

use bevy::prelude::*;

/// Asserts that two numbers, or two vectors on each axis, differ by no more than a tolerance.
///
/// ```
/// use bevy::prelude::*;
/// use pong::testing::*;
///
/// assert_near(0.1 + 0.2, 0.3, 1e-6);
/// assert_near(vec2(1.0, 2.004), vec2(1.0, 2.0), 0.01);
/// ```
#[track_caller]
pub fn assert_near<T: Near>(actual: T, expected: T, tolerance: f32) {
    assert!(
        actual.is_near(expected, tolerance),
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// What [`assert_near`] can compare.
pub trait Near: Copy + Display {
    /// NaN is near nothing.
    fn is_near(self, other: Self, tolerance: f32) -> bool;
}

impl Near for f32 {
    fn is_near(self, other: Self, tolerance: f32) -> bool {
        (self - other).abs() <= tolerance
    }
}

impl Near for Vec2 {
    fn is_near(self, other: Self, tolerance: f32) -> bool {
        self.abs_diff_eq(other, tolerance)
    }
}
