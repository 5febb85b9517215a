//! A steady push, inside a box.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

use super::field::{MAX_PUSH, Pushable, push};

/// Adds the key `wind`.
pub fn plugin(app: &mut App) {
    let expects = "two numbers from -10000 to 10000, as [x, y]";
    let key = PropKey { name: "wind", expects, matter: Matter::Field, ..default() };
    app.register_type::<Wind>()
        .save_component::<Wind>("stage_wind")
        .limit_saved(0..=Stage::MAX_PROPS, |wind: &Wind| wind.0.is_finite())
        .add_prop_with(key, |push: Vec2, _| {
            (push.abs().max_element() <= MAX_PUSH).then_some(Wind(push))
        })
        .add_match_setup(mirror_winds.run_if(|stage: Res<Stage>| stage.is_mirrored))
        .add_force(blow);
    #[cfg(feature = "desktop")]
    app.add_presentation(draw::plugin);
}

/// Pushes what has a `Mass` and its centre in the entity's `Collider`, by this many pixels a second,
/// each second.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Ghost)]
pub struct Wind(pub Vec2);

fn mirror_winds(mut winds: Query<&mut Wind, With<PartOfMatch>>) {
    winds.iter_mut().for_each(|mut wind| wind.0.x *= -1.0);
}

fn blow(
    winds: Populated<(&SpawnOrder, &Wind, &Position, &Collider)>,
    mut bodies: Pushable,
    limit: Res<SpeedLimit>,
) {
    for (_, wind, centre, extent) in winds.iter().sort::<&SpawnOrder>() {
        for (position, mut velocity) in &mut bodies {
            if extent.at(centre.0).contains(position.0) {
                push(&mut velocity, wind.0, *limit);
            }
        }
    }
}

/// Arrowheads that ride the wind.
#[cfg(feature = "desktop")]
mod draw {
    use pong::desktop::draw::*;

    use super::{super::field::draw::*, *};

    pub(super) fn plugin(app: &mut App) {
        add_stirring::<Wind>(app, |out| out.abs().max_element());
        app.add_systems(Update, (draw_winds, stream.run_if(wants_effects)));
    }

    #[derive(Component)]
    #[require(Visibility)]
    struct Gust;

    fn draw_winds(
        mut commands: Commands,
        mut random: Local<Random>,
        winds: Query<(Entity, &Wind, &Collider), Without<Stirred<Wind>>>,
    ) {
        for (wind, &Wind(push), &Collider { size }) in &winds {
            let light = (patch(Vec2::ZERO, size, 0.0, Tint::Good), haze::<Wind>(0.012));
            commands.entity(wind).insert(root::<Wind>()).with_child(light);

            let ahead = push.normalize_or(Vec2::Y) * 7.0;
            let cells = (size / 75.0).round().max(Vec2::ONE).as_uvec2();
            for index in 0..cells.element_product() {
                let cell = uvec2(index % cells.x, index / cells.x).as_vec2();
                let within = vec2(random.between(0.3, 0.7), random.between(0.3, 0.7));
                let spot = ((cell + within) / cells.as_vec2() - 0.5) * size;
                let place = Transform::from_translation(spot.extend(0.1));
                let mut gust = commands.spawn((Gust, place, ChildOf(wind)));
                for wing in [ahead.perp(), -ahead.perp()] {
                    gust.with_child((stroke([wing, ahead], 2.5, 0.0, Tint::Good), Opacity(0.22)));
                }
            }
        }
    }

    fn stream(
        time: Res<Time>,
        winds: Query<(&Wind, &Collider, &Stirred<Wind>)>,
        mut gusts: Query<(&ChildOf, &mut Transform), With<Gust>>,
    ) {
        for (parent, mut transform) in &mut gusts {
            let Ok((wind, extent, stirred)) = winds.get(parent.0) else { continue };
            let step = wind.0.normalize_or_zero() * (70.0 + 110.0 * stirred.0) * time.delta_secs();
            let spot = (transform.translation.xy() + step + extent.half()).rem_euclid(extent.size);
            transform.translation = (spot - extent.half()).extend(transform.translation.z);
        }
    }
}
