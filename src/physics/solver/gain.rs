//! How much energy restitutions above 1 may still add.
//!
//! A limit on each impact is not enough. Elastic impacts keep making some bodies slow again, and
//! those would go on gaining for ever.

use super::{bodies::Bodies, solid::Slot};
use crate::physics::{Axis, SpeedLimit};

/// The energy of every body at the speed limit, less the energy that they have. It is worked out when
/// a tick first needs it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Headroom(Option<f64>);

impl Headroom {
    /// The greatest restitution that an impact can be given.
    #[inline]
    pub fn allow(
        &mut self,
        bodies: &Bodies,
        pair: [Slot; 2],
        closing: f64,
        limit: SpeedLimit,
    ) -> f64 {
        if bodies.restitution(pair) <= 1.0 {
            return 1.0;
        }
        let room = *self.0.get_or_insert_with(|| measure(bodies, limit));
        (1.0 + room.max(0.0) / energy(bodies, pair, closing)).sqrt()
    }

    /// Takes off what an impact added.
    #[inline]
    pub fn take(&mut self, bodies: &Bodies, pair: [Slot; 2], axis: Axis, closing: f64) {
        if let Some(room) = &mut self.0 {
            let parting = bodies.closing(pair, axis);
            let added = energy(bodies, pair, parting) - energy(bodies, pair, closing);
            *room -= if added.is_finite() { added } else { 0.0 };
        }
    }
}

/// The energy of a pair's motion towards or away from each other.
fn energy(bodies: &Bodies, [a, b]: [Slot; 2], speed: f64) -> f64 {
    speed * speed / 2.0 / (bodies.inverse_mass(a) + bodies.inverse_mass(b))
}

fn measure(bodies: &Bodies, limit: SpeedLimit) -> f64 {
    /// Between several bodies, rounding makes the energy wander, by far less than this share.
    const WANDER: f64 = 1e-4;
    let pushable = || bodies.solids.iter().filter(|body| body.is_pushable());
    let most = f64::from(limit.0).powi(2) * if pushable().count() > 1 { 1.0 - WANDER } else { 1.0 };
    pushable()
        .map(|solid| {
            f64::from(solid.mass) * (most - solid.velocity.as_dvec2().length_squared()) / 2.0
        })
        .sum()
}
