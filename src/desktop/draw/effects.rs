//! The flash, sparks and jolt of a hit, which grow with the ball's speed, and those of a point.

use bevy::prelude::*;

use super::particles::Emitter;
use crate::{
    desktop::{
        ArenaUse, Shown, Tint,
        mood::{heat, wants_effects},
        view::View,
    },
    game::{Ball, Block, Paddle, Scored},
    physics::{Collider, Impact, Velocity},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shake>()
        .add_systems(Update, ((mark_hits, mark_points).run_if(wants_effects), shake).chain());
}

/// When a ball hits this body, it bursts with light and sparks of this colour.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Flare(pub Tint);

#[derive(Resource, Default)]
struct Shake {
    time: Timer,
    pixels: Vec2,
}

impl Shake {
    fn new(seconds: f32, pixels: Vec2) -> Self {
        Self { time: Timer::from_seconds(seconds, TimerMode::Once), pixels }
    }
}

fn mark_hits(
    mut impacts: MessageReader<Shown<Impact>>,
    mut emitter: Emitter,
    mut shake: ResMut<Shake>,
    balls: Query<&Velocity, With<Ball>>,
    struck: Query<(&Collider, AnyOf<(&Paddle, &Flare, &Block)>)>,
) {
    let hits = impacts.read().flat_map(|impact| impact.both_ways());
    let hits = hits.filter_map(|hit| Some((hit, heat(balls.get(hit.entity).ok()?.0))));
    for (hit, heat) in hits.take(emitter.room_for_hits()) {
        let away = hit.normal * (260.0 + 300.0 * heat);
        match struck.get(hit.other) {
            Ok((collider, (Some(paddle), ..))) => {
                let tint = Tint::Side(paddle.side);
                emitter.flash(hit.other, collider.size + 4.0);
                emitter.sparks(8 + (14.0 * heat) as u8, hit.point, away, tint);
                emitter.burst(hit.point, 70.0 + 230.0 * heat, 0.35 + 0.5 * heat, tint);
                *shake = Shake::new(0.12, hit.normal * 5.0 * heat);
            }
            Ok((collider, (_, Some(&Flare(tint)), _))) => {
                emitter.flash(hit.other, collider.size + 10.0);
                emitter.sparks(10, hit.point, away, tint);
                emitter.burst(hit.point, 170.0, 0.7, tint);
            }
            Ok((collider, _)) => {
                emitter.flash(hit.other, collider.size);
                emitter.sparks(5, hit.point, away, Tint::Quiet);
            }
            Err(_) => emitter.sparks(3, hit.point, away, Tint::Quiet),
        }
    }
    impacts.clear();
}

fn mark_points(
    mut points: MessageReader<Shown<Scored>>,
    mut emitter: Emitter,
    mut shake: ResMut<Shake>,
) {
    if let Some(point) = points.read().last() {
        let tint = Tint::Side(point.goal.scorer);
        emitter.sparks(30, point.position, point.goal.edge.outward() * -560.0, tint);
        emitter.burst(point.position, 420.0, 0.7, tint);
        *shake = Shake::new(0.28, Vec2::splat(5.0));
    }
}

/// Menus stand beside the scenery, so that does not shake.
fn shake(
    (time, arena_use): (Res<Time<Real>>, Res<ArenaUse>),
    mut shake: ResMut<Shake>,
    mut view: ResMut<View>,
) {
    let seconds = shake.time.tick(time.delta()).elapsed_secs();
    let strength =
        if *arena_use == ArenaUse::Backdrop { 0.0 } else { shake.time.fraction_remaining() };
    view.shake = vec2((seconds * 83.0).cos(), (seconds * 59.0).sin()) * shake.pixels * strength;
}
