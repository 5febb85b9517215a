//! A rally that is going nowhere starts again.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Ball, Paddle, Rally, Rules, Serving, TickApp, returns::return_balls};
use crate::{
    physics::{Collider, Ghost, Impact, Layers, Pass, PassSystems},
    state::{TickCount, save_where_found, ticks},
};

pub(super) fn plugin(app: &mut App) {
    // A stall takes seconds, so there is no need to look in every tick.
    let is_an_eighth_tick = |now: Res<TickCount>| now.0.is_multiple_of(8);
    app.register_required_components::<Rally, LastObstacle>()
        .add_systems(Pass, note_obstacles.after(return_balls).in_set(PassSystems::Rules))
        .add_referee(serve_stalled_balls.run_if(is_an_eighth_tick));
    save_where_found::<LastObstacle>(app, "last_obstacle");
}

/// The obstacle that a ball hit last, as it was then. If it goes or changes, as a brick does, the
/// rally is getting somewhere.
#[derive(Component, Serialize, Deserialize, Clone, Copy, Default)]
#[component(clone_behavior = Ignore)]
struct LastObstacle {
    #[entities]
    entity: Option<Entity>,
    shape: Option<(Collider, Option<Layers>)>,
}

type Obstacles<'w, 's> = Query<
    'w,
    's,
    (&'static Collider, Option<&'static Layers>),
    (Without<Ghost>, Without<Ball>, Without<Paddle>),
>;

impl LastObstacle {
    fn of(entity: Entity, obstacles: &Obstacles) -> Self {
        let shape = obstacles.get(entity).ok().map(|(&size, layers)| (size, layers.copied()));
        Self { entity: shape.map(|_| entity), shape }
    }
}

fn note_obstacles(
    mut impacts: MessageReader<Impact>,
    mut balls: Query<(&mut LastObstacle, &mut Rally)>,
    obstacles: Obstacles,
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        if let Ok((mut last, mut rally)) = balls.get_mut(hit.entity) {
            // A fast ball may hit several things in one tick.
            notice_change(&mut last, &mut rally, &obstacles);
            if obstacles.contains(hit.other) {
                *last = LastObstacle::of(hit.other, &obstacles);
            }
        }
    }
}

fn notice_change(last: &mut LastObstacle, rally: &mut Rally, obstacles: &Obstacles) {
    if last.entity.is_some_and(|entity| LastObstacle::of(entity, obstacles).shape != last.shape) {
        (*last, rally.idle_ticks) = (default(), 0);
    }
}

fn serve_stalled_balls(
    mut commands: Commands,
    rules: Res<Rules>,
    mut balls: Query<(Entity, &mut Rally, &mut LastObstacle), Without<Serving>>,
    obstacles: Obstacles,
) {
    for (ball, mut rally, mut last) in &mut balls {
        notice_change(&mut last, &mut rally, &obstacles);
        if rules.stall_after.is_some_and(|seconds| rally.idle_ticks >= ticks(seconds)) {
            commands.entity(ball).try_insert_if_new(Serving::to_anyone(&rules));
        }
    }
}
