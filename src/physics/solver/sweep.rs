//! The narrow phase: when two moving boxes will meet.
//!
//! Each answer is worked out from the moment that one of the two last turned. So it does not depend
//! on when the question is asked, or on anything else in the scene.

use bevy::math::DVec2;

use super::solid::{Solid, abs};
use crate::physics::{Axis, Side};

/// One box's line as the other sees it, mirrored so that it moves up and to the right.
struct Approach {
    since: f64,
    speed: DVec2,
    /// The distance to the other's near faces.
    near: DVec2,
    /// And to its far ones.
    far: DVec2,
}

impl Approach {
    #[inline(always)]
    fn of(a: &Solid, b: &Solid) -> Self {
        let since = a.since.max(b.since);
        let velocity = a.velocity.as_dvec2() - b.velocity.as_dvec2();
        let ahead = (b.at(since) - a.at(since)) * velocity.map(|it| 1_f64.copysign(it));
        let reach = a.reach(b);
        Self { since, speed: abs(velocity), near: ahead - reach, far: ahead + reach }
    }

    /// How long until they overlap by a depth on both axes, and until they no longer do. They miss
    /// if the second comes first. On an axis with no speed, that is always or never.
    #[inline]
    fn span(&self, depth: DVec2) -> (f64, f64) {
        let (enters, leaves) = ((self.near + depth) / self.speed, (self.far - depth) / self.speed);
        (enters.x.max(enters.y).max(0.0), leaves.x.min(leaves.y))
    }
}

/// When a box meets another, if that is before a time, and with which of its own sides.
#[inline(always)]
pub(crate) fn meet(a: &Solid, b: &Solid, before: f64) -> Option<(f64, Side)> {
    if a.velocity == b.velocity {
        return None;
    }
    let line = Approach::of(a, b);
    // Most are too far apart, or parting. One branch for all of that is the easiest to predict.
    let is_far = line.near.cmpgt(line.speed * (before - line.since)) | line.far.cmple(DVec2::ZERO);
    // In a pile, most only slide along each other.
    let slides = line.speed.cmpeq(DVec2::ZERO) & line.near.cmpge(DVec2::splat(-a.least_skin(b)));
    if is_far.x | is_far.y | slides.x | slides.y { None } else { first_touch(a, b) }
}

#[inline(never)]
fn first_touch(a: &Solid, b: &Solid) -> Option<(f64, Side)> {
    let (line, skin) = (Approach::of(a, b), a.skin(b));
    let (past_skin, leaves) = line.span(skin);
    if leaves <= past_skin {
        return None;
    }

    let mut wait = line.span(DVec2::ZERO).0;
    let travel = line.speed * wait;
    let (entered, to_leave) = (travel - line.near, line.far - travel);
    let depth = entered.min(to_leave);
    let axis = if depth.cmplt(skin / 2.0).all() {
        // Corner to corner. The delay lets a face that is met at the same moment go first.
        wait += skin.min_element() / 4.0 / line.speed.max_element();
        if line.speed.x <= line.speed.y { Axis::X } else { Axis::Y }
    } else if depth.cmpgt(2.0 * skin).all() {
        // One has been put inside the other, and there has been no room to get it out.
        return None;
    } else if depth.x * skin.y <= depth.y * skin.x {
        Axis::X
    } else {
        Axis::Y
    };

    let on = axis as usize;
    let approaching = line.speed[on] > 0.0 && entered[on] <= to_leave[on];
    approaching.then(|| (line.since + wait, axis.towards(a.speed(axis) - b.speed(axis))))
}

/// When a box meets a wall. One that is already through it, and still going, meets it at once.
#[inline]
pub(crate) fn meet_wall(body: &Solid, wall: &Solid, side: Side) -> Option<f64> {
    let speed = f64::from(body.velocity.dot(side.outward()));
    (speed > 0.0).then(|| body.since + body.gap_to(wall, side, body.since).max(0.0) / speed)
}

/// The first time from `now` on at which a body is a skin deep in a sensor.
pub(super) fn enter(sensor: &Solid, body: &Solid, now: f64) -> Option<f64> {
    let line = Approach::of(sensor, body);
    let (enters, leaves) = line.span(sensor.skin(body));
    Some((line.since + enters).max(now)).filter(|&time| time < line.since + leaves)
}

/// When a body will be clear of a sensor that it is in.
pub(super) fn leave(sensor: &Solid, body: &Solid) -> f64 {
    let line = Approach::of(sensor, body);
    line.since + line.span(DVec2::ZERO).1
}

#[cfg(test)]
mod tests {
    use bevy::math::{Vec2, vec2};

    use super::*;

    /// Both boxes are 10 px, and the other is at rest at the origin.
    fn sweep(position: Vec2, velocity: Vec2) -> Option<(f64, Side)> {
        let still = Solid { half: Vec2::splat(5.0), ..Solid::default() };
        meet(&Solid { origin: position.as_dvec2(), velocity, ..still }, &still, 9.0)
    }

    #[test]
    fn a_gap_closes_in_distance_over_speed() {
        assert_eq!(sweep(vec2(-30.0, 3.0), vec2(40.0, 0.0)), Some((0.5, Side::Right)));
    }

    #[test]
    fn boxes_that_touch_meet_only_if_they_are_approaching() {
        assert_eq!(sweep(vec2(-10.0, 0.0), vec2(-1.0, 0.0)), None);
        assert_eq!(sweep(vec2(2.0, 10.0), vec2(-5.0, -1.0)), Some((0.0, Side::Bottom)));
    }

    #[test]
    fn a_box_slides_along_a_face_within_the_skin() {
        assert_eq!(sweep(vec2(-30.0, 9.999), vec2(40.0, 0.0)), None);
    }

    #[test]
    fn a_box_that_is_inside_another_does_not_meet_it() {
        assert_eq!(sweep(vec2(2.0, 8.0), vec2(0.0, -5.0)), None);
    }
}
