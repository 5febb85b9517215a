//! Avian, in a minimal Bevy app.

use avian2d::prelude::*;
use bevy::{prelude::*, time::TimeUpdateStrategy};
use pong::{
    scene::Scene,
    state::{TICKS_PER_SECOND, run_startup},
};

use crate::{
    pair,
    scene::{Run, SIZE, time},
};

/// Only for elastic scenes with no gravity.
pub fn run(scene: &Scene, seconds: f32) -> Run {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        PhysicsPlugins::default().with_length_unit(SIZE),
    ))
    .insert_resource(Gravity::ZERO)
    // The default of 6 steadies stacks and joints, and this scene has neither.
    .insert_resource(SubstepCount(1))
    .insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));

    let world = run_startup(&mut app);
    let cuboid = |[x, y]: [f32; 2], [width, height]: [f32; 2]| {
        (
            Transform::from_xyz(x, y, 0.0),
            Collider::rectangle(width, height),
            Friction::ZERO,
            Restitution::new(1.0),
        )
    };
    for (centre, size) in crate::walls(scene) {
        world.spawn((RigidBody::Static, cuboid(centre, size)));
    }
    for body in &scene.bodies {
        world.spawn((
            RigidBody::Dynamic,
            cuboid(pair(body.position), pair(body.size)),
            Mass(1.0),
            LinearVelocity(pair(body.velocity).into()),
            LockedAxes::ROTATION_LOCKED,
            SleepingDisabled,
        ));
    }

    let ms_per_tick = time(seconds, || app.update());
    let mut velocities = app.world_mut().query::<&LinearVelocity>();
    let speeds = velocities.iter(app.world()).map(|velocity| velocity.length_squared());
    Run { ms_per_tick, energy_kept: crate::energy_kept(scene, speeds) }
}
