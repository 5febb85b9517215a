//! Opening the window, or saying plainly why it cannot be opened.

use std::{io::Write, num::NonZeroU32};

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
        settings::{PowerPreference, WgpuSettings},
    },
    window::WindowResizeConstraints,
    winit::WinitPlugin,
};

use super::{IN_A_BROWSER, log, no_console::tell_if_no_console};

const NO_DISPLAY: &str = "could not open a window. Start it from a desktop session: on Linux, one \
    with DISPLAY or WAYLAND_DISPLAY set and libxkbcommon-x11 installed. `pong simulate` and \
    `pong lab --headless` need no display.";
const NO_GPU: &str = "found no usable graphics driver. Install your card's Vulkan, Metal or \
    DirectX 12 driver. On Debian and Ubuntu that is the package mesa-vulkan-drivers, which also \
    works with no card.";

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<WindowPlugin>() {
        let window = Window {
            title: "Pong".into(),
            name: Some("pong".into()),
            resolution: (800, 600).into(),
            // Each frame that is queued delays the paddle. Metal may stall in full screen with only one.
            desired_maximum_frame_latency: (!cfg!(target_os = "macos")).then_some(NonZeroU32::MIN),
            resize_constraints: WindowResizeConstraints {
                min_width: 160.0,
                min_height: 120.0,
                ..default()
            },
            // These three are for a web page.
            canvas: Some("#game".into()),
            fit_canvas_to_parent: true,
            prevent_default_event_handling: false,
            ..default()
        };
        let usual_hook = std::panic::take_hook();
        app.add_plugins(
            DefaultPlugins
                .set(WindowPlugin { primary_window: Some(window), ..default() })
                .set(log::warnings_only())
                .set(RenderPlugin { render_creation: low_power().into(), ..default() })
                .add_before::<WinitPlugin>(expect_a_display)
                .add_before::<RenderPlugin>(expect_a_gpu)
                .add_after::<RenderPlugin>(expect_nothing),
        );
        std::panic::set_hook(usual_hook);
        exit_in_good_order(app);
        #[cfg(not(target_family = "wasm"))]
        app.add_plugins((super::icon::plugin, super::awake::plugin));
    }
}

/// If the graphics fail, Bevy exits after the frame's last system. This gives it one more frame, in which
/// what is unsaved is saved, and an online seat is kept.
fn exit_in_good_order(app: &mut App) {
    #[derive(Resource)]
    struct GraphicsFailed;

    let exit = |mut exits: MessageWriter<AppExit>| _ = exits.write(AppExit::error());
    app.add_systems(Update, exit.run_if(resource_exists::<GraphicsFailed>)).insert_resource(
        RenderErrorHandler(|_, world, _| {
            world.insert_resource(GraphicsFailed);
            RenderErrorPolicy::StopRendering
        }),
    );
}

/// A few rectangles are no reason to wake a laptop's fast graphics card.
fn low_power() -> WgpuSettings {
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    let settings = WgpuSettings { power_preference, ..default() };
    #[cfg(not(target_family = "wasm"))]
    let settings = super::adapter::without_broken_backends(settings);
    settings
}

fn expect_a_display(_: &mut App) {
    explain_failure(NO_DISPLAY);
}

fn expect_a_gpu(_: &mut App) {
    explain_failure(NO_GPU);
}

fn expect_nothing(_: &mut App) {
    drop(std::panic::take_hook());
}

/// Bevy panics when it finds no display or no GPU, and has no way to ask first.
/// `RUST_LOG=pong=debug` shows its own words too.
fn explain_failure(message: &'static str) {
    if IN_A_BROWSER {
        // The page has already looked.
        return;
    }
    std::panic::set_hook(Box::new(move |cause| {
        debug!("{cause}");
        _ = writeln!(std::io::stderr(), "pong: {message}");
        tell_if_no_console(&format!("The game {message}"));
        std::process::exit(1);
    }));
}
