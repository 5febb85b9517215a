//! A ball past a goal is a point.

use bevy::prelude::*;

use super::{Ball, Phase, Rules, Score, Scored, Serving, goal_line::Goals};
use crate::{
    physics::{Collider, Position},
    state::SpawnOrder,
};

/// Gives a point for each ball that is wholly past a goal, and sends it back to be served.
pub fn scoring(
    mut commands: Commands,
    (rules, mut score, mut phase): (Res<Rules>, ResMut<Score>, ResMut<Phase>),
    balls: Query<(Entity, &SpawnOrder, &Position, &Collider), (With<Ball>, Without<Serving>)>,
    goals: Goals,
    mut points: MessageWriter<Scored>,
) {
    for point in goals.crossed_by(balls.iter()) {
        if *phase != Phase::Playing {
            break;
        }
        score[point.goal.scorer] += 1;
        points.write(point);
        commands
            .entity(point.ball)
            .try_insert(Serving::towards(rules.receiver(point.goal), &rules));
        end_if_won(*score, &rules, &mut phase, balls.iter().map(|(ball, ..)| ball), &mut commands);
        commands.trigger(point);
    }
}

/// Once the match is won, every ball waits for the next.
pub(super) fn end_if_won(
    score: Score,
    rules: &Rules,
    phase: &mut ResMut<Phase>,
    balls: impl Iterator<Item = Entity>,
    commands: &mut Commands,
) {
    if let Some(winner) = score.winner(rules) {
        **phase = Phase::Won(winner);
        for ball in balls {
            commands.entity(ball).try_insert_if_new(Serving::to_anyone(rules));
        }
    }
}
