//! When the game's clock runs, and how fast.
//!
//! Only this file sets `Time<Virtual>`. Besides a pause, each reason to stop it or slow it is a component, so
//! the reason ends when its entity is despawned.

use std::time::Duration;

use bevy::{
    ecs::{message::signal_message_update_system, system::NonSendMarker},
    prelude::*,
    window::{PrimaryWindow, WindowOccluded},
    winit::WINIT_WINDOWS,
};

use super::{ArenaUse, PauseCause, Paused, Preferences};
use crate::{
    controls::Keyboard,
    game::{Ball, MatchStarted, Serving},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameClock>()
        .add_observer(|_: On<MatchStarted>, mut clock: ResMut<GameClock>| {
            clock.was_counted_in = clock.opening.is_some()
        })
        .add_systems(PostUpdate, (notice_hiding, count_down, set_clock).chain())
        // Bevy drops old messages only after a tick, so they would pile up during a pause.
        .add_systems(
            Last,
            signal_message_update_system.run_if(|time: Res<Time<Virtual>>| time.is_paused()),
        );
}

/// The seconds that each of three, two and one is shown for, after a pause in mid-rally.
pub(crate) const COUNT: f32 = 0.45;

/// Stops the game's clock while any entity has it, with no pause menu and no countdown afterwards.
///
/// Pausing `Time<Virtual>` works too, but cannot be noticed while the game has already stopped it.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Frozen;

/// A speed to use in place of the one in the settings.
#[derive(Component)]
pub(crate) struct ClockSpeed(pub f32);

/// A countdown that another machine shows too, in place of this one's own: what is left, from 1 to 0.
#[derive(Component, Default)]
pub(crate) struct SharedCountdown(pub f32);

#[derive(Resource, Default)]
pub(crate) struct GameClock {
    /// The count, from 3 down to 0, at which play goes on once it is not paused.
    wait: f32,
    /// While a match is being counted in, the seconds for each number.
    opening: Option<f32>,
    /// Then its first serve needs no count of its own.
    pub was_counted_in: bool,
    is_covered: bool,
    is_minimised: bool,
    /// What the app's own systems have asked of `Time<Virtual>`.
    requested: Rate,
    /// What it was last set to.
    given: Rate,
}

#[derive(Clone, Copy)]
struct Rate {
    speed: f32,
    is_paused: bool,
}

impl Default for Rate {
    fn default() -> Self {
        Self { speed: 1.0, is_paused: false }
    }
}

impl GameClock {
    pub fn is_hidden(&self) -> bool {
        self.is_covered || self.is_minimised
    }

    /// Three, two or one, while players are getting ready to go on.
    pub fn countdown(&self, paused: Paused) -> Option<u8> {
        (self.wait > 0.0 && paused.cause().is_none()).then(|| self.wait.ceil() as u8)
    }
}

/// Runs one tick in the next frame, even though the clock is stopped.
pub(crate) fn show_one_tick(time: &mut Time<Fixed>) {
    time.accumulate_overstep(time.timestep());
}

/// Stops the clock at once, so that not even this frame runs a tick.
pub(crate) fn stop_clock(world: &mut World) {
    world.resource_mut::<Paused>().pause(PauseCause::Asked);
    hold_at_once(world);
}

/// Holds the match that has just started for a count of three, with so many seconds for each.
pub(crate) fn count_in(world: &mut World, seconds: f32) {
    let mut clock = world.resource_mut::<GameClock>();
    (clock.wait, clock.opening, clock.was_counted_in) = (3.0, Some(seconds), true);
    hold_at_once(world);
}

fn hold_at_once(world: &mut World) {
    _ = world.run_system_cached(set_clock);
    world.resource_mut::<Time<Virtual>>().advance_by(Duration::ZERO);
    world.resource_mut::<Time<Fixed>>().discard_overstep(Duration::MAX);
}

/// X11 has no event for minimising, so the window has to be asked, on the thread that owns it.
fn notice_hiding(
    mut coverings: MessageReader<WindowOccluded>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut game_clock: ResMut<GameClock>,
    _: NonSendMarker,
) {
    let (entity, window) = *window;
    game_clock.is_covered =
        coverings.read().last().map_or(game_clock.is_covered, |covering| covering.occluded);
    game_clock.is_minimised = !window.focused
        && WINIT_WINDOWS
            .with_borrow(|all| all.get_window(entity).and_then(|own| own.is_minimized()))
            == Some(true);
}

fn count_down(
    (paused, time): (Res<Paused>, Res<Time<Real>>),
    (people, arena_use): (Query<(), With<Keyboard>>, Res<ArenaUse>),
    in_flight: Query<(), (With<Ball>, Without<Serving>)>,
    shared: Query<&SharedCountdown>,
    mut game_clock: ResMut<GameClock>,
) {
    let is_urgent = game_clock.opening.is_some() || !in_flight.is_empty();
    game_clock.wait = if let Ok(SharedCountdown(share)) = shared.single() {
        3.0 * share
    } else if people.is_empty() || *arena_use == ArenaUse::Replay || !is_urgent {
        0.0
    } else if paused.cause().is_some() || game_clock.is_hidden() {
        3.0
    } else {
        // The first frame after a rest may be a second long.
        game_clock.wait - time.delta_secs().min(0.1) / game_clock.opening.unwrap_or(COUNT)
    };
    if game_clock.wait <= 0.0 {
        game_clock.opening = None;
    }
}

pub(super) fn set_clock(
    (paused, mut game_clock, preferences): (Res<Paused>, ResMut<GameClock>, Res<Preferences>),
    arena_use: Res<ArenaUse>,
    (windows, frozen, speeds): (Query<&Window>, Query<&Frozen>, Query<&ClockSpeed>),
    mut time: ResMut<Time<Virtual>>,
) {
    // Whatever has changed since the last frame is the doing of the app's own systems.
    if time.relative_speed() != game_clock.given.speed {
        game_clock.requested.speed = time.relative_speed();
    }
    if time.is_paused() != game_clock.given.is_paused {
        game_clock.requested.is_paused = time.is_paused();
    }

    let wants_scenery = !preferences.reduced_motion && windows.iter().any(|window| window.focused);
    let is_held = !frozen.is_empty()
        || game_clock.wait > 0.0
        || game_clock.is_hidden()
        || game_clock.requested.is_paused
        || *arena_use == ArenaUse::Backdrop && !wants_scenery;
    game_clock.given = Rate {
        speed: game_clock.requested.speed
            * speeds.single().map_or(preferences.game_speed, |own| own.0),
        is_paused: paused.cause().is_some() || is_held,
    };
    time.set_relative_speed(game_clock.given.speed);
    if game_clock.given.is_paused { time.pause() } else { time.unpause() }
}
