//! Starting, pausing, finishing and leaving a match.

use std::num::NonZeroU32;

use bevy::prelude::*;

use super::{Menu, Stage, navigation::Nav};
use crate::{
    controls::{Keyboard, Level, MatchPlan, Player, Players},
    desktop::{Backdrop, PauseCause, Paused, Settings},
    game::{Paddle, Phase, Rules, Seed, start_match, twists::Twists},
    physics::Side,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MatchPlan>()
        .add_systems(OnEnter(Stage::Title), start_backdrop)
        .add_systems(OnEnter(Stage::Match), start_planned_match)
        .add_systems(
            Update,
            (
                obey_escape.run_if(not(in_state(Stage::Lab))),
                follow_the_match.run_if(in_state(Stage::Match).and_then(in_state(Menu::None))),
            )
                .chain(),
        )
        .add_systems(
            Update,
            apply_new_keys.run_if(in_state(Stage::Match).and_then(resource_changed::<Settings>)),
        );
}

/// Lets the last point sink in, and keeps keys that are still held away from the result's menu.
const SECONDS_BEFORE_RESULT: f32 = 1.0;

pub fn go_to_title(world: &mut World) {
    world.insert_resource(NextState::Pending(Stage::Title));
    world.insert_resource(NextState::Pending(Menu::Title));
}

pub(super) fn go_to(world: &mut World, stage: Stage) {
    world.insert_resource(NextState::Pending(stage));
    world.insert_resource(NextState::Pending(Menu::None));
}

/// Starts the match that the options menu describes.
pub(super) fn play(world: &mut World) {
    let settings = world.resource::<Settings>();
    world.insert_resource(MatchPlan {
        left: None,
        right: (settings.players.get() == 1).then_some(settings.opponent),
        rules: settings.rules,
        points: NonZeroU32::new(settings.points.get().into()),
        twists: Twists(settings.twists.clone()),
        seed: Seed::unpredictable(),
    });
    go_to(world, Stage::Match);
}

pub(super) fn rematch(world: &mut World) {
    let seed = &mut world.resource_mut::<MatchPlan>().into_inner().seed;
    seed.0 = seed.0.wrapping_add(1);
    go_to(world, Stage::Match);
}

/// Goes up one menu, which from the pause menu is back to the match.
pub(super) fn back(world: &mut World) {
    let in_match = *world.resource::<State<Stage>>() == Stage::Match;
    let menu = match **world.resource::<State<Menu>>() {
        Menu::None | Menu::Title => return,
        Menu::Result => return go_to_title(world),
        Menu::Keys => Menu::Settings,
        Menu::Settings if in_match => Menu::Pause,
        Menu::Settings | Menu::Options => Menu::Title,
        Menu::Pause => {
            world.insert_resource(Paused(None));
            Menu::None
        }
    };
    world.insert_resource(NextState::Pending(menu));
}

/// Leaves the arena with no match in it.
pub fn clear_arena(world: &mut World) {
    world.insert_resource(Rules {
        walls: vec![],
        goals: vec![],
        paddles: vec![],
        balls: 0,
        ..default()
    });
    world.insert_resource(Twists::default());
    start_match(world);
}

fn start_backdrop(world: &mut World) {
    let level = Some(Level::Hard);
    let plan = MatchPlan { left: level, right: level, seed: Seed::unpredictable(), ..default() };
    plan.prepare(world, world.resource::<Settings>().keys());
    world.insert_resource(Backdrop);
    world.insert_resource(Paused(None));
    start_match(world);
}

fn start_planned_match(world: &mut World) {
    let settings = world.resource::<Settings>().clone();
    world.resource::<MatchPlan>().clone().prepare(world, settings.keys());
    let handicaps = &mut world.resource_mut::<Rules>().into_inner().handicaps;
    handicaps[Side::Left as usize] = settings.left_paddle.fraction();
    handicaps[Side::Right as usize] = settings.right_paddle.fraction();
    world.remove_resource::<Backdrop>();
    world.insert_resource(Paused(None));
    start_match(world);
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
                paused.0 = Some(PauseCause::Asked)
            }
            (Nav::Escape | Nav::Back, _) => commands.queue(back),
            _ => {}
        }
    }
}

fn follow_the_match(
    (phase, time): (Res<Phase>, Res<Time<Real>>),
    mut since_win: Local<f32>,
    mut paused: ResMut<Paused>,
    mut menu: ResMut<NextState<Menu>>,
) {
    *since_win = if *phase == Phase::Playing { 0.0 } else { *since_win + time.delta_secs() };
    if *since_win > SECONDS_BEFORE_RESULT {
        paused.0 = Some(PauseCause::Asked);
        menu.set(Menu::Result);
    } else if paused.0.is_some() {
        menu.set(Menu::Pause);
    }
}

/// Keys changed from the pause menu apply at once.
fn apply_new_keys(
    settings: Res<Settings>,
    plan: Res<MatchPlan>,
    mut paddles: Query<(&Paddle, &mut Keyboard)>,
) {
    let Players(players) = plan.players(settings.keys());
    for (paddle, mut keyboard) in &mut paddles {
        if let Some((_, Player::Human(keys))) =
            players.iter().find(|(side, _)| *side == paddle.side)
        {
            keyboard.keys.clone_from(keys);
        }
    }
}
