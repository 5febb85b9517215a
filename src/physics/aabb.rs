//! Whether two axis-aligned boxes overlap.

use bevy::prelude::*;

/// Whether two boxes share any area. Boxes that only touch do not.
///
/// Two boxes are apart if one is wholly left of, right of, above or below the other. Each of the
/// four comparisons rules out one of those, and when all four are ruled out the boxes overlap.
///
/// This tells whether a place is free. It is not enough for a bounce or a pickup: a fast ball can be
/// in front of a box on one tick and behind it on the next, without ever overlapping.
/// [`find_contacts`](super::find_contacts) therefore works out when boxes first touch, and so does
/// a [`Sensor`](super::Sensor).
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
    (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y)
}
