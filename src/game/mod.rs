//! Pong itself: paddles, balls, serves, points and the rules that set their numbers.

mod action;
mod ball;
mod bounce;
mod clearance;
mod goal;
mod input;
mod paddle;
mod presentation;
mod prop;
mod random;
mod returns;
mod rules;
mod score;
mod scoring;
mod serve;
mod setup;
mod stage;
mod stall;
mod stats;
mod tick_steps;
mod twist;

use bevy::prelude::*;

use self::ball::StaysGhost;
#[cfg(feature = "desktop")]
pub(crate) use self::presentation::present;
pub(crate) use self::{
    action::ActionHint, bounce::Strike, goal::any_ball_is_out, prop::PropList, serve::free_spot,
    setup::MatchClearing, twist::TwistList,
};
pub use self::{
    action::{Action, hint_action},
    ball::{Ball, HeldServe, Rally, Serving},
    bounce::Bounce,
    goal::{Goal, Scored},
    input::input,
    paddle::{Paddle, Steering},
    presentation::PresentationApp,
    prop::{Matter, PropApp, PropKey},
    random::{Random, Seed},
    rules::{Launch, RuleSet, Rules, ServeFrom, ServeTo},
    score::{Phase, Score},
    scoring::{Scorekeeper, scoring},
    serve::Served,
    setup::{MatchSetupApp, MatchStarted, PartOfMatch, start_match},
    stage::{Block, Prop, Stage},
    stats::MatchStats,
    tick_steps::TickApp,
    twist::{Twist, TwistApp, Twists, twist_is_on},
};
use crate::state::{SaveApp, TickMessageApp, leave_unrecorded, save_where_found};

/// All but the two systems that `plugin.rs` names.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((setup::plugin, tick_steps::plugin, twist::plugin, stage::plugin))
        .add_plugins((paddle::plugin, serve::plugin, returns::plugin))
        .add_plugins((stats::plugin, stall::plugin))
        .init_resource::<Rules>()
        .init_resource::<Seed>()
        .init_resource::<ActionHint>()
        .init_resource::<Random>()
        .init_resource::<Score>()
        .init_resource::<Phase>()
        .add_tick_message::<Scored>()
        .add_tick_message::<Served>()
        .register_type::<(Rules, Seed, Random, Score, Phase)>()
        .register_type::<(Ball, Rally, Serving, HeldServe, Paddle, Steering, Action, Goal, PartOfMatch)>();

    app.save_resource::<Rules>("rules")
        .save_resource::<Random>("random")
        .save_resource::<Score>("score")
        .save_resource::<Phase>("phase")
        .leave_unsaved::<ActionHint>()
        // `Seed` describes the next match, not this one's state.
        .leave_unsaved::<Seed>();
    save_where_found::<Ball>(app, "ball");
    save_where_found::<Rally>(app, "rally");
    save_where_found::<Serving>(app, "serving");
    save_where_found::<HeldServe>(app, "held_serve");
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
    /// [`scoring`], and then whatever `add_referee` has added.
    Scoring,
}
