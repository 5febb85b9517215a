//! What the viewer's buttons and keys do.

use bevy::prelude::*;

use super::viewer::{Viewing, leave, report};
use crate::{
    app::screens::{
        file_request::FileRequest,
        flow,
        lineup::{self, Practice},
        states::{Menu, Screen},
        widgets::{Notices, Topic},
    },
    app::storage::{Keeping, ReplayStore, Settings},
    controls::{Player, Players},
    desktop::{
        Paused,
        clock::{GameClock, stop_clock},
    },
    game::Phase,
    physics::Side,
    replay::Playback,
    state::ticks,
};

/// The seconds before a point that going to it shows.
const RUN_UP: f32 = 3.0;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    PlayOrPause,
    /// So many ticks on, and paused.
    Step(i32),
    /// So many ticks on.
    Skip(i32),
    /// To this tick.
    GoTo(u32),
    PreviousPoint,
    NextPoint,
    /// This many times as fast.
    Speed(f32),
    TakeOver(Side),
    Keep,
    Download,
    Leave,
}

impl Action {
    pub fn perform(self, world: &mut World) {
        let Some(playback) = world.get_resource::<Playback>() else { return };
        let (now, replay) = (playback.tick(), playback.replay().clone());
        let (first, last) = replay.ticks().into_inner();
        let run_ups =
            replay.points().iter().map(|point| point.tick.saturating_sub(ticks(RUN_UP)).max(first));
        match self {
            Self::PlayOrPause => {
                if now == last {
                    seek(world, first);
                }
                world.resource_mut::<Paused>().toggle();
            }
            Self::Step(ticks) => {
                stop_clock(world);
                seek(world, now.saturating_add_signed(ticks));
            }
            Self::Skip(ticks) => seek(world, now.saturating_add_signed(ticks)),
            Self::GoTo(tick) => seek(world, tick),
            Self::NextPoint => {
                seek(world, run_ups.filter(|&tick| tick > now).min().unwrap_or(last))
            }
            // As on a music player, a second press soon after goes to the one before.
            Self::PreviousPoint => {
                seek(world, run_ups.filter(|&tick| tick + ticks(0.5) < now).max().unwrap_or(first))
            }
            Self::Speed(factor) => {
                let speed = &mut world.resource_mut::<GameClock>().into_inner().speed;
                *speed = Some((speed.unwrap_or(1.0) * factor).clamp(0.125, 8.0));
            }
            Self::TakeOver(side) => take_over(world, side),
            Self::Keep => toggle_keeping(world),
            Self::Download => {
                let name =
                    world.resource::<Viewing>().path.as_ref().and_then(|path| path.file_name());
                let name = name.map_or("match.pong".into(), |name| name.to_string_lossy().into());
                world.trigger(FileRequest::Save { name, bytes: replay.to_bytes() });
            }
            Self::Leave => leave(world),
        }
    }
}

fn seek(world: &mut World, tick: u32) {
    world.resource_mut::<Viewing>().until = None;
    let outcome = Playback::seek(world, tick);
    report(world, None, outcome);
}

/// The computer keeps the level that it had, and takes any other person's paddle.
fn take_over(world: &mut World, side: Side) {
    if *world.resource::<Phase>() != Phase::Playing {
        let words = "The match is over by now. Go back to take it over".into();
        world.resource_mut::<Notices>().set(Topic::OpeningAFile, Some(words));
        return;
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
    lineup::choose(world, plan);
    world.insert_resource(Practice { from, last_try: None });
    world.insert_resource(NextState::Pending(Screen::Match));
    flow::open(world, Menu::None);
}

fn toggle_keeping(world: &mut World) {
    let (Some(store), Some(path)) =
        (world.get_resource::<ReplayStore>(), &world.resource::<Viewing>().path)
    else {
        return;
    };
    let error = store.set_kept(path, store.keeping(path) == Keeping::Recent).err();
    world.resource_mut::<Viewing>().keeping = Some(store.keeping(path));
    let words = error.map(|error| format!("The replay could not be marked: {error}"));
    world.resource_mut::<Notices>().set(Topic::SavingReplays, words);
}
