//! The page at the end of a match.

use bevy::prelude::*;

use super::{items::Item, online, page::Page};
use crate::{
    controls::{Level, Opponent},
    desktop::Tint,
    game::{MatchStats, Phase, Score},
    net::Standing,
    physics::Side,
    screens::{
        lineup::Chosen,
        online::Room,
        replays::{Clip, Recording},
        results::{Attempt, Series, rally_feat, result_feat},
    },
    stages::{BuiltIn, LADDER},
    state::clock,
    storage::{Feat, Mark, Records},
    text::Named,
};

/// The points of both sides, or the returns of a survival rally.
pub(super) fn score(world: &World) -> String {
    let score = world.resource::<Score>();
    match world.resource::<Chosen>().0.stage.is_survival {
        true => world.resource::<MatchStats>().longest_rally.to_string(),
        false => format!("{}-{}", score[Side::Left], score[Side::Right]),
    }
}

pub(super) fn page(world: &World) -> Option<Page> {
    let Phase::Won(winner) = *world.resource() else { return None };
    let (chosen, stats, attempt) =
        (world.resource::<Chosen>(), world.resource::<MatchStats>(), world.resource::<Attempt>());
    let (stage, room) = (&chosen.0.stage, world.get_resource::<Room>());
    let is_here = |&side: &Side| room.is_none_or(|room| room.session.role().side() == side);
    let people: Vec<Side> = chosen.0.players.people().filter(is_here).collect();
    let (has_won, result) =
        (people.contains(&winner), result_feat(chosen, winner, *world.resource()));
    let is_new = |feat: &Option<Feat>| feat.as_ref().is_some_and(|feat| attempt.is_new_best(feat));
    let is_best_rally = is_new(&rally_feat(chosen, stats));

    let is_won = |stage: &BuiltIn| world.resource::<Records>().mark(stage.name()).is_some();
    let is_champion = chosen.rung() == Some(LADDER.len() - 1) && LADDER.iter().all(is_won);

    let (heading, tint) = match (&result, people.len()) {
        _ if stage.is_survival => ("Rally over".into(), Tint::Ink),
        (Some(Feat::Stage(..)), _) if is_champion => ("You are the champion".into(), Tint::Good),
        (Some(Feat::Stage(..)), _) => ("Stage won".into(), Tint::Side(winner)),
        (_, 1) if has_won => ("You win".into(), Tint::Side(winner)),
        (_, 1) if room.is_some() => ("Your opponent wins".into(), Tint::Side(winner)),
        (_, 1) => ("The computer wins".into(), Tint::Side(winner)),
        _ => (format!("{winner} wins"), Tint::Side(winner)),
    };
    let mark = match result {
        Some(Feat::Stage(_, Mark::Clean)) if is_new(&result) => "★ New best: a clean win",
        Some(Feat::Stage(_, Mark::Clean)) => "★ A clean win",
        _ => "",
    };
    let rally = match stats.longest_rally {
        _ if !is_best_rally => String::new(),
        _ if stage.is_survival => "New best".into(),
        // With nothing to beat, a short rally is no news.
        ..5 if attempt.is_the_first() => String::new(),
        returns => format!("New best: a rally of {returns}"),
    };
    let figures = [
        (!stage.is_survival).then(|| format!("Longest rally {}", stats.longest_rally)),
        Some(format!("Time {}", clock(stats.ticks))),
        attempt.is_practice.then(|| "Practice".into()),
        (attempt.is_assisted && !people.is_empty()).then(|| "Assisted".into()),
    ];

    let replay = Recording::latest(world);
    let options = (!people.is_empty() && room.is_none()).then_some(Item::ChangeOptions);
    let items = [
        next(chosen).filter(|_| has_won && !attempt.is_practice),
        room.is_none_or(|it| !matches!(it.session.standing(), Standing::Closed(_)))
            .then_some(Item::Rematch),
        replay.as_ref().and_then(|it| it.best_rally()).map(|_| Item::Watch(Clip::BestRally)),
        replay.map(|_| Item::Watch(Clip::WholeMatch)),
        options,
        Some(if room.is_some() { Item::Leave } else { Item::Title }),
        Some(Item::Quit),
    ];
    let page = Page {
        emblem: Some(score(world)),
        heading: Some((heading, tint)),
        items: items.into_iter().flatten().collect(),
        celebrates: has_won || stage.is_survival && is_best_rally,
        ..default()
    };
    Some(
        page.with_line(world.resource::<Series>().tally().unwrap_or_default(), Tint::Ink)
            .with_line(mark, Tint::Good)
            .with_line(rally, Tint::Good)
            .with_line(
                figures.into_iter().flatten().collect::<Vec<_>>().join("   ·   "),
                Tint::Quiet,
            )
            .with_line(room.map(online::status).unwrap_or_default(), Tint::Quiet),
    )
}

/// The step up from a match that has been won.
fn next(chosen: &Chosen) -> Option<Item> {
    let level = chosen
        .opponent()
        .and_then(Opponent::level)
        .and_then(|beaten| Level::ALL.iter().find(|&&it| it > beaten));
    let stage = chosen.rung().map(|place| place + 1).filter(|&place| place < LADDER.len());
    level.copied().map(Item::NextLevel).or(stage.map(Item::NextStage))
}
