//! Points, and winning.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

use super::{Ball, PongSystems, Rules, ServeTo, Serving};
use crate::physics::{Arena, Collider, Position, Side, SpawnOrder};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Score>()
        .init_resource::<Phase>()
        .add_message::<Scored>()
        .add_systems(FixedUpdate, scoring.in_set(PongSystems::Scoring));
}

/// Makes an edge of the arena a goal.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(SpawnOrder)]
pub struct Goal {
    /// The edge that a ball has to cross.
    pub edge: Side,
    /// Who gets the point.
    pub scorer: Side,
}

impl Goal {
    /// A goal that scores for the player across from it.
    pub const fn at(edge: Side) -> Self {
        Self { edge, scorer: edge.opposite() }
    }
}

/// Each side's points: `score[Side::Left]`.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score([u32; 4]);

impl Score {
    /// The side that has won under these rules, if any has.
    pub fn winner(self, rules: &Rules) -> Option<Side> {
        let target = rules.points?.get();
        Side::ALL.into_iter().find(|&side| {
            let clear_of =
                |other| other == side || self[side].saturating_sub(self[other]) >= rules.lead;
            self[side] >= target && Side::ALL.into_iter().all(clear_of)
        })
    }

    /// Whether one more point would win the match for a side.
    pub fn is_match_point(mut self, side: Side, rules: &Rules) -> bool {
        self[side] += 1;
        self.winner(rules) == Some(side)
    }
}

impl Index<Side> for Score {
    type Output = u32;

    fn index(&self, side: Side) -> &u32 {
        &self.0[side as usize]
    }
}

impl IndexMut<Side> for Score {
    fn index_mut(&mut self, side: Side) -> &mut u32 {
        &mut self.0[side as usize]
    }
}

/// Whether the match is still on.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Balls are served and points count.
    #[default]
    Playing,
    /// Every ball waits for the next match.
    Won(Side),
}

/// A point has been scored.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// The ball, which by now is waiting to be served.
    pub ball: Entity,
    /// The goal that it crossed.
    pub goal: Goal,
    /// Where it was at the end of that tick.
    pub position: Vec2,
}

/// Gives a point for each ball that is wholly past a goal, and sends it back to be served.
pub fn scoring(
    mut commands: Commands,
    (rules, arena): (Res<Rules>, Res<Arena>),
    (mut score, mut phase): (ResMut<Score>, ResMut<Phase>),
    balls: Query<(Entity, &SpawnOrder, &Position, &Collider), (With<Ball>, Without<Serving>)>,
    goals: Query<(&Goal, &SpawnOrder)>,
    mut points: MessageWriter<Scored>,
) {
    let mut scored = Vec::new();
    for (ball, order, position, collider) in &balls {
        let past = position.abs() - collider.half() - arena.half();
        let crossed = goals.iter().filter(|(goal, _)| {
            past[goal.edge.axis() as usize] > 0.0 && position.dot(goal.edge.outward()) > 0.0
        });
        if let Some((&goal, _)) = crossed.min_by_key(|(_, order)| **order) {
            scored.push((order, Scored { ball, goal, position: position.0 }));
        }
    }
    scored.sort_by_key(|&(order, _)| order);

    for (_, point) in scored {
        if *phase != Phase::Playing {
            break;
        }
        score[point.goal.scorer] += 1;
        points.write(point);
        let receiver = match rules.serve_to {
            ServeTo::Loser => point.goal.edge,
            ServeTo::Scorer => point.goal.scorer,
        };
        commands.entity(point.ball).insert(Serving::towards(receiver, &rules));

        if let Some(winner) = score.winner(&rules) {
            *phase = Phase::Won(winner);
            for (ball, ..) in &balls {
                commands.entity(ball).insert_if_new(Serving::to_anyone(&rules));
            }
        }
    }
}
