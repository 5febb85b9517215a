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
    physics::Arena,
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

/// A cell of a grid of three by three, from -1 to 1. The middle one is the floor, and the others are bars.
#[derive(Component)]
struct Piece(IVec2);

fn spawn_pieces(mut commands: Commands) {
    for cell in (0..9).map(|index| ivec2(index % 3, index / 3) - 1) {
        let tint = if cell == IVec2::ZERO { Tint::Floor } else { Tint::Surround };
        commands.spawn((Piece(cell), patch(Vec2::ZERO, Vec2::ONE, 0.0, tint)));
    }
}

/// It needs to know where all else is drawn in this frame, which is too late to change a `Transform`.
fn place_pieces(
    (view, arena, palette): (Res<View>, Res<Arena>, Res<Palette>),
    drawn: Query<(&Aabb, &GlobalTransform), Without<Piece>>,
    mut pieces: Query<(&Piece, &mut GlobalTransform)>,
    mut clear: ResMut<ClearColor>,
) {
    let (window, arena) = (view.in_sight(), arena.rect());
    let is_mostly_floor = arena.size().element_product() > window.size().element_product() / 2.0;
    clear.0 = palette.color(if is_mostly_floor { Tint::Floor } else { Tint::Surround });
    let outer = if is_mostly_floor {
        window.union(arena)
    } else {
        drawn
            .iter()
            .filter(|(_, place)| place.translation().z < BARS)
            .map(|(own, place)| bounds(own, place).intersect(window))
            .filter(|seen| seen.size().min_element() > 0.0)
            .fold(arena, |all, seen| all.union(seen))
    };
    for (&Piece(cell), mut place) in &mut pieces {
        let (rect, depth) = match cell {
            IVec2::ZERO if is_mostly_floor => (Rect::default(), FLOOR),
            IVec2::ZERO => (arena, FLOOR),
            _ => (between(arena, outer, cell), BARS),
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

/// A cell of the grid that two rectangles' edges make.
fn between(inner: Rect, outer: Rect, cell: IVec2) -> Rect {
    let lines = [outer.min, inner.min, inner.max, outer.max];
    let corner = |at: IVec2| vec2(lines[at.x as usize].x, lines[at.y as usize].y);
    Rect { min: corner(cell + 1), max: corner(cell + 2) }
}
