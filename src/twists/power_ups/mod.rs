//! Tokens appear on the net. Whoever sends a ball through one gets its power for a while.

#[cfg(feature = "desktop")]
mod draw;
mod resizing;

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

use self::resizing::{Resized, resize_paddles};

/// As `--twist` spells it.
pub const NAME: &str = "power-ups";

/// Adds the twist.
pub fn plugin(app: &mut App) {
    app.register_type::<(Pickup, Effect)>()
        .save_component::<Pickup>("pickup")
        .save_component::<Effect>("effect")
        .save_component::<Resized>("resized")
        .add_tick_message::<PowerTaken>()
        .add_twist(NAME, "Hit a token for a longer paddle, a shorter opponent or a shield")
        .add_referee(offer_pickups.run_if(Twist::named(NAME).every(SECONDS_APART)))
        .add_referee(expire_effects)
        .add_referee(resize_paddles)
        .add_response(collect_pickups)
        // Other responses still find the shield that was hit.
        .add_systems(Pass, spend_shields.in_set(PassSystems::Responses));
    #[cfg(feature = "desktop")]
    app.add_presentation(draw::plugin);
}

const SECONDS_APART: u64 = 5;
const MAX_PICKUPS: usize = 3;

/// What a token gives.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Power {
    /// The taker's paddle is half as long again.
    Longer,
    /// The opponent's paddle is a third shorter.
    Shorter,
    /// The taker's goal is a wall, for one save.
    Shield,
}

impl Power {
    /// Every power that a token can have.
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
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Collider::new(44.0, 44.0), Sensor, PartOfMatch)]
pub struct Pickup(pub Power);

/// A ball has gone through a token, and this side has taken its power.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct PowerTaken(pub Side, pub Power);

/// A power at work. A shield's entity is also its `Wall`.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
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
    arena: Res<Arena>,
    mut random: ResMut<Random>,
    pickups: Query<&Position, With<Pickup>>,
) {
    if pickups.count() >= MAX_PICKUPS {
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
    mut entries: MessageReader<Entered>,
    pickups: Query<&Pickup>,
    balls: Query<&Rally>,
    effects: Query<(Entity, &Effect)>,
) {
    for entry in entries.read() {
        let taker = balls.get(entry.body).ok().and_then(|rally| rally.last_hitter);
        let (Ok(&Pickup(power)), Some(taker)) = (pickups.get(entry.sensor), taker) else {
            continue;
        };
        commands.entity(entry.sensor).try_despawn();
        commands.write_message(PowerTaken(taker, power));

        let side = if power == Power::Shorter { taker.opposite() } else { taker };
        for (old, _) in effects.iter().filter(|(_, old)| (old.power, old.side) == (power, side)) {
            commands.entity(old).despawn();
        }
        let mut effect = commands.spawn(Effect { power, side, ticks_left: ticks(Effect::SECONDS) });
        if power == Power::Shield {
            effect.insert(Wall(side));
        }
    }
}

fn expire_effects(mut effects: Populated<(Entity, &mut Effect)>, mut commands: Commands) {
    for (entity, mut effect) in effects.iter_mut() {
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
        commands.entity(impact.other).try_despawn();
    }
}
