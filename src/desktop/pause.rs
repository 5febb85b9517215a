//! When the game's clock runs, how fast, and how the program rests when it does not.

use std::time::Duration;

use bevy::{
    ecs::{message::signal_message_update_system, system::NonSendMarker},
    input::gamepad::GamepadEvent,
    prelude::*,
    window::{PrimaryWindow, WindowEvent, WindowFocused},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use crate::{controls::Keyboard, game::Phase, physics::Side, storage::Settings};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Paused>()
        .init_resource::<Pace>()
        .init_resource::<WinitSettings>()
        .add_systems(PreUpdate, pause_on_losing_focus.run_if(resource_exists::<Phase>))
        .add_systems(PostUpdate, (notice_minimising, set_clock, rest_when_idle).chain())
        // Bevy drops old messages only after a tick, so they would pile up during a pause.
        .add_systems(
            Last,
            signal_message_update_system.run_if(|time: Res<Time<Virtual>>| time.is_paused()),
        );
}

/// Why the game is paused, if it is.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub struct Paused(Option<PauseCause>);

impl Paused {
    /// Why, or `None` while the game runs.
    pub fn cause(self) -> Option<PauseCause> {
        self.0
    }

    /// Stops the game's clock. A lost pad is worth saying even in a pause; otherwise the first
    /// cause stands.
    pub fn pause(&mut self, cause: PauseCause) {
        if self.0.is_none() || matches!(cause, PauseCause::PadLost(_)) {
            self.0 = Some(cause);
        }
    }

    /// Starts it again.
    pub fn resume(&mut self) {
        self.0 = None;
    }

    /// Does whichever of the two a person who asks must want.
    pub fn toggle(&mut self) {
        self.0 = self.0.is_none().then_some(PauseCause::Asked);
    }
}

/// A reason to pause.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseCause {
    /// Someone asked.
    Asked,
    /// The window lost the keyboard.
    FocusLost,
    /// This player's gamepad was unplugged.
    PadLost(Side),
}

impl PauseCause {
    pub(crate) fn explanation(self) -> String {
        match self {
            Self::Asked => String::new(),
            Self::FocusLost => "The window lost focus".into(),
            Self::PadLost(side) => format!("{side} player's gamepad was unplugged"),
        }
    }
}

/// What else holds the clock back.
#[derive(Resource, Default)]
pub(crate) struct Pace {
    /// By the inspector.
    pub frozen: bool,
    /// A speed to use in place of the one in the settings.
    pub speed: Option<f32>,
    minimised: bool,
}

/// Runs one tick in the next frame, even though the clock is stopped.
pub(crate) fn show_one_tick(time: &mut Time<Fixed>) {
    time.accumulate_overstep(time.timestep());
}

fn pause_on_losing_focus(
    mut changes: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    phase: Res<Phase>,
    people: Query<(), With<Keyboard>>,
    mut paused: ResMut<Paused>,
) {
    for change in changes.read() {
        if *had_focus && !change.focused && *phase == Phase::Playing && !people.is_empty() {
            paused.pause(PauseCause::FocusLost);
        }
        *had_focus = change.focused;
    }
}

/// X11 has no event for this, so the window has to be asked, on the thread that owns it.
fn notice_minimising(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut pace: ResMut<Pace>,
    _: NonSendMarker,
) {
    let (entity, window) = *window;
    pace.minimised = !window.focused
        && WINIT_WINDOWS.with_borrow(|all| all.get_window(entity).and_then(|it| it.is_minimized()))
            == Some(true);
}

fn set_clock(
    paused: Res<Paused>,
    pace: Res<Pace>,
    settings: Res<Settings>,
    mut time: ResMut<Time<Virtual>>,
) {
    time.set_relative_speed(pace.speed.unwrap_or(settings.game_speed.fraction()));
    if paused.0.is_some() || pace.frozen || pace.minimised {
        time.pause();
    } else {
        time.unpause();
    }
}

fn rest_when_idle(
    (game_time, real_time): (Res<Time<Virtual>>, Res<Time<Real>>),
    mut window_events: MessageReader<WindowEvent>,
    mut pad_events: MessageReader<GamepadEvent>,
    pads: Query<(), With<Gamepad>>,
    mut last_busy: Local<Duration>,
    mut winit: ResMut<WinitSettings>,
) {
    /// Long enough for a menu to settle and a sound to end.
    const WIND_DOWN: Duration = Duration::from_millis(800);

    // A gamepad cannot wake the program, so it still has to look for presses and for new pads.
    let poll = Duration::from_millis(if pads.is_empty() { 1000 } else { 250 });

    let events = window_events.read().count() + pad_events.read().count();
    if !game_time.is_paused() || events > 0 {
        *last_busy = real_time.elapsed();
    }
    let idle = real_time.elapsed() - *last_busy > WIND_DOWN;
    let mode = if idle { UpdateMode::reactive_low_power(poll) } else { UpdateMode::Continuous };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
