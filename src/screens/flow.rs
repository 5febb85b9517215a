//! The ways between the menus and a match.

use bevy::prelude::*;

use super::{
    Menu, Screen,
    lineup::{self, Chosen, Practice},
    navigation::Nav,
    online::Room,
};
use crate::{
    controls::{Level, MatchPlan, Player},
    definition::OwnRules,
    desktop::{PauseCause, Paused},
    game::{Phase, Rules},
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            obey_escape.run_if(not(in_state(Screen::Lab))),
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

/// Starts the stage that has been briefed, or else the match that the options describe.
pub(super) fn play(world: &mut World) {
    let plan = match **world.resource::<State<Menu>>() {
        Menu::Briefing => world.resource::<Chosen>().0.clone(),
        _ => lineup::from_options(world),
    };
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
    if let Some(mut room) = world.get_resource_mut::<Room>() {
        room.session.be_ready();
        return go_to(world, Screen::Title, Menu::Lobby);
    }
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
            lineup::to_options(world.resource(), &OwnRules::of(world), &mut settings)
        });
        go_to(world, Screen::Title, Menu::Options);
    } else {
        go_to(world, Screen::Title, Menu::Briefing);
    }
}

/// Goes up one menu, which from the pause menu is back to the match.
pub(super) fn back(world: &mut World) {
    let in_match = *world.resource::<State<Screen>>() == Screen::Match;
    let in_ladder = world.resource::<Chosen>().rung().is_some();
    let was_turned_away =
        world.get_resource::<Room>().is_some_and(|it| it.session.plan().is_none());
    match **world.resource::<State<Menu>>() {
        Menu::None | Menu::Title => {}
        Menu::SlowMotion | Menu::Viewer if in_match => open(world, Menu::Result),
        Menu::SlowMotion | Menu::Viewer => go_to(world, Screen::Title, Menu::Replays),
        Menu::Briefing | Menu::Result if in_ladder => go_to(world, Screen::Title, Menu::Stages),
        Menu::Lobby if was_turned_away => open(world, Menu::Join),
        Menu::Hosting | Menu::Join | Menu::Relay | Menu::Lobby => open(world, Menu::Online),
        Menu::Keys => open(world, Menu::Settings),
        Menu::Settings if in_match => open(world, Menu::Pause),
        Menu::Settings
        | Menu::Options
        | Menu::Online
        | Menu::Stages
        | Menu::Briefing
        | Menu::Records
        | Menu::Replays
        | Menu::Result => go_to_title(world),
        Menu::Pause => {
            world.resource_mut::<Paused>().resume();
            open(world, Menu::None);
        }
    }
}

/// Leaves the arena with no match in it.
pub fn clear_arena(world: &mut World) {
    let rules = Rules { walls: vec![], goals: vec![], paddles: vec![], balls: 0, ..default() };
    MatchPlan { rules, ..default() }.start(world);
}

fn obey_escape(
    mut commands: Commands,
    mut navs: MessageReader<Nav>,
    menu: Res<State<Menu>>,
    phase: Res<Phase>,
    mut paused: ResMut<Paused>,
) {
    for nav in navs.read() {
        match (nav, **menu) {
            (Nav::Escape, Menu::None) if *phase == Phase::Playing => {
                paused.pause(PauseCause::Asked)
            }
            (Nav::Escape | Nav::Back, _) => commands.queue(back),
            _ => {}
        }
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
