//! The order of a tick at a glance.

use bevy::prelude::*;

use crate::{
    controls,
    game::{self, PongSystems},
    physics::{PhysicsPlugin, PhysicsSystems},
};

/// The whole game, with no window. It includes [`PhysicsPlugin`].
///
/// Keys steer if the app also has Bevy's `InputPlugin`, which this never adds.
///
/// ```
/// use bevy::prelude::*;
/// use pong::prelude::*;
///
/// let mut app = App::new();
/// app.add_plugins((MinimalPlugins, PongPlugin)).update();
/// assert_eq!(app.world_mut().query::<&Paddle>().iter(app.world()).count(), 2);
/// ```
pub struct PongPlugin;

impl Plugin for PongPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<PhysicsPlugin>() {
            app.add_plugins(PhysicsPlugin);
        }
        app.add_plugins((game::plugin, controls::plugin)).configure_sets(
            FixedUpdate,
            (
                PongSystems::Controls,
                PongSystems::Serve,
                PongSystems::Input,
                PhysicsSystems::Forces,
                // Repeats: find_contacts, movement, collision, wall_bounce, responses.
                PhysicsSystems::Passes,
                PongSystems::Scoring,
            )
                .chain(),
        );
    }
}
