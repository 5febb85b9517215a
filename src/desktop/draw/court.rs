//! The net, the walls and the colours of the pieces.

use bevy::prelude::*;

use super::{MARKINGS, patch};
use crate::{
    desktop::Tint,
    game::{Ball, Goal, MatchStarted, Paddle, PartOfMatch, Phase, twists::Effect},
    physics::{Arena, Side, Wall},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw_net).add_observer(erase_wall).add_systems(
        Update,
        (draw_walls, tint_pieces, put_balls_away.run_if(resource_exists_and_changed::<Phase>)),
    );
}

fn draw_net(_: On<MatchStarted>, mut commands: Commands, arena: Res<Arena>, goals: Query<&Goal>) {
    const DASHES: u8 = 20;
    let across = |goal: &Goal| matches!(goal.edge, Side::Left | Side::Right);
    if goals.count() < 2 || !goals.iter().all(across) {
        return;
    }
    let pitch = arena.size.y / f32::from(DASHES);
    // The ends are left for the captions.
    for dash in 1..DASHES - 1 {
        let y = (f32::from(dash) + 0.5) * pitch - arena.half().y;
        commands.spawn((
            patch(vec2(0.0, y), vec2(4.0, pitch * 0.54), MARKINGS, Tint::Markings),
            PartOfMatch,
        ));
    }
}

/// A wall is drawn as a line along its edge. A shield is thicker, in its owner's colour.
fn draw_walls(
    mut commands: Commands,
    arena: Res<Arena>,
    walls: Query<(Entity, &Wall, Has<Effect>), Changed<Wall>>,
) {
    for (entity, &Wall(side), is_shield) in &walls {
        let (thickness, tint) =
            if is_shield { (6.0, Tint::Side(side)) } else { (3.0, Tint::Markings) };
        let size = arena.size * side.along() + side.outward().abs() * thickness;
        let centre = arena.edge(side) - side.outward() * thickness / 2.0;
        commands.entity(entity).try_insert(patch(centre, size, MARKINGS, tint));
    }
}

fn erase_wall(removed: On<Remove, Wall>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<Sprite>();
}

/// A piece that was given a colour of its own keeps it.
fn tint_pieces(
    mut commands: Commands,
    pieces: Query<(Entity, &Sprite, AnyOf<(&Paddle, &Ball)>), (Added<Sprite>, Without<Tint>)>,
) {
    for (entity, _, kind) in pieces.iter().filter(|(_, sprite, _)| sprite.color == Color::WHITE) {
        commands
            .entity(entity)
            .try_insert(kind.0.map_or(Tint::Ink, |paddle| Tint::Side(paddle.side)));
    }
}

fn put_balls_away(phase: Res<Phase>, mut balls: Query<&mut Visibility, With<Ball>>) {
    for mut visibility in &mut balls {
        *visibility =
            if *phase == Phase::Playing { Visibility::Inherited } else { Visibility::Hidden };
    }
}
