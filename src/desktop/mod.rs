//! Everything that needs a window, a speaker or a gamepad. It only reads the simulation, and steers.

mod banner;
mod draw;
mod gamepad;
mod inspector;
mod key_names;
mod lab;
mod menus;
mod mouse;
mod pause;
mod settings;
mod sound;
mod synth;
mod theme;
mod view;
mod window;

use bevy::prelude::*;

pub use self::{
    menus::MenusPlugin,
    pause::{PauseCause, Paused},
    settings::{Settings, SettingsError, SettingsFile, Whole},
    sound::Voice,
    theme::{Palette, Tint},
};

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
        app.init_resource::<Settings>().add_plugins((
            window::plugin,
            theme::plugin,
            view::plugin,
            pause::plugin,
            key_names::plugin,
            gamepad::plugin,
            mouse::plugin,
            draw::plugin,
            sound::plugin,
            banner::plugin,
            inspector::plugin,
        ));
    }
}

/// Present while the match is only scenery, and so has no score and makes no sound.
#[derive(Resource)]
struct Backdrop;
