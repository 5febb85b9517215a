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

        if let Some(winner) = score.winner(&rules) {
            *phase = Phase::Won(winner);
            put_away(balls.iter().map(|(ball, ..)| ball), &rules, &mut commands);
        }
        commands.trigger(point);
    }
}

/// Once the match is won, every ball waits for the next.
fn put_away(balls: impl Iterator<Item = Entity>, rules: &Rules, commands: &mut Commands) {
    for ball in balls {
        commands.entity(ball).try_insert_if_new(Serving::to_anyone(rules));
    }
}
