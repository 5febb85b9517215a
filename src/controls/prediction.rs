//! The ball that a computer player is watching, and where that will arrive.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use crate::{
    game::{Paddle, PongSystems, Rally, Serving},
    physics::{Collider, Position, Velocity},
    state::{SaveApp, SpawnOrder, add_in_turn},
};

pub(super) fn plugin(app: &mut App) {
    use ComputerSystems::*;

    let sets = || (Predict, Correct, Steer).chain();
    app.register_type::<Prediction>()
        .leave_unsaved::<Prediction>()
        .edit_schedule(ComputerTurn, |turn| _ = turn.set_executor(SingleThreadedExecutor::new()))
        .configure_sets(FixedUpdate, sets().in_set(PongSystems::Controls))
        .configure_sets(ComputerTurn, sets())
        .add_systems(FixedUpdate, predict.in_set(Predict))
        .add_systems(ComputerTurn, predict.in_set(Predict));
}

/// The computer's systems without the rest of a tick. Online, it has to steer before the tick is run.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ComputerTurn;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ComputerSystems {
    Predict,
    Correct,
    Steer,
}

/// On a computer player's paddle: the ball that will reach it first, if any is coming. It is worked out
/// afresh in each tick, as if there were nothing in the arena.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct Prediction(pub Option<Approach>);

/// A ball on its way to a paddle.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Approach {
    /// The ball's entity.
    pub ball: Entity,
    /// How far it is from the line of the paddle's face.
    pub distance: f32,
    /// How long it will take to get there.
    pub seconds: f32,
    /// How far along that line it will be, if nothing is in its way. The computer allows for walls and solid bodies itself.
    pub arrival: f32,
    /// How much harder it is to judge than a straight ball, counted in bounces.
    pub difficulty: f32,
    /// The seconds for which the paddle should be moving before it strikes.
    pub swing: f32,
    /// How many seconds before it strikes the button should be pressed, if at all.
    pub press: Option<f32>,
}

/// Teaches the computer player about what you have added.
pub trait PredictionApp {
    /// Adds a system that changes each [`Prediction`] before the computer acts on it, and nothing else. These run in the
    /// order that they were added. The computer's own errors and reaction time still apply.
    fn add_prediction<M>(&mut self, system: impl IntoSystem<(), (), M> + Clone) -> &mut Self;
}

impl PredictionApp for App {
    fn add_prediction<M>(&mut self, system: impl IntoSystem<(), (), M> + Clone) -> &mut Self {
        add_in_turn(
            self,
            FixedUpdate,
            ComputerSystems::Correct,
            IntoSystem::into_system(system.clone()),
        );
        add_in_turn(self, ComputerTurn, ComputerSystems::Correct, IntoSystem::into_system(system));
        self
    }
}

fn predict(
    mut paddles: Query<(&mut Prediction, &Paddle, &Position, &Collider)>,
    balls: Query<
        (Entity, &SpawnOrder, &Position, &Velocity, &Collider),
        (With<Rally>, Without<Serving>),
    >,
) {
    for (mut prediction, paddle, centre, own) in &mut paddles {
        let (outward, along) = (paddle.side.outward(), paddle.side.along());
        let coming = balls.iter().filter_map(|(ball, order, position, velocity, collider)| {
            let distance = (centre.0 - position.0).dot(outward)
                - (own.half() + collider.half()).dot(outward.abs());
            (distance > 0.0 && velocity.dot(outward) > 0.0).then(|| {
                let seconds = distance / velocity.dot(outward);
                let arrival = (position.0 + velocity.0 * seconds).dot(along);
                let (difficulty, swing, press) = default();
                (order, Approach { ball, distance, seconds, arrival, difficulty, swing, press })
            })
        });
        let first = coming.min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds).then(a.0.cmp(b.0)));
        prediction.0 = first.map(|(_, approach)| approach);
    }
}
