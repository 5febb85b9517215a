//! Adding to a tick in an order that is the same in every app.

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use super::{PongSystems, scoring};
use crate::{
    physics::{Pass, PassSystems, PhysicsSystems, trigger_observers},
    state::{TickSystems, add_in_turn},
};

pub(super) fn plugin(app: &mut App) {
    let forces = Step::Forces.after(PhysicsSystems::Gravity).before(PhysicsSystems::Forces);
    let referees = Step::Referees.after_ignore_deferred(scoring).in_set(PongSystems::Scoring);
    let responses = Step::Responses.after(trigger_observers).before(PassSystems::Responses);
    app.configure_sets(FixedUpdate, (forces.in_set(TickSystems), referees))
        .configure_sets(Pass, responses);
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Forces,
    Responses,
    Referees,
}

/// Adds systems that run in the order that they were added, in an app that has `PongPlugin`.
///
/// Two systems in one of Bevy's sets may run either way round, and not the same way in a window as in
/// a test. These keep a match the same everywhere when plugins that know nothing of each other change
/// the same component. The commands of each kind are applied after the last of that kind.
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = pong_app();
/// app.add_force(|mut balls: Query<&mut Velocity, With<Ball>>| {
///     balls.iter_mut().for_each(|mut velocity| velocity.x += 10.0);
/// })
/// .add_force(|mut balls: Query<&mut Velocity, With<Ball>>| {
///     balls.iter_mut().for_each(|mut velocity| velocity.x *= 2.0);
/// });
/// let ball = app.spawn((Ball, Position(vec2(0.0, 100.0))));
/// app.run_ticks(1);
/// assert_eq!(app.velocity(ball).x, 20.0);
/// ```
pub trait TickApp {
    /// Changes velocities before anything moves: after gravity, and before `PhysicsSystems::Forces`.
    fn add_force<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;

    /// Answers an `Impact` or an `Entered` at once: after observers, and before `PassSystems::Responses`.
    fn add_response<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    /// Ends each tick, after `scoring`, by giving points, counting down or spawning.
    fn add_referee<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>)
    -> &mut Self;
}

impl TickApp for App {
    fn add_force<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        add_in_turn(self, FixedUpdate, Step::Forces, systems);
        self
    }

    fn add_response<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        add_in_turn(self, Pass, Step::Responses, systems);
        self
    }

    fn add_referee<M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        add_in_turn(self, FixedUpdate, Step::Referees, systems);
        self
    }
}
