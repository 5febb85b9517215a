//! Pong as a library of Bevy plugins.
//!
//! Paddles and balls are entities with a [`Position`], a [`Velocity`], a [`Collider`] and a
//! `Sprite`. Five systems make the game, 120 times a second:
//!
//! | System | File | Job |
//! | --- | --- | --- |
//! | [`input`] | `game/input.rs` | Turns a paddle's [`Steering`] into its velocity |
//! | [`movement`] | `physics/movement.rs` | Moves bodies to their next contact, or to the end of the tick |
//! | [`collision`] | `physics/collision.rs` | Resolves a contact that [`find_contacts`] found between two boxes |
//! | [`wall_bounce`] | `physics/wall_bounce.rs` | Reflects a body at a wall |
//! | [`scoring`] | `game/scoring.rs` | Gives a point for a ball past a goal |
//!
//! [`PongPlugin`], in `plugin.rs`, puts them in order, and [`Game`] makes a whole program of it and
//! your own plugins. [`testing`] runs them with no window,
//! [`state`] saves and rewinds them, and [`extending`] shows how to add your own. To see the five in
//! their textbook form first, read `examples/from_scratch.rs`.
//!
//! ```
//! use bevy::prelude::*;
//! use pong::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, PongPlugin)).update();
//! assert_eq!(app.world_mut().query::<&Paddle>().iter(app.world()).count(), 2);
//! ```
//!
//! [`Position`]: physics::Position
//! [`Velocity`]: physics::Velocity
//! [`Collider`]: physics::Collider
//! [`Steering`]: game::Steering
//! [`input`]: game::input
//! [`movement`]: physics::movement
//! [`collision`]: physics::collision
//! [`find_contacts`]: physics::find_contacts
//! [`wall_bounce`]: physics::wall_bounce
//! [`scoring`]: game::scoring

#![warn(missing_docs)]

// The twists and props name what they use as a crate of yours would.
extern crate self as pong;

#[doc(hidden)]
pub mod app;
pub mod controls;
mod definition;
#[cfg(feature = "desktop")]
pub mod desktop;
pub mod game;
pub mod lab;
#[cfg(feature = "online")]
pub mod net;
pub mod physics;
mod plugin;
pub mod props;
pub mod replay;
pub mod scene;
mod short_name;
pub mod stages;
pub mod state;
mod stock;
pub mod testing;
mod text;
pub mod twists;

pub use self::{
    definition::Game,
    plugin::{PhysicsPlugin, PongPlugin},
    props::StagesPlugin,
    short_name::NameError,
    twists::TwistsPlugin,
};

/// The guide to adding your own entities and systems. Its examples need the `desktop` feature.
///
#[cfg_attr(feature = "desktop", doc = include_str!("../docs/extending.md"))]
pub mod extending {}

/// `use pong::prelude::*;` brings in what most programs need.
pub mod prelude {
    #[cfg(feature = "desktop")]
    pub use crate::desktop::{DesktopPlugin, Tint};
    pub use crate::{
        Game, PhysicsPlugin, PongPlugin, StagesPlugin, TwistsPlugin,
        controls::{
            Catalog, Computer, Keyboard, Keys, Level, MatchPlan, Opponent, OpponentApp, Player,
            Players, Prediction, PredictionApp,
        },
        game::{
            Action, Ball, Bounce, Goal, HeldServe, Launch, MatchSetupApp, MatchStarted, MatchStats,
            Matter, Paddle, PartOfMatch, Phase, PongSystems, PresentationApp, PropApp, PropKey,
            Rally, Random, RuleSet, Rules, Score, Scored, Scorekeeper, Seed, ServeFrom, ServeTo,
            Serving, Stage, Steering, TickApp, Twist, TwistApp, Twists, hint_action, input,
            scoring, start_match, twist_is_on,
        },
        physics::{
            Arena, Collider, Entered, Ghost, Gravity, Impact, InexactTicks, Layers, Lookahead,
            Mass, Pass, PassSystems, PhysicsSystems, Position, Probe, Restitution, Sensor, Side,
            SpeedLimit, Velocity, Wall, collision, find_contacts, movement, overlaps, wall_bounce,
        },
        state::{
            SaveApp, Snapshot, SpawnOrder, TICK, TickCount, TickMessageApp, TickSystems,
            run_startup, step, step_while, ticks,
        },
    };
}
