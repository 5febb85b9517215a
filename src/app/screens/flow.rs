//! The ways between the menus and a match.

use bevy::prelude::*;

use super::{
    lineup::{self, Chosen, Practice},
    states::{Menu, Screen},
    widgets::Nav,
};
use crate::{
    app::storage::Settings,
    controls::{Level, MatchPlan, Player},
    desktop::{PauseCause, Paused},
    game::{Phase, Rules},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            pause_on_escape,
            follow_the_match.run_if(in_state(Screen::Match).and_then(in_state(Menu::None))),
        )
            .chain(),
    )
    .add_systems(OnEnter(Menu::Result), |mut paused: ResMut<Paused>| {
        paused.pause(PauseCause::Asked)
    });
}

/// Lets the last point sink in, and keeps keys that are still held from skipping what follows.
const SECONDS_BEFORE_RESULT: f32 = 1.0;

pub fn go_to_title(world: &mut World) {
    go_to(world, Screen::Title, Menu::Title);
}

pub(super) fn go_to(world: &mut World, screen: Screen, menu: Menu) {
    world.insert_resource(NextState::PendingIfNeq(screen));
    open(world, menu);
}

pub(super) fn open(world: &mut World, menu: Menu) {
    world.insert_resource(NextState::Pending(menu));
}

pub(super) fn go_to_more(world: &mut World) {
    go_to(world, Screen::Title, Menu::More);
}

pub(super) fn quit(world: &mut World) {
    world.write_message(AppExit::Success);
}

pub(super) fn resume(world: &mut World) {
    world.resource_mut::<Paused>().resume();
    open(world, Menu::None);
}

pub(super) fn play(world: &mut World, plan: MatchPlan) {
    lineup::choose(world, plan);
    go_to(world, Screen::Match, Menu::None);
}

pub(super) fn brief(world: &mut World, stage: MatchPlan) {
    lineup::choose(world, stage);
    go_to(world, Screen::Title, Menu::Briefing);
}

/// The same match again, seed and all.
pub(super) fn restart(world: &mut World) {
    lineup::begin(world);
    open(world, Menu::None);
}

pub(super) fn rematch(world: &mut World) {
    if let Some(mut practice) = world.get_resource_mut::<Practice>() {
        (practice.from, practice.last_try) = (None, None);
    }
    let seed = &mut world.resource_mut::<Chosen>().into_inner().0.seed;
    seed.0 = seed.0.wrapping_add(1);
    restart(world);
}

pub(super) fn rematch_against(world: &mut World, level: Level) {
    world.resource_mut::<Settings>().opponent = level.into();
    for (_, player) in &mut world.resource_mut::<Chosen>().0.players.0 {
        if let Player::Computer(old) = player {
            *old = level;
        }
    }
    rematch(world);
}

/// Goes to the menu that a match like the last one is started from.
pub(super) fn change_options(world: &mut World) {
    if world.resource::<Chosen>().0.stage.is_plain() {
        world.resource_scope(|world, mut settings| {
            lineup::to_options(world.resource(), world.resource(), &mut settings)
        });
        go_to(world, Screen::Title, Menu::Options);
    } else {
        go_to(world, Screen::Title, Menu::Briefing);
    }
}

/// Goes to the menu that the chosen stage is listed in.
pub(super) fn leave_the_stage(world: &mut World) {
    let menu = if world.resource::<Chosen>().rung().is_some() { Menu::Stages } else { Menu::More };
    go_to(world, Screen::Title, menu);
}

/// Leaves the arena with no match in it.
pub fn clear_arena(world: &mut World) {
    let rules = Rules { walls: vec![], goals: vec![], paddles: vec![], balls: 0, ..default() };
    MatchPlan { rules, ..default() }.start(world);
}

fn pause_on_escape(
    mut navs: MessageReader<Nav>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    phase: Res<Phase>,
    mut paused: ResMut<Paused>,
) {
    let is_asked = navs.read().filter(|&&nav| nav == Nav::Escape).count() > 0;
    if is_asked && *screen == Screen::Match && *menu == Menu::None && *phase == Phase::Playing {
        paused.pause(PauseCause::Asked);
    }
}

fn follow_the_match(
    (phase, time): (Res<Phase>, Res<Time<Real>>),
    mut since_win: Local<f32>,
    paused: Res<Paused>,
    mut menu: ResMut<NextState<Menu>>,
) {
    *since_win = if *phase == Phase::Playing { 0.0 } else { *since_win + time.delta_secs() };
    if *since_win > SECONDS_BEFORE_RESULT {
        *since_win = 0.0;
        menu.set(Menu::SlowMotion);
    } else if paused.cause().is_some() {
        menu.set(Menu::Pause);
    }
}
