//! Tokens appear on the net. Whoever sends a ball through one gets its power for a while.

use bevy::prelude::*;

use super::Twist;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (expire_effects, collect_pickups, offer_pickups, resize_paddles)
            .chain()
            .in_set(Twist::PowerUps),
    )
    .add_systems(Pass, spend_shields.in_set(PassSystems::Responses));
}

const SECONDS_BETWEEN: f32 = 5.0;
const MOST_PICKUPS: usize = 3;
/// Pixels a tick by which a paddle grows or shrinks.
const GROWTH: f32 = 1.5;

/// What a token gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Power {
    /// The taker's paddle is half as long again.
    Longer,
    /// The opponent's paddle is a third shorter.
    Shorter,
    /// The taker's goal is a wall, for one save.
    Shield,
}

impl Power {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Longer, Self::Shorter, Self::Shield];

    fn length_factor(self) -> f32 {
        match self {
            Self::Longer => 1.5,
            Self::Shorter => 2.0 / 3.0,
            Self::Shield => 1.0,
        }
    }
}

/// A token waiting to be hit.
#[derive(Component, Clone, Copy, Debug)]
#[require(Collider::new(44.0, 44.0), Ghost, PartOfMatch)]
pub struct Pickup(pub Power);

/// A power at work. A shield's entity is also its `Wall`.
#[derive(Component, Clone, Copy, Debug)]
#[require(PartOfMatch)]
pub struct Effect {
    /// Which power.
    pub power: Power,
    /// The side that it acts on.
    pub side: Side,
    /// Ticks until it ends.
    pub ticks_left: u32,
}

impl Effect {
    /// How long an effect lasts.
    pub const SECONDS: f32 = 10.0;
}

fn offer_pickups(
    mut commands: Commands,
    (stats, arena): (Res<MatchStats>, Res<Arena>),
    mut random: ResMut<Random>,
    pickups: Query<&Position, With<Pickup>>,
) {
    if !stats.ticks.is_multiple_of(ticks(SECONDS_BETWEEN).into()) || pickups.count() >= MOST_PICKUPS
    {
        return;
    }
    // The centre is left free for the serve.
    let spots =
        [-0.8, -0.55, -0.3, 0.3, 0.55, 0.8].map(|y| Position(vec2(0.0, y * arena.half().y)));
    let free: Vec<_> =
        spots.into_iter().filter(|spot| pickups.iter().all(|at| at != spot)).collect();
    if let (Some(spot), Some(power)) = (random.pick(&free), random.pick(&Power::ALL)) {
        commands.spawn((Pickup(power), spot));
    }
}

fn collect_pickups(
    mut commands: Commands,
    pickups: Query<(Entity, &Pickup, &Position, &Collider, &SpawnOrder)>,
    balls: Query<(&Rally, &Position, &Collider, &SpawnOrder)>,
    effects: Query<(Entity, &Effect)>,
) {
    // One a tick, so that a repeated power always finds the effect that it replaces.
    let touches = pickups.iter().flat_map(|(token, pickup, at, size, order)| {
        balls.iter().filter_map(move |(rally, ball_at, ball, ball_order)| {
            let taker =
                rally.last_hitter.filter(|_| overlaps(size.at(at.0), ball.at(ball_at.0)))?;
            Some(((order, ball_order), token, pickup.0, taker))
        })
    });
    let Some((_, token, power, taker)) = touches.min_by_key(|&(orders, ..)| orders) else {
        return;
    };
    commands.entity(token).despawn();

    let side = if power == Power::Shorter { taker.opposite() } else { taker };
    for (entity, _) in effects.iter().filter(|(_, old)| (old.power, old.side) == (power, side)) {
        commands.entity(entity).despawn();
    }
    let mut effect = commands.spawn(Effect { power, side, ticks_left: ticks(Effect::SECONDS) });
    if power == Power::Shield {
        effect.insert(Wall(side));
    }
}

fn expire_effects(mut commands: Commands, mut effects: Query<(Entity, &mut Effect)>) {
    for (entity, mut effect) in &mut effects {
        effect.ticks_left = effect.ticks_left.saturating_sub(1);
        if effect.ticks_left == 0 {
            commands.entity(entity).despawn();
        }
    }
}

fn spend_shields(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    shields: Query<(), (With<Effect>, With<Wall>)>,
) {
    for impact in impacts.read().filter(|impact| shields.contains(impact.other)) {
        commands.entity(impact.other).despawn();
    }
}

/// A paddle eases to its new length, and waits rather than grow into a ball.
fn resize_paddles(
    (rules, arena): (Res<Rules>, Res<Arena>),
    effects: Query<&Effect>,
    mut paddles: Query<(&Paddle, &mut Position, &mut Collider)>,
    balls: Query<(&Position, &Collider), (With<Ball>, Without<Paddle>)>,
) {
    for (paddle, mut position, mut collider) in &mut paddles {
        let acting = effects.iter().filter(|effect| effect.side == paddle.side);
        let factor: f32 = acting.map(|effect| effect.power.length_factor()).product();
        let usual = rules.paddle_collider(paddle.side).size;
        let wanted = usual + usual * paddle.side.along() * (factor - 1.0);
        if wanted == collider.size {
            continue;
        }
        let resized = Collider { size: collider.size.move_towards(wanted, GROWTH) };
        let furthest = (arena.half() - resized.half()).max(Vec2::ZERO);
        let centre = position.clamp(-furthest, furthest);
        if !balls.iter().any(|(at, ball)| overlaps(resized.at(centre), ball.at(at.0))) {
            (position.0, *collider) = (centre, resized);
        }
    }
}
