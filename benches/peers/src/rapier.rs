//! Rapier, stepped directly, so that it pays nothing for an ECS.

use rapier2d::prelude::*;

use crate::scene::{Gas, Run, SIZE, time};

pub fn run(gas: &Gas) -> Run {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    world.integration_parameters.dt = pong::state::TICK;
    world.integration_parameters.length_unit = SIZE;

    let cuboid = |[width, height]: [f32; 2]| {
        ColliderBuilder::cuboid(width / 2.0, height / 2.0).friction(0.0).restitution(1.0).mass(1.0)
    };
    for (centre, size) in crate::walls(gas) {
        world.insert(RigidBodyBuilder::fixed().translation(centre.into()), cuboid(size));
    }
    for &[position, velocity] in &gas.boxes {
        let body = RigidBodyBuilder::dynamic().translation(position.into()).linvel(velocity.into());
        world.insert(body.lock_rotations().can_sleep(false), cuboid([SIZE; 2]));
    }

    let ms_per_tick = time(|| world.step());
    let speeds = world.bodies.iter().map(|(_, body)| body.linvel().length_squared());
    Run { ms_per_tick, energy_kept: crate::energy_kept(gas, speeds) }
}
