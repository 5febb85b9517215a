//! What every program with a window gets: drawing, sound, devices, the inspector, pause and rematch.

#[cfg(not(target_family = "wasm"))]
mod adapter;
mod arena_use;
pub(crate) mod audio;
pub(crate) mod awake;
mod banner;
pub(crate) mod clock;
pub(crate) mod devices;
pub mod draw;
mod frame_rate;
mod full_screen;
#[cfg(not(target_family = "wasm"))]
mod icon;
mod inspector;
mod log;
mod mood;
pub(crate) mod no_console;
mod pause;
mod preferences;
mod shown;
pub(crate) mod theme;
pub(crate) mod view;
mod window;

use bevy::prelude::*;

pub(crate) use self::{
    arena_use::ArenaUse, banner::ShowBanner, frame_rate::Animated, full_screen::NoFullScreen,
};
pub use self::{
    audio::{Cue, ImpactSound, PlayCue, Tune, Voice},
    clock::Frozen,
    pause::{PauseCause, Paused, rematch},
    preferences::Preferences,
    shown::{Shown, ShownApp},
    theme::{Palette, Tint},
};
#[cfg(feature = "online")]
pub(crate) use self::{pause::HasLostFocus, shown::Showing};
use crate::game::present;

/// Shows `PongPlugin` or `PhysicsPlugin` in a window, with sound, gamepads, the mouse and the
/// inspector. Esc pauses, and Enter starts a rematch.
///
/// It adds Bevy's `DefaultPlugins` unless you already have.
///
/// ```no_run
/// use bevy::prelude::*;
/// use pong::prelude::*;
///
/// App::new().add_plugins((DesktopPlugin, PongPlugin)).run();
/// ```
pub struct DesktopPlugin;

impl Plugin for DesktopPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Preferences>()
            .register_type::<(Preferences, Frozen, Paused, Palette, Tint, Voice, ImpactSound)>()
            .add_plugins((
                window::plugin,
                arena_use::plugin,
                theme::plugin,
                view::plugin,
                full_screen::plugin,
                pause::plugin,
                clock::plugin,
                frame_rate::plugin,
                devices::plugin,
                shown::plugin,
                draw::plugin,
                audio::plugin,
                banner::plugin,
                inspector::plugin,
            ));
        present(app);
    }
}

pub(crate) const IN_A_BROWSER: bool = cfg!(target_family = "wasm");
