//! Pong itself: paddles, balls, serves, points and the rules that set their numbers.

mod action;
mod ball;
mod bounce;
mod clearance;
mod goal;
mod goal_line;
mod input;
mod paddle;
pub mod props;
mod random;
mod returns;
mod rules;
mod score;
mod scoring;
mod serve;
mod serve_spot;
mod setup;
mod stall;
mod stats;
pub mod twists;

use bevy::prelude::*;

pub(crate) use self::{
    action::ActionHint,
    goal_line::any_ball_is_out,
    returns::return_balls,
    serve::serve,
    serve_spot::{carry_waiting_balls, free_spot},
    stall::{note_obstacles, serve_stalled_balls},
    stats::keep_stats,
};
pub use self::{
    action::{Action, hint_action},
    ball::{Ball, Rally, Serving},
    bounce::Bounce,
    goal::{Goal, Scored},
    input::input,
    paddle::{Paddle, Steering},
    random::{Random, Seed},
    rules::{Launch, RuleSet, Rules, ServeFrom, ServeTo},
    score::{Phase, Score},
    scoring::scoring,
    setup::{MatchSetupApp, MatchStarted, PartOfMatch, start_match},
    stats::MatchStats,
};
use self::{
    ball::StaysGhost,
    props::{PropList, Stage},
    stall::LastObstacle,
    twists::{Curve, TwistList, Twists},
};
use crate::state::{SaveApp, TickMessageApp, leave_unrecorded, save_where_found};

/// The data. The systems of a tick are scheduled in `plugin.rs`.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, paddle::plugin, serve_spot::plugin, stall::plugin))
        .init_resource::<Rules>()
        .init_resource::<Twists>()
        .init_resource::<TwistList>()
        .init_resource::<Stage>()
        .init_resource::<PropList>()
        .init_resource::<Seed>()
        .init_resource::<ActionHint>()
        .init_resource::<Random>()
        .init_resource::<Score>()
        .init_resource::<Phase>()
        .init_resource::<MatchStats>()
        .add_tick_message::<Scored>()
        .register_type::<(Rules, Twists, Stage, Seed, Random, Score, Phase, MatchStats)>()
        .register_type::<(Ball, Rally, Curve, Serving, Paddle, Steering, Action, Goal, PartOfMatch)>();

    app.save_resource::<Rules>("rules")
        .save_resource::<Twists>("twists")
        .save_resource::<Random>("random")
        .save_resource::<Score>("score")
        .save_resource::<Phase>("phase")
        .save_resource::<MatchStats>("match_stats")
        .leave_unsaved::<TwistList>()
        .leave_unsaved::<PropList>()
        .leave_unsaved::<ActionHint>()
        // These are the next match's.
        .leave_unsaved::<Stage>()
        .leave_unsaved::<Seed>();
    save_where_found::<Ball>(app, "ball");
    save_where_found::<Rally>(app, "rally");
    save_where_found::<LastObstacle>(app, "last_obstacle");
    // Computer players look for this with or without the twists.
    save_where_found::<Curve>(app, "curve");
    save_where_found::<Serving>(app, "serving");
    save_where_found::<StaysGhost>(app, "stays_ghost");
    save_where_found::<Paddle>(app, "paddle");
    save_where_found::<Steering>(app, "steering");
    leave_unrecorded::<Steering>(app);
    save_where_found::<Action>(app, "action");
    leave_unrecorded::<Action>(app);
    save_where_found::<Goal>(app, "goal");
    save_where_found::<PartOfMatch>(app, "part_of_match");
}

/// Pong's part of a tick, in `FixedUpdate`. `PongPlugin` puts these in order around the physics.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PongSystems {
    /// Computer players and your own controllers write [`Steering`] and [`Action`]. People's are already there.
    Controls,
    /// Balls that have waited long enough are served.
    Serve,
    /// [`input`]
    Input,
    /// [`scoring`], the rest of the referee's work, and the twists.
    Scoring,
}
