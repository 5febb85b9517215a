//! The arena's floor, and the bars around it that hide whatever leaves it.
//!
//! Clearing the window costs far less than covering it with sprites. So it is cleared with the colour of
//! whichever of the two fills more of it.

use bevy::{
    camera::{primitives::Aabb, visibility::VisibilitySystems},
    prelude::*,
};

use super::patch;
use crate::{
    desktop::{Palette, Tint, theme::PaintSystems, view::View},
    physics::{Arena, Side},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_pieces).add_systems(
        PostUpdate,
        place_pieces
            .after(PaintSystems)
            .after(VisibilitySystems::CalculateBounds)
            .before(VisibilitySystems::CheckVisibility),
    );
}

/// The depth of the bars. Only what is meant to be outside the arena is in front of them.
pub(super) const BARS: f32 = 10.0;
/// As far back as the camera sees.
const FLOOR: f32 = -999.0;

#[derive(Component)]
enum Piece {
    Floor,
    Bar(Side),
}

fn spawn_pieces(mut commands: Commands) {
    let unplaced = |piece, tint| (piece, patch(Vec2::ZERO, Vec2::ONE, 0.0, tint));
    commands.spawn(unplaced(Piece::Floor, Tint::Floor));
    for side in Side::ALL {
        commands.spawn(unplaced(Piece::Bar(side), Tint::Surround));
    }
}

/// It needs to know where all else is drawn in this frame, which is too late to change a `Transform`.
fn place_pieces(
    (view, arena, palette): (Res<View>, Res<Arena>, Res<Palette>),
    drawn: Query<(&Aabb, &GlobalTransform), Without<Piece>>,
    mut pieces: Query<(&Piece, &mut GlobalTransform)>,
    mut clear: ResMut<ClearColor>,
) {
    let (window, arena) = (view.in_sight(), Rect::from_center_size(Vec2::ZERO, arena.size));
    let is_mostly_floor = arena.size().element_product() > window.size().element_product() / 2.0;
    clear.0 = palette.color(if is_mostly_floor { Tint::Floor } else { Tint::Surround });
    let covered = if is_mostly_floor {
        window.union(arena)
    } else {
        drawn
            .iter()
            .filter(|(_, place)| place.translation().z < BARS)
            .map(|(own, place)| bounds(own, place).intersect(window))
            .filter(|seen| seen.size().min_element() > 0.0)
            .fold(arena, |all, seen| all.union(seen))
    };
    for (piece, mut place) in &mut pieces {
        let (rect, depth) = match *piece {
            Piece::Floor if is_mostly_floor => (Rect::default(), FLOOR),
            Piece::Floor => (arena, FLOOR),
            Piece::Bar(side) => (margin(side, arena, covered), BARS),
        };
        let transform = Transform::from_translation(rect.center().extend(depth));
        place.set_if_neq(transform.with_scale(rect.size().extend(1.0)).into());
    }
}

fn bounds(own: &Aabb, place: &GlobalTransform) -> Rect {
    let centre = place.affine().transform_point3a(own.center);
    let half = place.affine().matrix3.abs() * own.half_extents;
    Rect { min: (centre - half).xy(), max: (centre + half).xy() }
}

/// What lies between two rectangles on one side. The top and the bottom take the corners.
fn margin(side: Side, inner: Rect, outer: Rect) -> Rect {
    match side {
        Side::Left => Rect::new(outer.min.x, inner.min.y, inner.min.x, inner.max.y),
        Side::Right => Rect::new(inner.max.x, inner.min.y, outer.max.x, inner.max.y),
        Side::Bottom => Rect::new(outer.min.x, outer.min.y, outer.max.x, inner.min.y),
        Side::Top => Rect::new(outer.min.x, inner.max.y, outer.max.x, outer.max.y),
    }
}
