//! Pong itself: paddles, balls, serves, points and the rules that set their numbers.

mod ball;
mod bounce;
mod input;
mod paddle;
mod random;
mod returns;
mod rules;
mod scoring;
mod serve;
mod stall;
mod start;
mod stats;
pub mod twists;

use bevy::prelude::*;

pub use self::{
    ball::{Ball, Rally},
    bounce::Bounce,
    input::input,
    paddle::{Paddle, Steering},
    random::{Random, Seed},
    rules::{Launch, RuleSet, Rules, ServeTo},
    scoring::{Goal, Phase, Score, Scored, scoring},
    serve::Serving,
    start::{MatchStarted, PartOfMatch, start_match},
    stats::MatchStats,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        start::plugin,
        input::plugin,
        serve::plugin,
        returns::plugin,
        stats::plugin,
        scoring::plugin,
        stall::plugin,
    ));
}

/// Pong's part of a tick, in `FixedUpdate`. `PongPlugin` puts these in order around the physics.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PongSystems {
    /// Keyboards, gamepads, computer players and your own controllers write [`Steering`].
    Controls,
    /// Balls that have waited long enough are served.
    Serve,
    /// [`input`]
    Input,
    /// [`scoring`], and the rest of the referee's work.
    Scoring,
}
