//! What a well and a wind have in common.

use bevy::prelude::*;
use pong::prelude::*;

/// A ball that is waiting to be served is a ghost too, and so stays where it is.
pub(super) type Pushable<'w, 's> =
    Query<'w, 's, (&'static Position, &'static mut Velocity), (With<Mass>, Without<Ghost>)>;

/// In pixels a second, each second, either way.
pub(super) const MAX_PUSH: f32 = 10_000.0;

/// A ball can cross a field again and again, so one that is at the limit is only turned.
pub(super) fn push(velocity: &mut Velocity, acceleration: Vec2, limit: SpeedLimit) {
    velocity.0 =
        (velocity.0 + acceleration * TICK).clamp_length_max(limit.0.max(velocity.length()));
}

/// A field moves faster and glows brighter while a ball is in it.
#[cfg(feature = "desktop")]
pub(super) mod draw {
    use std::marker::PhantomData;

    use bevy::prelude::*;
    use pong::{desktop::draw::*, prelude::*};

    /// From 0 to 1, while a ball is in the field of the component `F`.
    #[derive(Component)]
    pub(crate) struct Stirred<F>(pub f32, PhantomData<F>);

    /// A part's opacity when its field is left alone.
    #[derive(Component)]
    pub(crate) struct Calm<F>(f32, PhantomData<F>);

    /// For the field's own entity.
    pub(crate) fn root<F: Component>() -> impl Bundle {
        (Stirred::<F>(0.0, default()), Transform::from_xyz(0.0, 0.0, FIELDS), Visibility::default())
    }

    /// For a child that brightens.
    pub(crate) fn haze<F: Component>(opacity: f32) -> impl Bundle {
        (Opacity(opacity), Calm::<F>(opacity, default()))
    }

    /// `reach` says how far out a point is, with the field's box from -1 to 1.
    pub(crate) fn add_stirring<F: Component>(app: &mut App, reach: fn(Vec2) -> f32) {
        let stir =
            move |time: Res<Time>,
                  mut fields: Query<(&mut Stirred<F>, &Position, &Collider)>,
                  balls: Query<&Position, (With<Ball>, Without<Serving>)>| {
                for (mut stirred, centre, extent) in &mut fields {
                    let has_a_ball =
                        balls.iter().any(|ball| reach((ball.0 - centre.0) / extent.half()) < 1.0);
                    stirred.0.smooth_nudge(&f32::from(has_a_ball), 10.0, time.delta_secs());
                }
            };
        app.add_systems(Update, (stir, light_up::<F>).chain().run_if(wants_effects));
    }

    fn light_up<F: Component>(
        fields: Query<&Stirred<F>>,
        mut parts: Query<(&ChildOf, &Calm<F>, &mut Opacity)>,
    ) {
        for (parent, calm, mut opacity) in &mut parts {
            opacity.0 = calm.0 * (1.0 + 2.0 * fields.get(parent.0).map_or(0.0, |field| field.0));
        }
    }
}
