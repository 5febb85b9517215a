//! Starting a match.

use bevy::{
    ecs::{schedule::SingleThreadedExecutor, system::ScheduleSystem},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{ActionHint, Ball, MatchStats, Paddle, Phase, Random, Rules, Score, Seed, Serving};
use crate::{
    physics::{Arena, Collider, InexactTicks, Position, SpeedLimit, Wall},
    state::{SaveApp, restart},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Setups>().leave_unsaved::<Setups>().add_systems(PreStartup, start_match);
}

/// An entity that goes when the next match starts. Entities without it are left alone.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct PartOfMatch;

/// Triggered once a match is ready to play. It suits drawing and sound.
///
/// Bevy runs observers in no fixed order, so two that spawn bodies or draw from [`Random`] make
/// a match unrepeatable. For those there is [`MatchSetupApp::add_match_setup`].
#[derive(Event, Clone, Copy, Debug)]
pub struct MatchStarted;

/// Triggered before a match is cleared away for the next.
#[derive(Event)]
pub(crate) struct MatchClearing;

/// Adds to every match.
pub trait MatchSetupApp {
    /// Runs a system as each match starts, once its walls, paddles and balls are there.
    ///
    /// These run in the order that they were added, and each sees what the last one spawned. They may have
    /// a run condition, such as `twist_is_on`.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use pong::{prelude::*, testing::*};
    ///
    /// let mut app = pong_app();
    /// app.add_match_setup(|mut commands: Commands, mut random: ResMut<Random>| {
    ///     let spot = vec2(0.0, random.between(100.0, 200.0));
    ///     commands.spawn((Collider::new(30.0, 30.0), Position(spot), PartOfMatch));
    /// });
    /// assert_eq!(app.entities_with::<Collider>().len(), 4);
    /// ```
    fn add_match_setup<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl MatchSetupApp for App {
    fn add_match_setup<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems);
        self.world_mut().get_resource_or_init::<Setups>().0.push(schedule);
        self
    }
}

/// Each has a schedule to itself, so that it can have a run condition.
#[derive(Resource, Default)]
struct Setups(Vec<Schedule>);

/// Clears away the last match and starts a new one from [`Rules`] and [`Seed`].
///
/// The first match starts by itself, before `Startup`. For another, `commands.queue(start_match)`.
pub fn start_match(world: &mut World) {
    world.trigger(MatchClearing);
    world.flush();
    let leftovers: Vec<Entity> =
        world.query_filtered::<Entity, With<PartOfMatch>>().iter(world).collect();
    for entity in leftovers {
        // A child may have gone with its parent.
        let _ = world.try_despawn(entity);
    }
    restart(world);

    let rules = world.resource::<Rules>().clone();
    world.insert_resource(Arena { size: rules.arena });
    world.insert_resource(SpeedLimit(rules.speed_limit));
    world.insert_resource(InexactTicks::default());
    world.insert_resource(Random::new(*world.resource::<Seed>(), 0));
    world.insert_resource(Score::default());
    world.insert_resource(Phase::Playing);
    world.insert_resource(MatchStats::default());
    world.insert_resource(ActionHint::default());
    spawn_pieces(world, &rules);

    world.resource_scope(|world, mut setups: Mut<Setups>| {
        setups.0.iter_mut().for_each(|setup| setup.run(world));
    });
    world.trigger(MatchStarted);
    world.flush();
}

fn spawn_pieces(world: &mut World, rules: &Rules) {
    for &side in &rules.walls {
        world.spawn((Wall(side), PartOfMatch));
    }
    for &goal in &rules.goals {
        world.spawn((goal, PartOfMatch));
    }
    for (index, &side) in rules.paddles.iter().enumerate() {
        // Each has the middle of an equal share of its edge.
        let sharing = |paddles: &[_]| paddles.iter().filter(|&&other| other == side).count() as f32;
        let share = (sharing(&rules.paddles[..index]) + 0.5) / sharing(&rules.paddles) - 0.5;
        world.spawn((
            Paddle { side, speed: rules.paddle_speed },
            Position(rules.paddle_position(side) + side.along() * rules.arena * share + 0.0),
            rules.paddle_collider(side),
            PartOfMatch,
        ));
    }
    for _ in 0..rules.balls {
        let collider = Collider { size: rules.ball_size };
        world.spawn((Ball, collider, Serving::to_anyone(rules), PartOfMatch));
    }
}
