//! A pull towards a point.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

use super::field::{MAX_PUSH, Pushable, push};

/// Adds the key `well`.
pub fn plugin(app: &mut App) {
    let expects = "a number from -10000 to 10000";
    let key = PropKey { name: "well", expects, matter: Matter::Field, ..default() };
    app.register_type::<Well>()
        .save_component::<Well>("stage_well")
        .limit_saved(0..=Stage::MAX_PROPS, |well: &Well| well.0.is_finite())
        .add_prop_with(key, |pull: f32, _| (pull.abs() <= MAX_PUSH).then_some(Well(pull)))
        .add_force(pull);
    #[cfg(feature = "desktop")]
    app.add_presentation(draw::plugin);
}

/// Pulls what has a `Mass` towards the entity's centre, from anywhere in the ellipse that fills its
/// `Collider`. This is the pull half way out, in pixels a second, each second. A negative one repels.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Ghost)]
pub struct Well(pub f32);

fn pull(
    wells: Populated<(&SpawnOrder, &Well, &Position, &Collider)>,
    mut bodies: Pushable,
    limit: Res<SpeedLimit>,
) {
    for (_, well, centre, extent) in wells.iter().sort::<&SpawnOrder>() {
        for (position, mut velocity) in &mut bodies {
            let inwards = (centre.0 - position.0) / extent.half();
            if inwards.length_squared() < 1.0 {
                // Nothing at the centre or at the rim, so that there is never a jolt.
                push(&mut velocity, inwards * 4.0 * (1.0 - inwards.length()) * well.0, *limit);
            }
        }
    }
}

/// Rings of dashes that swirl.
#[cfg(feature = "desktop")]
mod draw {
    use std::f32::consts::TAU;

    use pong::desktop::draw::*;

    use super::{super::field::draw::*, *};

    const RINGS: u8 = 7;

    pub(super) fn plugin(app: &mut App) {
        add_stirring::<Well>(app, Vec2::length);
        app.add_systems(Update, (draw_wells, swirl.run_if(wants_effects)));
    }

    #[derive(Component)]
    #[require(Transform, Visibility)]
    struct Ring {
        well: Entity,
        radians_a_second: f32,
    }

    fn draw_wells(
        mut commands: Commands,
        glow: Res<Glow>,
        wells: Query<(Entity, &Well, &Collider), Without<Stirred<Well>>>,
    ) {
        for (well, &Well(pull), &Collider { size }) in &wells {
            let tint = if pull < 0.0 { Tint::Good } else { Tint::Obstacle };
            let light = (glow.sized(size), tint, haze::<Well>(0.3));
            commands.entity(well).insert(root::<Well>()).with_child(light);

            let reach = size.max_element() / 2.0;
            let oval =
                Transform::from_xyz(0.0, 0.0, 0.1).with_scale((size / 2.0 / reach).extend(1.0));
            let oval = commands.spawn((oval, Visibility::default(), ChildOf(well))).id();
            for number in (1..=RINGS).map(f32::from) {
                let ring = Ring { well, radians_a_second: 2.4 * pull.signum() / number };
                let mut ring = commands.spawn((ring, ChildOf(oval)));
                let radius = reach * (number / f32::from(RINGS)).powf(1.4);
                let dashes = 4 + 4 * number as u8;
                let at =
                    |turn: f32, out: f32| Vec2::from_angle(TAU * turn / f32::from(dashes)) * out;
                for dash in (0..dashes).map(f32::from) {
                    let ends = [at(dash, radius), at(dash + 0.45, radius * 0.955)];
                    ring.with_child((
                        stroke(ends, 2.5, 0.0, tint),
                        Opacity(0.9 / number.powf(1.2)),
                    ));
                }
            }
        }
    }

    fn swirl(
        time: Res<Time>,
        wells: Query<&Stirred<Well>>,
        mut rings: Query<(&Ring, &mut Transform)>,
    ) {
        for (ring, mut transform) in &mut rings {
            let stirred = wells.get(ring.well).map_or(0.0, |well| well.0);
            transform.rotate_z(ring.radians_a_second * (1.0 + 3.0 * stirred) * time.delta_secs());
        }
    }
}
