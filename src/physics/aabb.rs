//! Whether two axis-aligned boxes overlap, and when two that are moving will.

use std::ops::Range;

use bevy::{math::DVec2, prelude::*};

/// Whether two boxes share any area. Boxes that only touch do not.
///
/// Two boxes are apart if one is wholly left of, right of, above or below the other. Each of the
/// four comparisons rules out one of those, and when all four are ruled out the boxes overlap.
///
/// This tells whether a place is free. It is not enough for a bounce or a pickup: a fast ball can be
/// in front of a box on one tick and behind it on the next, without ever overlapping. Those use
/// [`SweptAabb`].
///
/// ```
/// use bevy::prelude::*;
/// use pong::prelude::*;
///
/// let tile = Collider::new(10.0, 10.0);
/// assert!(overlaps(tile.at(Vec2::ZERO), tile.at(vec2(9.0, 9.0))));
/// assert!(!overlaps(tile.at(Vec2::ZERO), tile.at(vec2(10.0, 0.0))));
/// ```
#[inline]
pub fn overlaps(a: Rect, b: Rect) -> bool {
    // `&` has the result of `&&` with no branches, which is quicker in a crowd.
    (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y)
}

/// The same test for a box that is moving towards another. It finds every contact in the game.
///
/// ```
/// use bevy::math::dvec2;
/// use pong::physics::SweptAabb;
///
/// // Two 10 px boxes are 30 px apart, centre to centre, and closing at 40 px a second.
/// let sweep = SweptAabb::new(dvec2(30.0, 3.0), dvec2(10.0, 10.0), dvec2(40.0, 0.0));
/// assert_eq!(sweep.overlap(), 0.5..1.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SweptAabb {
    /// On each axis, how fast the box is going.
    pub speed: DVec2,
    /// On each axis, how far it has to go to touch the other's near side.
    pub to_enter: DVec2,
    /// On each axis, how far it has to go to be clear of the other's far side.
    pub to_leave: DVec2,
}

impl SweptAabb {
    /// `offset` is from the box's centre to the other's, `reach` is the sum of their half sizes, and
    /// `velocity` is the box's as the other sees it.
    #[inline(always)]
    pub fn new(offset: DVec2, reach: DVec2, velocity: DVec2) -> Self {
        // Measured the way that the box is going, so that left and right need no separate cases.
        let ahead = offset * velocity.map(|speed| 1_f64.copysign(speed));
        Self { speed: velocity.map(f64::abs), to_enter: ahead - reach, to_leave: ahead + reach }
    }

    /// The seconds from now during which the boxes overlap. The range is empty if they miss.
    ///
    /// They overlap only while they do so on both axes: from the later entry to the earlier exit.
    /// With no speed on an axis, the division gives infinities, which mean always or never.
    #[inline]
    pub fn overlap(self) -> Range<f64> {
        let (enters, leaves) = (self.to_enter / self.speed, self.to_leave / self.speed);
        enters.x.max(enters.y).max(0.0)..leaves.x.min(leaves.y)
    }

    /// As if the other box were smaller by a depth on each side.
    #[inline]
    pub fn shrunk_by(self, depth: DVec2) -> Self {
        Self { to_enter: self.to_enter + depth, to_leave: self.to_leave - depth, ..self }
    }
}
