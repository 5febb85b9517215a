//! A component and a system of your own, placed in the tick. Wells bend the ball's flight, and the
//! physics takes it from there.
//!
//! Try a negative `pull`, or give a well a `Velocity` and a `Collider`.

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PongPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Players::against(Level::Normal))
        .add_systems(Startup, spawn_wells)
        // Forces act after the players have steered and before anything moves.
        .add_systems(FixedUpdate, attract.in_set(PhysicsSystems::Forces));
}

/// Pulls balls towards the entity's `Position`.
#[derive(Component)]
pub struct Well {
    /// Pixels a second, each second, half way out from the centre.
    pull: f32,
    /// Beyond this there is no pull.
    reach: f32,
}

fn attract(
    wells: Query<(&Well, &Position)>,
    // A ball that is waiting to be served has to stay where it is.
    mut balls: Query<(&Position, &mut Velocity), (With<Ball>, Without<Serving>)>,
) {
    for (well, centre) in &wells {
        for (position, mut velocity) in &mut balls {
            let inwards = (centre.0 - position.0) / well.reach;
            // Nothing at the centre or at the rim, so that there is never a jolt.
            let strength = 4.0 * (1.0 - inwards.length()).max(0.0);
            velocity.0 += inwards * strength * well.pull * TICK;
        }
    }
}

fn spawn_wells(mut commands: Commands) {
    const REACH: f32 = 170.0;
    for spot in [vec2(-110.0, -110.0), vec2(110.0, 60.0)] {
        let well = Well { pull: 700.0, reach: REACH };
        let behind_the_ball = Transform::from_xyz(0.0, 0.0, -2.0);
        commands
            .spawn((well, Position(spot), behind_the_ball, Visibility::default()))
            .with_children(|well| {
                // Rings of dots, fainter further out.
                for ring in 1..=5 {
                    let radius = REACH * (ring as f32 / 5.0).powf(1.5);
                    let color = Color::srgba(0.8, 0.55, 1.0, 0.9 / ring as f32);
                    for dot in 0..10 * ring {
                        let angle = std::f32::consts::TAU * dot as f32 / (10 * ring) as f32;
                        let at = Transform::from_translation(
                            (Vec2::from_angle(angle) * radius).extend(0.0),
                        );
                        well.spawn((Sprite::from_color(color, Vec2::splat(4.0)), at));
                    }
                }
            });
    }
}
