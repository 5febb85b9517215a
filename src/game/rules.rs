//! The numbers that shape a match, and the three sets of them that the game comes with.

use std::num::NonZeroU32;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Bounce, Goal};
use crate::{
    physics::{Collider, Side},
    text::Named,
};

/// What a match is played on and with, and how it is won. Distances are in pixels, times in seconds.
///
/// The arena, edges, paddles, balls and speed limit are fixed as a match starts. The rest is read as
/// it goes.
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = pong_app();
/// app.insert_resource(Rules { balls: 3, ..Rules::classic() });
/// assert_eq!(app.entities_with::<Ball>().len(), 3);
/// ```
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Debug, PartialEq)]
#[reflect(Resource)]
pub struct Rules {
    /// The arena's width and height.
    pub arena: Vec2,
    /// The edges that are closed.
    pub walls: Vec<Side>,
    /// The edges at which points are scored.
    pub goals: Vec<Goal>,
    /// The edges that have a paddle. An edge that is listed twice has two, side by side.
    pub paddles: Vec<Side>,
    /// A paddle's thickness and length.
    pub paddle_size: Vec2,
    /// What each paddle's length is multiplied by, indexed by `side as usize`.
    pub handicaps: [f32; 4],
    /// The gap between a paddle and its edge.
    pub paddle_inset: f32,
    /// A paddle's top speed.
    pub paddle_speed: f32,
    /// How many balls a match starts with.
    pub balls: u32,
    /// Their width and height.
    pub ball_size: Vec2,
    /// The pause before a serve.
    pub serve_delay: f32,
    /// Where a ball waits and is served from.
    pub serve_from: ServeFrom,
    /// Who receives after a point.
    pub serve_to: ServeTo,
    /// The velocity of a serve.
    pub launch: Launch,
    /// How a ball leaves a paddle's face.
    pub bounce: Bounce,
    /// The [`SpeedLimit`](crate::physics::SpeedLimit) for bouncy and moving obstacles.
    pub speed_limit: f32,
    /// The points that win, or `None` to play for ever.
    pub points: Option<NonZeroU32>,
    /// The lead that the winner needs.
    pub lead: u32,
    /// How long a ball may go with no return, no goal and no obstacle broken before it is served
    /// again, if at all.
    pub stall_after: Option<f32>,
}

/// Where a ball waits and is served from. If something is in the way, the nearest free place is used.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum ServeFrom {
    /// A point in the arena.
    Spot(Vec2),
    /// The face of the oldest paddle on this side, which carries the ball as it waits. The serve
    /// goes away from that paddle, whoever scored.
    Paddle(Side),
}

/// Who receives the serve after a point.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServeTo {
    /// Whoever missed.
    Loser,
    /// Whoever scored.
    Scorer,
}

/// The velocity of a serve.
#[derive(Reflect, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub enum Launch {
    /// At one speed, at any angle within a limit.
    Spread {
        /// Pixels a second.
        speed: f32,
        /// Degrees either side of straight.
        max_angle: f32,
    },
    /// One of these at random. x is towards the receiver and y is along the receiver's edge.
    OneOf(Vec<Vec2>),
}

impl Default for Rules {
    fn default() -> Self {
        Self::modern()
    }
}

impl Rules {
    /// Aimed returns that get faster, first to 11 and two clear.
    pub fn modern() -> Self {
        Self {
            arena: vec2(800.0, 600.0),
            walls: vec![Side::Top, Side::Bottom],
            goals: vec![Goal::at(Side::Left), Goal::at(Side::Right)],
            paddles: vec![Side::Left, Side::Right],
            paddle_size: vec2(15.0, 100.0),
            handicaps: [1.0; 4],
            paddle_inset: 20.0,
            paddle_speed: 400.0,
            balls: 1,
            ball_size: Vec2::splat(15.0),
            serve_delay: 1.0,
            serve_from: ServeFrom::Spot(Vec2::ZERO),
            serve_to: ServeTo::Loser,
            launch: Launch::Spread { speed: 360.0, max_angle: 30.0 },
            // At 1,000 px/s a straight return takes 0.72 s. A player who reacts in a quarter of a
            // second can still cover five sixths of the goal from the centre.
            bounce: Bounce::Aimed { max_angle: 60.0, speed_up: 1.05, max_speed: 1000.0 },
            speed_limit: 1000.0,
            points: NonZeroU32::new(11),
            lead: 2,
            stall_after: Some(10.0),
        }
    }

    /// The textbook game: mirror bounces at one speed.
    pub fn classic() -> Self {
        Self {
            serve_delay: 0.0,
            serve_to: ServeTo::Scorer,
            launch: Launch::OneOf(vec![vec2(300.0, 200.0)]),
            bounce: Bounce::Mirror,
            lead: 1,
            ..Self::modern()
        }
    }

    /// After the arcade machine of 1972, whose 375x246 field is stretched over the arena.
    pub fn arcade() -> Self {
        let modern = Self::modern();
        let pixel = modern.arena / vec2(375.0, 246.0);
        // The machine moved the ball a whole number of its pixels in each of 60 frames a second.
        let step = pixel * 60.0;
        Self {
            paddle_size: pixel * vec2(4.0, 15.0),
            // Enough to overtake the steepest ball, and still fine enough for a key to aim with.
            paddle_speed: 540.0,
            ball_size: pixel * 4.0,
            serve_delay: 1.7,
            launch: Launch::OneOf(vec![step * vec2(2.0, 1.0), step * vec2(2.0, -1.0)]),
            bounce: Bounce::Zones {
                sideways: [-3.0, -2.0, -1.0, 0.0, 0.0, 1.0, 2.0, 3.0].map(|steps| steps * step.y),
                forward: [(0, 2.0), (4, 3.0), (12, 4.0)].map(|(hit, steps)| (hit, steps * step.x)),
            },
            lead: 1,
            ..modern
        }
    }

    /// Who receives the serve after a point at this goal.
    pub fn receiver(&self, goal: Goal) -> Side {
        match self.serve_to {
            ServeTo::Loser => goal.edge,
            ServeTo::Scorer => goal.scorer,
        }
    }

    /// Where a paddle that has a side to itself starts.
    pub fn paddle_position(&self, side: Side) -> Vec2 {
        let inset = self.paddle_inset + self.paddle_size.x / 2.0;
        side.outward() * (self.arena / 2.0 - inset)
    }

    /// The box of the paddle on a side.
    pub fn paddle_collider(&self, side: Side) -> Collider {
        let length = self.paddle_size.y * self.handicaps[side as usize];
        Collider { size: side.outward().abs() * self.paddle_size.x + side.along() * length }
    }
}

/// The built-in rules by name.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum RuleSet {
    /// [`Rules::modern`]
    #[default]
    Modern,
    /// [`Rules::classic`]
    Classic,
    /// [`Rules::arcade`]
    #[serde(rename = "1972")]
    Arcade,
}

impl Named for RuleSet {
    const ALL: &[Self] = &[Self::Modern, Self::Classic, Self::Arcade];

    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Modern => ["modern", "Aim with the paddle; each return is faster; win by two"],
            Self::Classic => ["classic", "Mirror bounces at one speed"],
            Self::Arcade => ["1972", "Short paddles with eight zones, after the arcade machine"],
        }
    }
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Self {
        match set {
            RuleSet::Modern => Self::modern(),
            RuleSet::Classic => Self::classic(),
            RuleSet::Arcade => Self::arcade(),
        }
    }
}
