//! The ways between the menus and a match.

use bevy::prelude::*;

use super::{
    lineup::{self, Chosen, Practice},
    states::{InMatch, Menu, Mode},
    widgets::Nav,
};
use crate::{
    app::storage::Settings,
    controls::{Level, MatchPlan, Player},
    desktop::{PauseCause, Paused, clock::stop_clock},
    game::{Phase, Rules},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            pause_on_escape,
            follow_the_match.run_if(in_state(InMatch).and_then(in_state(Menu::None))),
        )
            .chain(),
    )
    .add_systems(OnEnter(Menu::Result), stop_clock);
}

/// Lets the last point sink in, and keeps keys that are still held from skipping what follows.
const SECONDS_BEFORE_RESULT: f32 = 1.0;

pub fn go_to_title(world: &mut World) {
    go_to(world, Mode::Menus, Menu::Title);
}

pub(super) fn go_to(world: &mut World, screen: Mode, menu: Menu) {
    world.insert_resource(NextState::PendingIfNeq(screen));
    open(world, menu);
}

/// Enters a mode afresh, even if it is the present one.
pub(super) fn start(world: &mut World, mode: Mode, menu: Menu) {
    world.insert_resource(NextState::Pending(mode));
    open(world, menu);
}

pub(super) fn open(world: &mut World, menu: Menu) {
    world.insert_resource(NextState::Pending(menu));
}

pub(super) fn go_to_more(world: &mut World) {
    go_to(world, Mode::Menus, Menu::More);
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
    start(world, Mode::Match, Menu::None);
}

pub(super) fn brief(world: &mut World, stage: MatchPlan) {
    lineup::choose(world, stage);
    go_to(world, Mode::Menus, Menu::Briefing);
}

/// The same match again, seed and all.
pub(super) fn restart(world: &mut World) {
    lineup::begin(world);
    open(world, Menu::None);
}

pub(super) fn rematch(world: &mut World) {
    world.insert_resource(Practice::default());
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
        go_to(world, Mode::Menus, Menu::Options);
    } else {
        go_to(world, Mode::Menus, Menu::Briefing);
    }
}

/// Goes to the menu that the chosen stage is listed in.
pub(super) fn leave_the_stage(world: &mut World) {
    let menu = if world.resource::<Chosen>().rung().is_some() { Menu::Stages } else { Menu::More };
    go_to(world, Mode::Menus, menu);
}

/// Leaves the arena with no match in it.
pub fn clear_arena(world: &mut World) {
    let rules = Rules { walls: vec![], goals: vec![], paddles: vec![], balls: 0, ..default() };
    MatchPlan { rules, ..default() }.start(world);
}

fn pause_on_escape(
    mut navs: MessageReader<Nav>,
    (screen, menu): (Res<State<Mode>>, Res<State<Menu>>),
    phase: Res<Phase>,
    mut paused: ResMut<Paused>,
) {
    let is_asked = navs.read().filter(|&&nav| nav == Nav::Escape).count() > 0;
    if is_asked && screen.is_a_match() && *menu == Menu::None && *phase == Phase::Playing {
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
