//! Drawing no more often than there is any use in.

use std::time::Duration;

use bevy::{
    input::gamepad::GamepadEvent,
    prelude::*,
    window::{Monitor, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

use super::{
    IN_A_BROWSER, Paused,
    clock::{GameClock, set_clock},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WinitSettings>().add_systems(PostUpdate, set_frame_rate.after(set_clock));
}

/// Something that moves while the game's clock is stopped.
#[derive(Component, Default)]
pub(crate) struct Animated;

/// Long enough for a menu to settle and a sound to end.
const WIND_DOWN: Duration = Duration::from_millis(800);

fn set_frame_rate(
    (game_time, real_time): (Res<Time<Virtual>>, Res<Time<Real>>),
    (game_clock, paused): (Res<GameClock>, Res<Paused>),
    (mut window_events, mut pad_events): (MessageReader<WindowEvent>, MessageReader<GamepadEvent>),
    (windows, monitors): (Query<&Window>, Query<&Monitor>),
    (pads, animated): (Query<(), With<Gamepad>>, Query<(), With<Animated>>),
    mut last_busy: Local<Duration>,
    mut winit: ResMut<WinitSettings>,
) {
    let heeds_pads = !pads.is_empty() && windows.iter().any(|window| window.focused);
    let has_input =
        (window_events.read().count() > 0) | (pad_events.read().count() > 0 && heeds_pads);
    let is_counting = game_clock.countdown(*paused).is_some() && !game_clock.is_hidden();
    // A browser keeps no presses for later: a pad has to be looked at while it is down.
    let must_poll = heeds_pads && IN_A_BROWSER;
    if has_input || must_poll || !game_time.is_paused() || is_counting || !animated.is_empty() {
        *last_busy = real_time.elapsed();
    }
    let mode = if real_time.elapsed() - *last_busy > WIND_DOWN {
        // A gamepad cannot wake the program, so it still has to look for presses and for new pads.
        UpdateMode::reactive_low_power(Duration::from_millis(if heeds_pads { 250 } else { 1000 }))
    } else if IN_A_BROWSER {
        // The browser gives one frame for each of the monitor's.
        UpdateMode::Continuous
    } else {
        capped(monitors.iter().filter_map(|monitor| monitor.refresh_rate_millihertz))
    };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}

/// A quarter faster than the fastest monitor. So vertical sync sets the pace wherever there is one.
fn capped(millihertz: impl Iterator<Item = u32>) -> UpdateMode {
    let hertz = f64::from(millihertz.fold(60_000, u32::max)) / 1000.0;
    UpdateMode::Reactive {
        wait: Duration::from_secs_f64(0.8 / hertz),
        react_to_device_events: false,
        react_to_user_events: false,
        react_to_window_events: false,
    }
}
