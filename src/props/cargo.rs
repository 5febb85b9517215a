//! A crate that scores when it has been shoved far enough.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

/// Adds the key `cargo`.
pub fn plugin(app: &mut App) {
    let key = PropKey {
        name: "cargo",
        expects: "a distance from 1 to 400",
        matter: Matter::Solid,
        is_loose: true,
        scores: true,
        ..default()
    };
    app.register_type::<Cargo>()
        .save_component::<Cargo>("stage_cargo")
        .add_prop_with(key, |distance, home| {
            (1.0..=400.0).contains(&distance).then_some(Cargo { home, distance })
        })
        .add_referee(deliver);
    #[cfg(feature = "desktop")]
    app.add_presentation(draw::plugin);
}

/// A body that counts as a goal when its centre has gone far enough to the left or the right. It
/// then goes back to its place.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Cargo {
    /// Its place.
    pub home: Vec2,
    /// How far it has to go from there, in pixels.
    pub distance: f32,
}

fn deliver(
    mut crates: Populated<(Entity, &SpawnOrder, &Cargo, &mut Position, &mut Velocity)>,
    mut scorekeeper: Scorekeeper,
) {
    for (entity, _, cargo, mut position, mut velocity) in crates.iter_mut().sort::<&SpawnOrder>() {
        let travel = position.x - cargo.home.x;
        let goal = Goal::at(if travel > 0.0 { Side::Right } else { Side::Left });
        let point = Scored { ball: entity, goal, position: position.0 };
        if travel.abs() >= cargo.distance && scorekeeper.award(point) {
            (position.0, velocity.0) = (cargo.home, Vec2::ZERO);
        }
    }
}

#[cfg(feature = "desktop")]
mod draw {
    use pong::desktop::draw::*;

    use super::*;

    pub(super) fn plugin(app: &mut App) {
        app.add_picture(draw_crate).add_observer(draw_cargo_lines);
    }

    fn draw_crate(_: &Cargo, canvas: &mut Canvas) -> Tint {
        let size = canvas.size;
        let plank = (size.min_element() / 8.0).min(6.0);
        canvas.add((patch(Vec2::ZERO, size - 2.0 * plank, 0.1, Tint::Floor), Opacity(0.85)));
        let panels = (size.y / size.x).round().clamp(1.0, 6.0);
        let half = size / vec2(2.0, 2.0 * panels) - plank * 0.75;
        for panel in 0..panels as u8 {
            let centre = Vec2::Y * ((f32::from(panel) + 0.5) / panels - 0.5) * size.y;
            for [from, to] in [[-half, half], [half * vec2(1.0, -1.0), half * vec2(-1.0, 1.0)]] {
                canvas.add(stroke([centre + from, centre + to], plank * 0.7, 0.2, Tint::Wood));
            }
            canvas.add(patch(centre + Vec2::Y * half.y, vec2(size.x, plank), 0.2, Tint::Wood));
        }
        Tint::Wood
    }

    /// A crate scores when it touches one of these.
    fn draw_cargo_lines(
        _: On<MatchStarted>,
        mut commands: Commands,
        arena: Res<Arena>,
        crates: Query<(&Cargo, &Collider)>,
    ) {
        for (cargo, collider) in &crates {
            for side in [Side::Left, Side::Right] {
                let x = cargo.home.x + side.outward().x * (cargo.distance + collider.half().x);
                let line = patch(
                    vec2(x, cargo.home.y),
                    vec2(3.0, arena.half().y),
                    MARKINGS,
                    Tint::Side(side),
                );
                commands.spawn((line, Opacity(0.5), PartOfMatch));
            }
        }
    }
}
