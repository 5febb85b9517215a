//! The arithmetic of one impact, along one axis.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The speed, in pixels a second, past which impacts stop adding energy.
///
/// It restrains restitutions above 1 and moving blocks, which would otherwise multiply a speed without
/// end. Neither takes a body past it on an axis, and restitutions stop adding once the bodies together
/// have the energy of them all at this speed. It never slows an impact that keeps or loses energy.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct SpeedLimit(pub f32);

impl Default for SpeedLimit {
    fn default() -> Self {
        Self(10_000.0)
    }
}

/// A body as an impact sees it.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// Zero for something that cannot be pushed.
    pub inverse_mass: f64,
    /// Along the axis, which points from the first body to the second.
    pub speed: f64,
}

/// The two speeds after an impact, or `None` if there is none to resolve.
///
/// The centre of mass keeps its speed, and the bodies leave it at `restitution` times the speeds
/// at which they came towards it.
pub(super) fn rebound(
    a: Motion,
    b: Motion,
    restitution: f64,
    limit: SpeedLimit,
) -> Option<[f32; 2]> {
    let closing = a.speed - b.speed;
    let total = a.inverse_mass + b.inverse_mass;
    if closing <= 0.0 || total == 0.0 {
        return None;
    }
    let (share_a, share_b) = (a.inverse_mass / total, b.inverse_mass / total);
    let centre = a.speed * share_b + b.speed * share_a;
    let limit = f64::from(limit.0);

    let mut e = restitution.max(0.0);
    if e > 1.0 {
        // Lowering e, where clamping the speeds would not, keeps the momentum.
        let room = ((limit + centre) / share_a).min((limit - centre) / share_b);
        e = e.min(room / closing).max(1.0);
    }
    let mut after = [centre - e * closing * share_a, centre + e * closing * share_b];

    if share_a == 0.0 || share_b == 0.0 {
        // A block that cannot be pushed adds energy just by moving.
        let fastest = limit.max(a.speed.abs()).max(b.speed.abs());
        after = after.map(|speed| speed.clamp(-fastest, fastest));
    }
    Some(after.map(|speed| speed as f32))
}

/// The speed towards a wall after meeting it: -e times what it was, whatever the mass.
pub(super) fn off_a_wall(body: Motion, restitution: f64, limit: SpeedLimit) -> f32 {
    // A block that cannot be pushed just turns round.
    let restitution = if body.inverse_mass == 0.0 { 1.0 } else { restitution };
    let wall = Motion { inverse_mass: 0.0, speed: 0.0 };
    let after = rebound(Motion { inverse_mass: 1.0, ..body }, wall, restitution, limit);
    after.map_or(body.speed as f32, |[speed, _]| speed)
}
