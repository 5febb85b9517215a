//! The ball's trail, the flash and sparks of a hit, and the shake of a point.

use bevy::prelude::*;

use super::{SPARKS, TRAIL, motion::place_sprites};
use crate::{
    desktop::{Backdrop, Palette, Shown, Tint, view::View},
    game::{Ball, Paddle, PartOfMatch, Rally, Random, Scored},
    physics::{Collider, Impact, Velocity},
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Ball, LastDrawn>()
        .init_resource::<Shake>()
        .add_systems(Update, (fade, shake, mark_hits, mark_points))
        .add_systems(
            PostUpdate,
            leave_trails.after(place_sprites).before(TransformSystems::Propagate),
        );
}

/// A crowd of balls gets no more than this many bits of trail and sparks.
const MOST_PARTICLES: usize = 600;
const SHAKE_SECONDS: f32 = 0.28;
const SHAKE_PIXELS: f32 = 5.0;

/// A sprite that drifts, fades and goes.
#[derive(Component)]
#[require(PartOfMatch)]
struct Particle {
    life: Timer,
    velocity: Vec2,
    opacity: f32,
    /// The share of its width and of its height that it loses.
    shrink: Vec2,
}

impl Particle {
    fn lasting(seconds: f32) -> Self {
        Self {
            life: Timer::from_seconds(seconds, TimerMode::Once),
            velocity: Vec2::ZERO,
            opacity: 1.0,
            shrink: Vec2::ZERO,
        }
    }
}

#[derive(Component, Default)]
struct LastDrawn(Option<Vec2>);

/// Seconds of shaking left.
#[derive(Resource, Default)]
struct Shake(f32);

fn leave_trails(
    mut commands: Commands,
    (time, palette, settings): (Res<Time>, Res<Palette>, Res<Settings>),
    mut balls: Query<(&Transform, &Velocity, &Collider, &Rally, &mut LastDrawn)>,
    particles: Query<(), With<Particle>>,
) {
    const OPACITY: f32 = 0.3;
    let wanted =
        !settings.reduced_motion && time.delta_secs() > 0.0 && particles.count() < MOST_PARTICLES;
    for (transform, velocity, collider, rally, mut last) in &mut balls {
        let to = transform.translation.xy();
        let step = to - last.0.replace(to).unwrap_or(to);
        let was_served = step.length() > 2.0 * velocity.length() * time.delta_secs();
        if wanted && step != Vec2::ZERO && !was_served {
            let color = palette.color(rally.last_hitter.map_or(Tint::Quiet, Tint::Side));
            commands.spawn((
                Particle { opacity: OPACITY, shrink: Vec2::Y, ..Particle::lasting(0.22) },
                Sprite::from_color(
                    color.with_alpha(OPACITY),
                    vec2(step.length(), 0.8 * collider.size.min_element()),
                ),
                Transform::from_translation((to - step / 2.0).extend(TRAIL))
                    .with_rotation(Quat::from_rotation_z(step.to_angle())),
            ));
        }
    }
}

fn mark_hits(
    mut commands: Commands,
    mut impacts: MessageReader<Shown<Impact>>,
    (palette, settings): (Res<Palette>, Res<Settings>),
    mut random: Local<Random>,
    balls: Query<(), With<Ball>>,
    paddles: Query<(&Paddle, &Collider)>,
    particles: Query<(), With<Particle>>,
) {
    let hits = impacts
        .read()
        .flat_map(|impact| impact.both_ways())
        .filter(|hit| balls.contains(hit.entity));
    let room = if settings.reduced_motion {
        0
    } else {
        MOST_PARTICLES.saturating_sub(particles.count()) / 20
    };
    for hit in hits.take(room) {
        let (tint, sparks) = match paddles.get(hit.other) {
            Ok((paddle, collider)) => {
                let flash = Sprite::from_color(palette.color(Tint::Ink), collider.size + 4.0);
                commands.spawn((
                    Particle::lasting(0.14),
                    flash,
                    Transform::from_xyz(0.0, 0.0, SPARKS),
                    ChildOf(hit.other),
                ));
                (Tint::Side(paddle.side), 10)
            }
            Err(_) => (Tint::Quiet, 3),
        };
        for _ in 0..sparks {
            commands.spawn(spark(hit.point, hit.normal * 260.0, palette.color(tint), &mut random));
        }
    }
    impacts.clear();
}

fn mark_points(
    mut commands: Commands,
    mut points: MessageReader<Shown<Scored>>,
    (palette, settings, backdrop): (Res<Palette>, Res<Settings>, Option<Res<Backdrop>>),
    mut random: Local<Random>,
    mut shake: ResMut<Shake>,
) {
    if let Some(point) =
        points.read().last().filter(|_| !settings.reduced_motion && backdrop.is_none())
    {
        shake.0 = SHAKE_SECONDS;
        let color = palette.color(Tint::Side(point.goal.scorer));
        for _ in 0..30 {
            commands.spawn(spark(
                point.position,
                point.goal.edge.outward() * -560.0,
                color,
                &mut random,
            ));
        }
    }
}

fn spark(from: Vec2, fastest: Vec2, color: Color, random: &mut Random) -> impl Bundle + use<> {
    let velocity =
        Vec2::from_angle(random.between(-1.3, 1.3)).rotate(fastest) * random.between(0.25, 1.0);
    (
        Particle {
            velocity,
            shrink: Vec2::splat(0.6),
            ..Particle::lasting(random.between(0.2, 0.4))
        },
        Sprite::from_color(color, Vec2::splat(4.0)),
        Transform::from_translation(from.extend(SPARKS)),
    )
}

fn fade(
    mut commands: Commands,
    time: Res<Time>,
    mut particles: Query<(Entity, &mut Particle, &mut Sprite, &mut Transform)>,
) {
    for (entity, mut particle, mut sprite, mut transform) in &mut particles {
        if particle.life.tick(time.delta()).is_finished() {
            commands.entity(entity).try_despawn();
        }
        let age = particle.life.fraction();
        sprite.color.set_alpha(particle.opacity * (1.0 - age));
        transform.scale = (1.0 - particle.shrink * age).extend(1.0);
        transform.translation += (particle.velocity * (1.0 - age) * time.delta_secs()).extend(0.0);
    }
}

fn shake(time: Res<Time<Real>>, mut shake: ResMut<Shake>, mut view: ResMut<View>) {
    shake.0 = (shake.0 - time.delta_secs()).max(0.0);
    let wobble = vec2((shake.0 * 83.0).sin(), (shake.0 * 59.0).sin());
    view.shake = wobble * SHAKE_PIXELS * shake.0 / SHAKE_SECONDS;
}
