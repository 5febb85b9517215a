//! Rapier, stepped directly, so that it pays nothing for an ECS.

use pong::scene::Scene;
use rapier2d::prelude::*;

use crate::{
    pair,
    scene::{Run, SIZE, time},
};

pub fn run(scene: &Scene, seconds: f32) -> Run {
    let mut world = PhysicsWorld::new();
    world.gravity = pair(scene.gravity).into();
    world.integration_parameters.dt = pong::state::TICK;
    world.integration_parameters.length_unit = SIZE;

    let cuboid = |[width, height]: [f32; 2]| {
        ColliderBuilder::cuboid(width / 2.0, height / 2.0)
            .friction(0.0)
            .restitution(1.0)
            .restitution_combine_rule(CoefficientCombineRule::Multiply)
    };
    for (centre, size) in crate::walls(scene) {
        world.insert(RigidBodyBuilder::fixed().translation(centre.into()), cuboid(size));
    }
    for own in &scene.bodies {
        let body = RigidBodyBuilder::dynamic()
            .translation(pair(own.position).into())
            .linvel(pair(own.velocity).into());
        world.insert(
            body.lock_rotations().can_sleep(false),
            cuboid(pair(own.size)).restitution(own.restitution as f32).mass(own.mass as f32),
        );
    }

    let ms_per_tick = time(seconds, || world.step());
    let speeds = world.bodies.iter().map(|(_, body)| body.linvel().length_squared());
    Run { ms_per_tick, energy_kept: crate::energy_kept(scene, speeds) }
}
