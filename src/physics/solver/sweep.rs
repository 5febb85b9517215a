//! The narrow phase: when two moving boxes will meet.

use bevy::math::DVec2;

use crate::physics::{Axis, SKIN, Side};

/// In how many seconds a box meets another, and with which of its own sides.
///
/// `offset` and `velocity` are the box's, relative to the other. `reach` is the sum of their half
/// sizes, which reduces the question to a point moving towards one box of that half size.
pub(super) fn sweep(offset: DVec2, velocity: DVec2, reach: DVec2) -> Option<(f64, Side)> {
    let skin = f64::from(SKIN);
    let (past_skin, leaves) = time_inside(offset, velocity, reach - skin);
    if leaves <= past_skin.max(0.0) {
        return None;
    }

    let mut time = time_inside(offset, velocity, reach).0.max(0.0);
    let offset = offset + velocity * time;
    let depth = reach - offset.abs();
    let speed = velocity.abs();
    let axis = if depth.max_element() < skin / 2.0 {
        // Corner to corner. The delay lets a face that is met at the same moment go first.
        time += skin / 4.0 / speed.max_element();
        lesser(speed)
    } else {
        lesser(depth)
    };

    let approaching = offset[axis as usize] * velocity[axis as usize] < 0.0;
    approaching.then(|| (time, axis.towards(velocity[axis as usize])))
}

/// When a moving point enters and leaves a box at the origin. It misses if it leaves first.
pub(super) fn time_inside(point: DVec2, velocity: DVec2, half: DVec2) -> (f64, f64) {
    let on_axis = |point: f64, velocity: f64, half: f64| {
        if velocity != 0.0 {
            let half = half.copysign(velocity);
            ((-half - point) / velocity, (half - point) / velocity)
        } else if point.abs() < half {
            (f64::NEG_INFINITY, f64::INFINITY)
        } else {
            (f64::INFINITY, f64::NEG_INFINITY)
        }
    };
    let x = on_axis(point.x, velocity.x, half.x);
    let y = on_axis(point.y, velocity.y, half.y);
    (x.0.max(y.0), x.1.min(y.1))
}

fn lesser(vector: DVec2) -> Axis {
    if vector.x <= vector.y { Axis::X } else { Axis::Y }
}

#[cfg(test)]
mod tests {
    use bevy::math::dvec2;

    use super::*;

    const REACH: DVec2 = DVec2::splat(10.0);

    #[test]
    fn a_gap_closes_in_distance_over_speed() {
        let met = sweep(dvec2(-30.0, 3.0), dvec2(40.0, 0.0), REACH);
        assert_eq!(met, Some((0.5, Side::Right)));
    }

    #[test]
    fn boxes_that_touch_and_part_do_not_meet() {
        assert_eq!(sweep(dvec2(-10.0, 0.0), dvec2(-1.0, 0.0), REACH), None);
    }

    #[test]
    fn a_box_slides_along_a_face_within_the_skin() {
        assert_eq!(sweep(dvec2(-30.0, 9.999), dvec2(40.0, 0.0), REACH), None);
    }

    #[test]
    fn overlapping_boxes_meet_only_when_approaching_on_the_shallower_axis() {
        let offset = dvec2(2.0, 8.0);
        assert_eq!(sweep(offset, dvec2(0.0, -5.0), REACH), Some((0.0, Side::Bottom)));
        assert_eq!(sweep(offset, dvec2(-5.0, 1.0), REACH), None);
    }
}
