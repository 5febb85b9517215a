//! Four bouncy blocks stand in midfield. They need no system in the tick: components say it all.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

/// As `--twist` spells it.
pub const NAME: &str = "bumpers";

const RESTITUTION: f32 = 1.15;

/// Adds the twist, and the key `bumper`.
pub fn plugin(app: &mut App) {
    let key = PropKey {
        name: "bumper",
        expects: "true or false",
        matter: Matter::Solid,
        restitution: Some(RESTITUTION),
        ..default()
    };
    app.register_type::<Bumper>()
        .save_component::<Bumper>("bumper")
        .add_twist(NAME, "Four bouncy blocks in midfield")
        .add_match_setup(place_bumpers.run_if(twist_is_on(NAME)))
        .add_prop_with(key, |is_one: bool, _| is_one.then_some(Bumper));
    #[cfg(feature = "desktop")]
    app.add_presentation(draw::plugin);
}

/// A block with a restitution of 1.15. A ball leaves its face 15% faster than it came towards it,
/// up to the rules' speed limit, and keeps its speed along the face.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Collider::new(40.0, 40.0), Restitution(RESTITUTION), Sprite, PartOfMatch)]
pub struct Bumper;

/// The layout changes with the seed and is mirrored in the net, so it favours neither player.
/// It is clear of every serve: one that is always the same would win the same point for ever.
fn place_bumpers(mut commands: Commands, arena: Res<Arena>, mut random: ResMut<Random>) {
    for up in [1.0, -1.0] {
        let spot = arena.half() * vec2(random.between(0.15, 0.22), up * random.between(0.42, 0.55));
        for across in [1.0, -1.0] {
            commands.spawn((Bumper, Position(spot * vec2(across, 1.0))));
        }
    }
}

#[cfg(feature = "desktop")]
mod draw {
    use pong::desktop::{ImpactSound, Tune, draw::*};

    use super::*;

    const PING: Tune = Tune { notes: &[(784.0, 0.03), (1175.0, 0.12)], is_square: false };

    pub(super) fn plugin(app: &mut App) {
        app.register_required_components_with::<Bumper, _>(|| ImpactSound(PING))
            .register_required_components_with::<Bumper, _>(|| Flare(Tint::Obstacle))
            .add_picture(draw_bumper);
    }

    fn draw_bumper(_: &Bumper, canvas: &mut Canvas) -> Tint {
        let size = canvas.size;
        if let Some(glow) = canvas.glow {
            let behind = Transform::from_xyz(0.0, 0.0, -0.2);
            canvas.add((glow.sized(size * 3.2), behind, Tint::Obstacle, Opacity(0.7)));
        }
        canvas.add(patch(Vec2::ZERO, size * 0.8, 0.1, Tint::Floor));
        for (share, depth, tint) in [(0.5, 0.2, Tint::Obstacle), (0.24, 0.3, Tint::Ink)] {
            let side = size.min_element() * share;
            let corner = Vec2::ONE.normalize() * side / 2.0;
            canvas.add(stroke([-corner, corner], side, depth, tint));
        }
        Tint::Obstacle
    }
}
