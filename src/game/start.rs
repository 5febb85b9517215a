//! Setting out a match.

use bevy::prelude::*;

use super::{Ball, MatchStats, Paddle, Phase, Random, Rules, Score, Seed, Serving};
use crate::physics::{Arena, Collider, Position, SpeedLimit, Wall};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rules>()
        .init_resource::<Seed>()
        .init_resource::<Random>()
        .add_systems(PreStartup, start_match);
}

/// An entity that goes when the next match starts. Entities without it are left alone.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct PartOfMatch;

/// Triggered once a match has been set out. Observe it to add to every match.
#[derive(Event, Clone, Copy, Debug)]
pub struct MatchStarted;

/// Clears away the last match and sets out a new one from [`Rules`] and [`Seed`].
///
/// The first match starts by itself, before `Startup`. For another, `commands.queue(start_match)`.
pub fn start_match(world: &mut World) {
    let leftovers: Vec<Entity> =
        world.query_filtered::<Entity, With<PartOfMatch>>().iter(world).collect();
    for entity in leftovers {
        // A child may have gone with its parent.
        let _ = world.try_despawn(entity);
    }

    let rules = world.resource::<Rules>().clone();
    let arena = Arena { size: rules.arena };
    world.insert_resource(arena);
    world.insert_resource(SpeedLimit(rules.speed_limit));
    world.insert_resource(Random::new(*world.resource::<Seed>(), 0));
    world.insert_resource(Score::default());
    world.insert_resource(Phase::Playing);
    world.insert_resource(MatchStats::default());

    for &side in &rules.walls {
        world.spawn((Wall(side), PartOfMatch));
    }
    for &goal in &rules.goals {
        world.spawn((goal, PartOfMatch));
    }
    for &side in &rules.paddles {
        let inset = rules.paddle_inset + rules.paddle_size.x / 2.0;
        world.spawn((
            Paddle { side, speed: rules.paddle_speed },
            Position(arena.edge(side) - side.outward() * inset),
            rules.paddle_collider(side),
            PartOfMatch,
        ));
    }
    for _ in 0..rules.balls {
        world.spawn((
            Ball,
            Collider { size: rules.ball_size },
            Serving::to_anyone(&rules),
            PartOfMatch,
        ));
    }
    world.trigger(MatchStarted);
    world.flush();
}
