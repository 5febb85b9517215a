//! Sprites that drift, fade and go.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{SPARKS, batch::Fade};
use crate::{
    desktop::{Palette, Tint, mood::wants_effects},
    game::{PartOfMatch, Random},
    state::Restored,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Glow>()
        .add_observer(clear_after_a_jump)
        .add_systems(Update, (fade, clear_away.run_if(not(wants_effects))));
}

/// A crowd of balls gets no more than about this many bits of trail and sparks.
const MAX_PARTICLES: usize = 600;

#[derive(Component)]
#[require(PartOfMatch, Fade(1.0))]
pub(super) struct Particle {
    pub life: Timer,
    pub velocity: Vec2,
    /// The share of its width and of its height that it loses.
    pub shrink: Vec2,
}

impl Particle {
    pub fn lasting(seconds: f32) -> Self {
        Self {
            life: Timer::from_seconds(seconds, TimerMode::Once),
            velocity: Vec2::ZERO,
            shrink: Vec2::ZERO,
        }
    }
}

/// A round patch of light.
#[derive(Resource, Reflect)]
#[reflect(Resource)]
pub struct Glow(Handle<Image>);

impl Glow {
    /// Beyond this share of its radius it is too faint to show, so the sprite stops there.
    const SEEN: f32 = 0.85;

    /// A sprite of it, for a `Tint` to colour.
    pub fn sized(&self, size: Vec2) -> Sprite {
        Sprite { image: self.0.clone(), ..Sprite::sized(size * Self::SEEN) }
    }
}

impl FromWorld for Glow {
    fn from_world(world: &mut World) -> Self {
        const SIDE: u32 = 64;
        let pixels = (0..SIDE * SIDE).flat_map(|index| {
            let from_centre =
                (uvec2(index % SIDE, index / SIDE).as_vec2() + 0.5) * 2.0 / SIDE as f32 - 1.0;
            let light = (1.0 - from_centre.length() * Self::SEEN).max(0.0).powi(3);
            [255, 255, 255, (255.0 * light) as u8]
        });
        Self(world.add_asset(Image::new(
            Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            TextureDimension::D2,
            pixels.collect(),
            TextureFormat::Rgba8Unorm,
            RenderAssetUsages::default(),
        )))
    }
}

/// A system parameter that spawns particles. Give its system the run condition [`wants_effects`].
#[derive(SystemParam)]
pub struct Emitter<'w, 's> {
    pub(super) commands: Commands<'w, 's>,
    pub(super) palette: Res<'w, Palette>,
    glow: Res<'w, Glow>,
    random: Local<'s, Random>,
    particles: Query<'w, 's, (), With<Particle>>,
}

impl Emitter<'_, '_> {
    /// How many more there may be.
    pub fn room(&self) -> usize {
        MAX_PARTICLES.saturating_sub(self.particles.count())
    }

    /// How many more hits there is room to mark, each with a flash, a burst and its sparks.
    pub fn room_for_hits(&self) -> usize {
        self.room() / 24
    }

    /// A fan of sparks, of which the middle ones go at up to this velocity.
    pub fn sparks(&mut self, count: u8, from: Vec2, fastest: Vec2, tint: Tint) {
        for _ in 0..count {
            let turn = Vec2::from_angle(self.random.between(-1.3, 1.3));
            let velocity = turn.rotate(fastest) * self.random.between(0.25, 1.0);
            self.chip(from, velocity, 4.0, tint);
        }
    }

    /// A box flies apart.
    pub fn shatter(&mut self, bounds: Rect, tint: Tint) {
        for _ in 0..18 {
            let share = vec2(self.random.between(-1.0, 1.0), self.random.between(-1.0, 1.0));
            self.chip(bounds.center() + share * bounds.half_size(), share * 220.0, 9.0, tint);
        }
    }

    /// A burst of light that swells as it fades.
    pub fn burst(&mut self, at: Vec2, size: f32, opacity: f32, tint: Tint) {
        let color = self.palette.color(tint).with_alpha(opacity);
        self.commands.spawn((
            Particle { shrink: Vec2::splat(-0.6), ..Particle::lasting(0.2) },
            Sprite { color, ..self.glow.sized(Vec2::splat(size)) },
            Transform::from_translation(at.extend(SPARKS)),
        ));
    }

    /// A body turns white for a moment.
    pub fn flash(&mut self, body: Entity, size: Vec2) {
        self.commands.spawn((
            Particle::lasting(0.14),
            Sprite::from_color(self.palette.color(Tint::Ink), size),
            Transform::from_xyz(0.0, 0.0, SPARKS),
            ChildOf(body),
        ));
    }

    fn chip(&mut self, from: Vec2, velocity: Vec2, size: f32, tint: Tint) {
        let life = Particle::lasting(self.random.between(0.2, 0.45));
        self.commands.spawn((
            Particle { velocity, shrink: Vec2::splat(0.6), ..life },
            Sprite::from_color(self.palette.color(tint), Vec2::splat(size)),
            Transform::from_translation(from.extend(SPARKS)),
        ));
    }
}

fn fade(
    mut commands: Commands,
    time: Res<Time>,
    mut particles: Query<(Entity, &mut Particle, &mut Fade, &mut Transform)>,
) {
    for (entity, mut particle, mut fade, mut transform) in &mut particles {
        if particle.life.tick(time.delta()).is_finished() {
            commands.entity(entity).try_despawn();
        }
        let age = particle.life.fraction();
        fade.0 = 1.0 - age;
        transform.scale = (1.0 - particle.shrink * age).extend(1.0);
        transform.translation += (particle.velocity * (1.0 - age) * time.delta_secs()).extend(0.0);
    }
}

/// With the clock stopped, they would hang where the ball no longer is.
fn clear_after_a_jump(_: On<Restored>, mut commands: Commands, time: Res<Time<Virtual>>) {
    if time.is_paused() {
        commands.run_system_cached(clear_away);
    }
}

/// Reduced motion also stops the match behind the menus, which would leave these hanging.
fn clear_away(mut commands: Commands, particles: Query<Entity, With<Particle>>) {
    particles.iter().for_each(|particle| commands.entity(particle).try_despawn());
}
