//! A box in the form that is quickest to search with.

use bevy::prelude::*;

/// Left, bottom, -right and -top, so that one instruction makes all four comparisons.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edges(Vec4);

impl From<Rect> for Edges {
    #[inline]
    fn from(bounds: Rect) -> Self {
        Self(Vec4::from((bounds.min, bounds.max)) * vec4(1.0, 1.0, -1.0, -1.0))
    }
}

impl Edges {
    /// It overlaps nothing.
    pub const NOTHING: Self = Self(Vec4::INFINITY);

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        other.0.cmplt(-self.0.zwxy()).all()
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    #[inline]
    pub fn min(self) -> Vec2 {
        self.0.xy()
    }

    /// The least box that covers this one, and another with a margin.
    pub fn with(self, other: Self, margin: Vec2) -> Rect {
        let union = self.0.min(other.0 - margin.xyxy());
        Rect { min: union.xy(), max: -union.zw() }
    }
}

/// Beyond this many units all places count as one, so that no sum of them overflows.
pub(super) const FAR: f32 = (1 << 22) as f32;

/// The nearest whole numbers to a point, from an origin that is far from its own.
#[inline]
pub(super) fn whole_units(point: Vec2) -> IVec2 {
    // From 2^23 to 2^24 consecutive `f32`s are 1 apart, so their bits count whole units. That is much
    // quicker than a cast.
    let moved = point.clamp(Vec2::splat(-FAR), Vec2::splat(FAR)) + (3 << 22) as f32;
    ivec2(moved.x.to_bits() as i32, moved.y.to_bits() as i32)
}
