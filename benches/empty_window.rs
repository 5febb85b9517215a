//! A window with nothing in it, whose frame rate `scripts/frames` sets beside the game's.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*, winit::WinitSettings};

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .insert_resource(WinitSettings::continuous())
        .add_systems(Startup, |mut commands: Commands| {
            // As cheap as the game's camera.
            commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
        })
        .run();
}
