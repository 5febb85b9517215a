//! Which sound each thing in a match makes.

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{Cue, ImpactSound, PlayCue};
use crate::{
    controls::Keyboard,
    desktop::{ArenaUse, Paused, Shown, ShownApp, clock::GameClock},
    game::{Ball, Paddle, Phase, Rules, Score, Scored, Served, Stage},
    physics::Impact,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (hear_the_count, hear_the_rally, hear_points).chain().in_set(CueSystems);
    app.add_shown::<Served>().add_systems(Update, systems.run_if(resource_exists::<Rules>));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CueSystems;

fn hear_the_count(
    (clock, paused): (Res<GameClock>, Res<Paused>),
    mut last: Local<Option<u8>>,
    mut sounds: MessageWriter<PlayCue>,
) {
    let count = clock.countdown(*paused);
    if std::mem::replace(&mut *last, count) != count && count.is_some() {
        sounds.write(PlayCue { cue: Cue::Count, x: 0.0 });
    }
}

/// It counts each ball's returns itself, since online they are heard before they are in its `Rally`.
fn hear_the_rally(
    (mut serves, mut impacts): (MessageReader<Shown<Served>>, MessageReader<Shown<Impact>>),
    balls: Query<&Ball>,
    struck: Query<(Option<&Paddle>, Option<&ImpactSound>)>,
    mut returns: Local<EntityHashMap<u32>>,
    mut sounds: MessageWriter<PlayCue>,
) {
    for &Shown(Served(ball)) in serves.read() {
        returns.retain(|&other, _| other != ball && balls.contains(other));
        sounds.write(PlayCue { cue: Cue::Serve, x: 0.0 });
    }
    for impact in impacts.read() {
        let Some(hit) = impact.both_ways().into_iter().find(|hit| balls.contains(hit.entity))
        else {
            continue;
        };
        let cue = match struck.get(hit.other) {
            Ok((Some(paddle), _)) if hit.normal == -paddle.side.outward() => {
                let count = returns.entry(hit.entity).or_default();
                *count += 1;
                Cue::Paddle(*count - 1)
            }
            Ok((_, Some(sound))) => Cue::Impact(sound.0),
            _ => Cue::Wall,
        };
        sounds.write(PlayCue { cue, x: hit.point.x });
    }
}

fn hear_points(
    mut points: MessageReader<Shown<Scored>>,
    (phase, score, rules, stage): (Res<Phase>, Res<Score>, Res<Rules>, Res<Stage>),
    (people, arena_use): (Query<&Paddle, With<Keyboard>>, Res<ArenaUse>),
    mut sounds: MessageWriter<PlayCue>,
) {
    let Some(point) = points.read().last() else { return };
    let is_lost = |winner| !people.is_empty() && people.iter().all(|paddle| paddle.side != winner);
    let news = match *phase {
        // The winning point is shown again in slow motion.
        Phase::Won(_) if *arena_use == ArenaUse::Replay => None,
        Phase::Won(winner) => Some(if is_lost(winner) { Cue::Defeat } else { Cue::Win }),
        Phase::Playing => (!stage.is_a_rally() && score.is_match_point(point.goal.scorer, &rules))
            .then_some(Cue::MatchPoint),
    };
    sounds.write(PlayCue { cue: Cue::Point, x: point.position.x });
    sounds.write_batch(news.map(|cue| PlayCue { cue, x: 0.0 }));
}
