//! A ball past a goal is a point.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Ball, Phase, Rules, Score, Scored, Serving, goal::Goals};
use crate::{
    physics::{Collider, Position, Side},
    state::SpawnOrder,
};

/// Gives a point for each ball that is wholly past a goal, and sends it back to be served.
pub fn scoring(
    balls: Query<(Entity, &SpawnOrder, &Position, &Collider), (With<Ball>, Without<Serving>)>,
    goals: Goals,
    mut scorekeeper: Scorekeeper,
) {
    for point in goals.crossed_by(balls.iter()) {
        scorekeeper.award(point);
    }
}

/// A system parameter that gives points, for a goal or for anything else.
#[derive(SystemParam)]
pub struct Scorekeeper<'w, 's> {
    commands: Commands<'w, 's>,
    rules: Res<'w, Rules>,
    score: ResMut<'w, Score>,
    phase: ResMut<'w, Phase>,
    points: MessageWriter<'w, Scored>,
    balls: Query<'w, 's, Entity, With<Ball>>,
}

impl Scorekeeper<'_, '_> {
    /// Counts a point and tells of it, unless the match is over. Says whether it counted.
    pub fn award(&mut self, point: Scored) -> bool {
        let Self { commands, rules, score, phase, points, balls } = self;
        if **phase != Phase::Playing {
            return false;
        }
        score[point.goal.scorer] += 1;
        points.write(point);
        if balls.contains(point.ball) {
            let serving = Serving::towards(rules.receiver(point.goal), rules);
            commands.entity(point.ball).try_insert(serving);
        }
        if let Some(winner) = score.winner(rules) {
            **phase = Phase::Won(winner);
            // Every ball waits for the next match.
            for ball in balls.iter() {
                commands.entity(ball).try_insert_if_new(Serving::to_anyone(rules));
            }
        }
        commands.trigger(point);
        true
    }

    /// Makes a point the winning one, by giving its scorer all the others that they need.
    pub fn award_match(&mut self, point: Scored) -> bool {
        if let (Phase::Playing, Some(points)) = (*self.phase, self.rules.points) {
            let others = Side::ALL.into_iter().filter(|&side| side != point.goal.scorer);
            let clear = others.map(|side| self.score[side].saturating_add(self.rules.lead));
            let needed = clear.fold(points.get(), u32::max);
            self.score[point.goal.scorer] = self.score[point.goal.scorer].max(needed - 1);
        }
        self.award(point)
    }
}
