//! Playing on from a moment of a replay.

use bevy::prelude::*;

use crate::{
    app::screens::{
        flow::Choose,
        lineup::Practice,
        states::{GoTo, Menu, Mode},
        widgets::{Notices, Topic},
    },
    app::storage::Settings,
    controls::{Player, Players},
    game::Phase,
    physics::Side,
    replay::Playback,
};

/// The computer keeps the level that it had, and takes any other person's paddle.
pub(super) fn take_over(world: &mut World, side: Side) {
    if *world.resource::<Phase>() != Phase::Playing {
        let words = "The match is over by now. Go back to take it over".into();
        return world.resource_mut::<Notices>().set(Topic::OpeningAFile, Some(words));
    }
    let mut plan = world.resource::<Playback>().replay().summary().plan.clone();
    plan.players.replace_people(world.resource::<Settings>().opponent);
    let Players(players) = &mut plan.players;
    match players.iter_mut().find(|(own, _)| *own == side) {
        Some((_, player)) => *player = Player::Human(vec![]),
        None => players.push((side, Player::Human(vec![]))),
    }
    // Whatever the file says that it is, it is not one of this game's stages.
    plan.stage.name = None;

    let from = Some(Playback::moment(world));
    world.insert_resource(Practice { from, last_try: None });
    Choose(plan, GoTo::Afresh(Mode::Practice, Menu::None)).apply(world);
}
