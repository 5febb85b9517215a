//! The one force that comes with the physics.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Ghost, Mass, Path, PhysicsSystems, Sensor, Velocity};
use crate::state::{SaveApp, TICK};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gravity>()
        .register_type::<Gravity>()
        .save_resource::<Gravity>("gravity")
        .add_systems(FixedUpdate, apply_gravity.in_set(PhysicsSystems::Gravity));
}

/// Pixels a second, each second, for every body that has a [`Mass`]. It is zero by default. It leaves
/// a [`Ghost`] alone, unless that is a [`Sensor`].
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = physics_app();
/// app.insert_resource(Gravity(vec2(0.0, -1000.0)));
/// app.spawn(Wall(Side::Bottom));
/// let crate_ = app.spawn((Collider::new(20.0, 20.0), Mass(1.0), Restitution(0.5)));
/// app.run_ticks(ticks(3.0));
/// assert_eq!((app.position(crate_).y, app.velocity(crate_).y), (-290.0, 0.0));
/// ```
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Resource)]
pub struct Gravity(pub Vec2);

impl Gravity {
    /// What it adds to a body's velocity over a whole tick. It leaves a ghost alone, but not a sensor.
    #[inline(always)]
    pub(super) fn kick(self, mass: Option<&Mass>, is_ghost: bool, is_sensor: bool) -> Vec2 {
        let is_pulled =
            self.0 != Vec2::ZERO && (!is_ghost || is_sensor) && Mass::pushable(mass).is_some();
        if is_pulled { self.0 * TICK } else { Vec2::ZERO }
    }
}

/// Gives the first half of a tick's pull. `movement` gives the second, so that a body is swept at
/// its velocity in the middle of the tick, and ends the tick where and as fast as the textbook says.
///
/// It also notes each velocity, so that the solver can tell what the other forces add to it.
fn apply_gravity(
    gravity: Res<Gravity>,
    mut bodies: Query<(&mut Velocity, &mut Path, &Mass, Has<Ghost>, Has<Sensor>)>,
) {
    bodies.iter_mut().for_each(|(mut velocity, mut path, mass, is_ghost, is_sensor)| {
        let kick = gravity.kick(Some(mass), is_ghost, is_sensor);
        if kick != Vec2::ZERO {
            velocity.0 = path.kicked(velocity.0, kick);
        }
        path.await_forces(velocity.0);
    });
}
