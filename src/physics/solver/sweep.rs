//! The narrow phase: `SweptAabb`, with an allowance for rounding, and the side on which two boxes meet.
//!
//! Each answer is worked out from the moment that one of the two last turned. So it does not depend
//! on when the question is asked, or on anything else in the scene.

use bevy::math::DVec2;

use super::solid::Solid;
use crate::physics::{Axis, Side, SweptAabb};

/// The test for two boxes, and the time in the tick that it counts from.
#[inline(always)]
fn swept(a: &Solid, b: &Solid) -> (SweptAabb, f64) {
    let since = a.since.max(b.since);
    let velocity = a.velocity.as_dvec2() - b.velocity.as_dvec2();
    (SweptAabb::new(b.at(since) - a.at(since), a.reach(b), velocity), since)
}

/// When a box meets another, if that is before a time, and with which of its own sides.
#[inline(always)]
pub(crate) fn meet(a: &Solid, b: &Solid, before: f64) -> Option<(f64, Side)> {
    if a.velocity == b.velocity {
        return None;
    }
    let (line, since) = swept(a, b);
    // Most are too far apart, or parting. One branch for all of that is the easiest to predict.
    let is_far =
        line.to_enter.cmpgt(line.speed * (before - since)) | line.to_leave.cmple(DVec2::ZERO);
    // In a pile, most only slide along each other.
    let slides =
        line.speed.cmpeq(DVec2::ZERO) & line.to_enter.cmpge(DVec2::splat(-a.least_skin(b)));
    if is_far.x | is_far.y | slides.x | slides.y { None } else { first_touch(a, b) }
}

#[inline(never)]
fn first_touch(a: &Solid, b: &Solid) -> Option<(f64, Side)> {
    let ((line, since), skin) = (swept(a, b), a.skin(b));
    let past_the_skin = line.shrunk_by(skin).overlap();
    if past_the_skin.end <= past_the_skin.start {
        return None;
    }

    let mut wait = line.overlap().start;
    let travel = line.speed * wait;
    let (entered, to_leave) = (travel - line.to_enter, line.to_leave - travel);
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
    approaching.then(|| (since + wait, axis.towards(a.speed(axis) - b.speed(axis))))
}

/// When a box meets a wall. One that is already through it, and still going, meets it at once.
#[inline]
pub(crate) fn meet_wall(body: &Solid, wall: &Solid, side: Side) -> Option<f64> {
    let speed = f64::from(body.velocity.dot(side.outward()));
    (speed > 0.0).then(|| body.since + body.gap_to(wall, side, body.since).max(0.0) / speed)
}

/// The first time from `now` on at which a body is a skin deep in a sensor.
pub(super) fn enter(sensor: &Solid, body: &Solid, now: f64) -> Option<f64> {
    let (line, since) = swept(sensor, body);
    let inside = line.shrunk_by(sensor.skin(body)).overlap();
    Some((since + inside.start).max(now)).filter(|&time| time < since + inside.end)
}

/// When a body will be clear of a sensor that it is in.
pub(super) fn leave(sensor: &Solid, body: &Solid) -> f64 {
    let (line, since) = swept(sensor, body);
    since + line.overlap().end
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
