//! Bumpers, bricks, crates and blocks, each drawn as what it is.

use bevy::prelude::*;

use super::{MARKINGS, particles::Glow, patch, stroke};
use crate::{
    desktop::{Tint, mood::is_arcade, theme::Opacity},
    game::{
        MatchStarted, PartOfMatch, Rules,
        props::{Block, Brick, Cargo},
        twists::Bumper,
    },
    physics::{Arena, Collider, Side},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw_cargo_lines).add_systems(Update, draw_props);
}

/// The parts of a prop's picture, which are drawn again when a brick is chipped.
#[derive(Component)]
struct Picture;

fn draw_props(
    mut commands: Commands,
    (glow, rules): (Res<Glow>, Option<Res<Rules>>),
    props: Populated<
        (Entity, &Collider, Has<Bumper>, Option<&Brick>, Has<Cargo>, Option<&Children>),
        Or<(Added<Bumper>, Added<Block>, Changed<Brick>)>,
    >,
    pictures: Query<Entity, With<Picture>>,
) {
    let glows = !is_arcade(rules);
    for (entity, &Collider { size }, is_bumper, brick, is_cargo, children) in props.iter() {
        for old in pictures.iter_many(children.into_iter().flatten()) {
            commands.entity(old).despawn();
        }
        let picture = (Picture, Transform::default(), Visibility::default(), ChildOf(entity));
        let mut tint = Tint::Quiet;
        commands.spawn(picture).with_children(|parent| {
            tint = match brick {
                Some(&brick) => draw_brick(parent, size, brick),
                None if is_bumper => draw_bumper(parent, size, glows.then_some(&glow)),
                None if is_cargo => draw_crate(parent, size),
                None => draw_block(parent, size),
            };
        });
        // A ball that waits to be served may be over it.
        commands.entity(entity).try_insert((tint, Transform::from_xyz(0.0, 0.0, -0.5)));
    }
}

/// Each of these draws on the body's own sprite, and returns the colour for that.
fn draw_bumper(parent: &mut ChildSpawnerCommands, size: Vec2, glow: Option<&Glow>) -> Tint {
    if let Some(glow) = glow {
        let behind = Transform::from_xyz(0.0, 0.0, -0.2);
        parent.spawn((glow.sized(size * 3.2), behind, Tint::Obstacle, Opacity(0.7)));
    }
    parent.spawn(patch(Vec2::ZERO, size * 0.8, 0.1, Tint::Floor));
    for (share, depth, tint) in [(0.5, 0.2, Tint::Obstacle), (0.24, 0.3, Tint::Ink)] {
        let side = size.min_element() * share;
        let corner = Vec2::ONE.normalize() * side / 2.0;
        parent.spawn(stroke([-corner, corner], side, depth, tint));
    }
    Tint::Obstacle
}

/// Courses of brick or, while it has more than one hit left, stone with a stud for each.
fn draw_brick(parent: &mut ChildSpawnerCommands, size: Vec2, Brick(hits): Brick) -> Tint {
    const MORTAR: f32 = 2.0;
    if hits > 1 {
        let along = if size.y > size.x { Vec2::Y } else { Vec2::X };
        let pitch = (size.max_element() / (f32::from(hits) + 1.0)).min(14.0);
        parent.spawn(patch(Vec2::ZERO, size - MORTAR, 0.1, Tint::Quiet));
        for stud in (0..hits).map(f32::from) {
            let spot = along * pitch * (stud - f32::from(hits - 1) / 2.0);
            parent.spawn(patch(
                spot,
                Vec2::splat(pitch.min(size.min_element()) / 2.0),
                0.2,
                Tint::Brick,
            ));
        }
        return Tint::Clear;
    }
    let courses = (size.y / 12.0).round().clamp(1.0, 6.0);
    for course in 0..courses as u8 {
        let y = ((f32::from(course) + 0.5) / courses - 0.5) * size.y;
        let across: &[f32] = if course % 2 == 0 { &[0.0] } else { &[-0.25, 0.25] };
        let each = size / vec2(across.len() as f32, courses);
        for x in across {
            parent.spawn(patch(
                vec2(x * size.x, y),
                (each - MORTAR).max(each / 2.0),
                0.1,
                Tint::Brick,
            ));
        }
    }
    Tint::Clear
}

fn draw_crate(parent: &mut ChildSpawnerCommands, size: Vec2) -> Tint {
    let plank = (size.min_element() / 8.0).min(6.0);
    parent.spawn((patch(Vec2::ZERO, size - 2.0 * plank, 0.1, Tint::Floor), Opacity(0.85)));
    let panels = (size.y / size.x).round().clamp(1.0, 6.0);
    let half = size / vec2(2.0, 2.0 * panels) - plank * 0.75;
    for panel in 0..panels as u8 {
        let centre = Vec2::Y * ((f32::from(panel) + 0.5) / panels - 0.5) * size.y;
        for [from, to] in [[-half, half], [half * vec2(1.0, -1.0), half * vec2(-1.0, 1.0)]] {
            parent.spawn(stroke([centre + from, centre + to], plank * 0.7, 0.2, Tint::Wood));
        }
        parent.spawn(patch(centre + Vec2::Y * half.y, vec2(size.x, plank), 0.2, Tint::Wood));
    }
    Tint::Wood
}

fn draw_block(parent: &mut ChildSpawnerCommands, size: Vec2) -> Tint {
    parent.spawn(patch(Vec2::ZERO, (size - 6.0).max(Vec2::ZERO), 0.1, Tint::Line));
    Tint::Quiet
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
            let line =
                patch(vec2(x, cargo.home.y), vec2(3.0, arena.half().y), MARKINGS, Tint::Side(side));
            commands.spawn((line, Opacity(0.5), PartOfMatch));
        }
    }
}
