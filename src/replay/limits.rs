//! What a replay may hold. A file comes from anyone, and all that is in it goes into the world.

use bevy::prelude::*;

use super::{Replay, ReplayError, Summary, data::Tracks, keyframes::Keyframes};
use crate::{
    controls::MatchPlan,
    game::{Ball, Goal, MatchStats, Paddle, Phase, Rally, Random, Rules, Score, Stage, Twists},
    physics::{
        Arena, Collider, Gravity, InexactTicks, InsideSensors, Position, Side, SpeedLimit,
        Velocity, Wall,
    },
    state::{Breach, SaveApp, SpawnCounter, TICKS_PER_SECOND, TickCount, limits, saved_name},
};

pub(super) fn plugin(app: &mut App) {
    fn few(count: impl Into<u64>) -> bool {
        count.into() < MAX_COUNT
    }

    app.limit_saved(0..=MAX_BALLS, |_: &Ball| true)
        .limit_saved(0..=MAX_BALLS, |rally: &Rally| few(rally.returns))
        .limit_saved(0..=MAX_PIECES, |_: &Wall| true)
        .limit_saved(0..=MAX_PIECES, |_: &Goal| true)
        .limit_saved(0..=MAX_PIECES, |paddle: &Paddle| paddle.speed.abs() <= MAX_SPEED)
        .limit_saved(0..=MAX_ENTITIES, |position: &Position| position.is_finite())
        .limit_saved(0..=MAX_ENTITIES, |velocity: &Velocity| velocity.length() <= MAX_SPEED)
        .limit_saved(0..=MAX_ENTITIES, |collider: &Collider| is_an_extent(collider.size));

    // The game cannot run without these.
    app.limit_saved(1..=1, |arena: &Arena| is_a_size(arena.size))
        .limit_saved(1..=1, are_playable)
        .limit_saved(1..=1, is_a_score)
        .limit_saved(1..=1, |stats: &MatchStats| few(stats.ticks) && few(stats.returns))
        .limit_saved(1..=1, |count: &TickCount| few(count.0))
        .limit_saved(1..=1, |count: &InexactTicks| few(count.0))
        .limit_saved(1..=1, |count: &SpawnCounter| few(count.0))
        .limit_saved(1..=1, |_: &Gravity| true)
        .limit_saved(1..=1, |_: &InsideSensors| true)
        .limit_saved(1..=1, |_: &Phase| true)
        .limit_saved(1..=1, |_: &Random| true)
        .limit_saved(1..=1, |_: &SpeedLimit| true)
        .limit_saved(1..=1, |_: &Twists| true);
}

pub(super) const MAX_BYTES: usize = 64_000_000;
pub(crate) const MAX_SUMMARY_BYTES: usize = 1_000_000;
pub(crate) const MAX_TICKS: u32 = 6 * 3600 * TICKS_PER_SECOND;
/// Between two snapshots.
pub(super) const MAX_GAP: u32 = TICKS_PER_SECOND;
pub(crate) const MAX_IMPACTS: usize = 250_000;

const MAX_ENTITIES: usize = 2000;
const MAX_BALLS: usize = 100;
/// Of paddles, of walls and of goals.
const MAX_PIECES: usize = 16;
const MAX_PARTS: usize = 256;
const MAX_PIXELS: f32 = 2000.0;
const MAX_SPEED: f32 = 1e6;
/// Far more than any match reaches, and far from overflowing.
const MAX_COUNT: u64 = 1 << 30;

fn require(holds: bool, cause: &str) -> Result<(), ReplayError> {
    if holds { Ok(()) } else { Err(ReplayError::PastALimit(cause.into())) }
}

fn is_a_size(size: Vec2) -> bool {
    size.cmpgt(Vec2::ZERO).all() && is_an_extent(size)
}

/// A body may be a line or a point.
fn is_an_extent(size: Vec2) -> bool {
    size.cmpge(Vec2::ZERO).all() && size.cmple(Vec2::splat(MAX_PIXELS)).all()
}

fn is_a_score(score: &Score) -> bool {
    Side::ALL.into_iter().all(|side| u64::from(score[side]) < MAX_COUNT)
}

/// NaN is the one number that is not equal to itself.
fn has_no_nan<T: PartialEq + Clone>(value: &T) -> bool {
    *value == value.clone()
}

fn are_playable(rules: &Rules) -> bool {
    let paddles = rules.paddles.iter().map(|&side| rules.paddle_collider(side).size);
    [rules.arena, rules.ball_size].into_iter().chain(paddles).all(is_a_size)
        && has_no_nan(rules)
        && rules.balls as usize <= MAX_BALLS
        && rules.paddles.len().max(rules.walls.len()).max(rules.goals.len()) <= MAX_PIECES
}

pub(super) fn check_summary(Summary { score, plan, .. }: &Summary) -> Result<(), ReplayError> {
    require(is_a_score(score), "its score is absurd")?;
    check_plan(plan).map_err(ReplayError::PastALimit)
}

/// A host's offer is held to these too.
pub(crate) fn check_plan(plan: &MatchPlan) -> Result<(), String> {
    let (stage, length) = (&plan.stage, |text: &str| text.chars().count());
    let words_fit = length(&stage.title) <= Stage::LONGEST_TITLE
        && length(&stage.description) <= Stage::LONGEST_DESCRIPTION;
    let limits = [
        (are_playable(&plan.rules), "its rules have an absurd number in them"),
        (has_no_nan(stage), "its stage has an absurd number in it"),
        (plan.players.0.len() <= MAX_PIECES, "it has too many players"),
        (stage.props.len() <= MAX_ENTITIES, "its stage has too many bodies"),
        (
            stage.props.iter().all(|prop| is_an_extent(prop.collider.size)),
            "a body has an absurd size",
        ),
        (
            stage.props.iter().all(|prop| prop.velocity.length() <= MAX_SPEED),
            "a body has an absurd speed",
        ),
        (words_fit, "its stage's words are too long"),
    ];
    limits.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, cause)| Err(cause.into()))
}

/// All that can be checked with no app to say what its parts are.
pub(super) fn check(replay: &Replay) -> Result<(), ReplayError> {
    let Tracks { points, best_rally, keyframes, .. } = &replay.body;
    let (ticks, span) = (keyframes.ticks(), replay.ticks());
    let is_in_order = !ticks.is_empty()
        && keyframes.is_whole()
        && ticks.is_sorted_by(|a, b| a < b && b - a <= MAX_GAP)
        && points.is_sorted_by_key(|point| point.tick)
        && points
            .iter()
            .map(|point| &point.tick)
            .chain(best_rally.iter().flatten())
            .all(|tick| span.contains(tick))
        && best_rally.is_none_or(|ends| ends.is_sorted());
    if !is_in_order {
        return Err(ReplayError::Damaged("its ticks are out of order".into()));
    }
    let is_short = span.end() - span.start() <= MAX_TICKS && u64::from(*span.end()) < MAX_COUNT;
    require(is_short, "it is longer than six hours")?;
    check_size(keyframes)
}

fn check_size(frames: &Keyframes) -> Result<(), ReplayError> {
    let state: usize = frames.names().map(|(.., most_bytes)| most_bytes).sum();
    require(frames.names().count() <= MAX_PARTS, "it has more than 256 saved names")?;
    require(state <= 1_000_000, "a snapshot is larger than 1 MB")?;
    for entities in frames.all_entities() {
        let count =
            entities.map_err(|_| ReplayError::Damaged("its entities cannot be read".into()))?.len();
        require(count <= MAX_ENTITIES, "it has more than 2000 entities")?;
    }
    Ok(())
}

/// Holds every value that a replay ever has to the limits that an app's plugins have set.
pub(super) fn check_state(world: &World, replay: &Replay) -> Result<(), ReplayError> {
    let keyframes = &replay.body.keyframes;
    for (name, check) in limits(world) {
        let outcome =
            keyframes.all_of(name).try_for_each(|part| check(&part.or(Err(Breach::Unreadable))?));
        outcome.map_err(|breach| match breach {
            Breach::Unreadable => ReplayError::Damaged(format!("its `{name}` cannot be read")),
            Breach::TooFew => ReplayError::Damaged(format!("its `{name}` is missing")),
            Breach::MoreThan(most) => {
                ReplayError::PastALimit(format!("it has more than {most} of `{name}`"))
            }
            Breach::Absurd => ReplayError::PastALimit(format!("it has an absurd `{name}`")),
        })?;
    }
    let last = saved_name::<Score>(world).and_then(|name| keyframes.all_of(name).last());
    match last.and_then(|part| part.ok()?.values::<Score>().ok()).as_deref() {
        Some([(_, last)]) if *last == replay.summary.score => Ok(()),
        _ => Err(ReplayError::Damaged("its score is not the match's".into())),
    }
}
