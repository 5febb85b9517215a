//! Starting, pausing, finishing and leaving a match.

use std::num::NonZeroU32;

use bevy::prelude::*;

use super::{Menu, Screen, navigation::Nav};
use crate::{
    controls::{Keyboard, Level, MatchPlan, Player, Players},
    desktop::{self, Backdrop, PauseCause, Paused},
    game::{Paddle, Phase, Rules, Seed, start_match, twists::Twists},
    physics::Side,
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), start_backdrop)
        .add_systems(OnEnter(Screen::Match), start_planned_match)
        .add_systems(
            Update,
            (
                obey_escape.run_if(not(in_state(Screen::Lab))),
                follow_the_match.run_if(in_state(Screen::Match).and_then(in_state(Menu::None))),
            )
                .chain(),
        )
        .add_systems(
            Update,
            apply_new_keys.run_if(in_state(Screen::Match).and_then(resource_changed::<Settings>)),
        );
}

/// Lets the last point sink in, and keeps keys that are still held away from the result's menu.
const SECONDS_BEFORE_RESULT: f32 = 1.0;

#[derive(Resource)]
pub(super) struct NextSeed(pub Seed);

impl NextSeed {
    fn take(world: &mut World) -> Seed {
        /// Leaves room for any number of rematches, each of which adds 1.
        const APART: u64 = 1 << 32;
        let seed = &mut world.resource_mut::<Self>().into_inner().0;
        std::mem::replace(seed, Seed(seed.0.wrapping_add(APART)))
    }
}

pub fn go_to_title(world: &mut World) {
    world.insert_resource(NextState::Pending(Screen::Title));
    world.insert_resource(NextState::Pending(Menu::Title));
}

pub(super) fn go_to(world: &mut World, screen: Screen) {
    world.insert_resource(NextState::Pending(screen));
    world.insert_resource(NextState::Pending(Menu::None));
}

/// Starts the match that the options menu describes.
pub(super) fn play(world: &mut World) {
    let seed = NextSeed::take(world);
    let settings = world.resource::<Settings>();
    let opponent = (settings.players.get() == 1).then_some(settings.opponent);
    let points = NonZeroU32::new(settings.points.get().into());
    let plan = MatchPlan {
        rules: Rules { points, ..settings.rules.into() },
        twists: Twists(settings.twists.clone()),
        players: Players::left_and_right(None, opponent),
        seed,
    };
    plan.prepare(world);
    go_to(world, Screen::Match);
}

pub(super) fn rematch(world: &mut World) {
    apply_settings(world);
    desktop::rematch(world);
    world.insert_resource(NextState::Pending(Menu::None));
}

/// Goes up one menu, which from the pause menu is back to the match.
pub(super) fn back(world: &mut World) {
    let in_match = *world.resource::<State<Screen>>() == Screen::Match;
    let menu = match **world.resource::<State<Menu>>() {
        Menu::None | Menu::Title => return,
        Menu::Result => return go_to_title(world),
        Menu::Keys => Menu::Settings,
        Menu::Settings if in_match => Menu::Pause,
        Menu::Settings | Menu::Options => Menu::Title,
        Menu::Pause => {
            world.resource_mut::<Paused>().resume();
            Menu::None
        }
    };
    world.insert_resource(NextState::Pending(menu));
}

/// Leaves the arena with no match in it.
pub fn clear_arena(world: &mut World) {
    let rules = Rules { walls: vec![], goals: vec![], paddles: vec![], balls: 0, ..default() };
    MatchPlan { rules, ..default() }.start(world);
}

fn start_backdrop(world: &mut World) {
    world.insert_resource(Backdrop);
    world.resource_mut::<Paused>().resume();
    let (rules, players) =
        (Rules { points: None, ..default() }, Players::computers(Level::Hard, Level::Hard));
    MatchPlan { rules, players, seed: NextSeed::take(world), ..default() }.start(world);
}

fn start_planned_match(world: &mut World) {
    world.remove_resource::<Backdrop>();
    world.resource_mut::<Paused>().resume();
    apply_settings(world);
    start_match(world);
}

/// Gives the next match the keys and the handicaps that are set now.
fn apply_settings(world: &mut World) {
    let (mut plan, settings) = (MatchPlan::of(world), world.resource::<Settings>());
    plan.players.bind(settings.keys());
    plan.rules.handicaps[Side::Left as usize] = settings.left_paddle.fraction();
    plan.rules.handicaps[Side::Right as usize] = settings.right_paddle.fraction();
    plan.prepare(world);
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
    mut paused: ResMut<Paused>,
    mut menu: ResMut<NextState<Menu>>,
) {
    *since_win = if *phase == Phase::Playing { 0.0 } else { *since_win + time.delta_secs() };
    if *since_win > SECONDS_BEFORE_RESULT {
        paused.pause(PauseCause::Asked);
        menu.set(Menu::Result);
    } else if paused.cause().is_some() {
        menu.set(Menu::Pause);
    }
}

/// Keys changed from the pause menu apply at once.
fn apply_new_keys(
    settings: Res<Settings>,
    mut players: ResMut<Players>,
    mut paddles: Query<(&Paddle, &mut Keyboard)>,
) {
    players.bind(settings.keys());
    for (paddle, mut keyboard) in &mut paddles {
        if let Some(Player::Human(keys)) = players.in_seat(paddle.side, 0) {
            keyboard.keys.clone_from(keys);
        }
    }
}
