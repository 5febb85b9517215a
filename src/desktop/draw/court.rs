//! The net, the walls and the colours of the pieces.

use bevy::prelude::*;

use super::{MARKINGS, particles::Glow, patch};
use crate::{
    desktop::{Tint, mood::is_arcade, theme::Opacity},
    game::{Ball, Goal, MatchStarted, Paddle, PartOfMatch, Phase, Stage},
    physics::{Arena, Collider, Side, Wall},
    state::SpawnOrder,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw_net).add_observer(erase_wall).add_systems(
        Update,
        (
            draw_walls,
            tint_pieces,
            stripe_partners,
            light_paddles.after(tint_pieces).run_if(not(is_arcade)),
            put_balls_away.run_if(resource_exists_and_changed::<Phase>),
        ),
    );
}

fn draw_net(_: On<MatchStarted>, mut commands: Commands, arena: Res<Arena>, goals: Query<&Goal>) {
    const DASHES: u8 = 20;
    let across = |goal: &Goal| matches!(goal.edge, Side::Left | Side::Right);
    if goals.count() < 2 || !goals.iter().all(across) {
        return;
    }
    let pitch = arena.size.y / f32::from(DASHES);
    for dash in 0..DASHES {
        let y = (f32::from(dash) + 0.5) * pitch - arena.half().y;
        commands.spawn((
            patch(vec2(0.0, y), vec2(4.0, pitch * 0.54), MARKINGS, Tint::Markings),
            PartOfMatch,
        ));
    }
}

/// A `Wall` that is drawn thick, in the colour of its side.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct OwnedWall;

/// A wall is drawn as a line along its edge. The one that stands in for an opponent looks owned too.
fn draw_walls(
    mut commands: Commands,
    (arena, stage): (Res<Arena>, Option<Res<Stage>>),
    walls: Query<(Entity, &Wall, Has<OwnedWall>), Changed<Wall>>,
) {
    for (entity, &Wall(side), is_owned) in &walls {
        let is_opponent =
            side == Side::Right && stage.as_ref().is_some_and(|stage| stage.is_survival);
        let (thickness, tint) =
            if is_owned || is_opponent { (6.0, Tint::Side(side)) } else { (3.0, Tint::Markings) };
        // A scene's arena may be of any size.
        let thickness = thickness * (arena.size / Arena::default().size).max_element();
        let size = arena.size * side.along() + side.outward().abs() * thickness;
        let centre = arena.edge(side) - side.outward() * thickness / 2.0;
        commands.entity(entity).try_insert(patch(centre, size, MARKINGS, tint));
    }
}

fn erase_wall(removed: On<Remove<Wall>>, mut commands: Commands) {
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

/// Of two paddles on a side, the later has stripes.
fn stripe_partners(
    new: Populated<(Entity, &Paddle, &SpawnOrder, &Collider), Added<Paddle>>,
    mut commands: Commands,
    all: Query<(&Paddle, &SpawnOrder)>,
) {
    for (entity, &Paddle { side, .. }, own, collider) in new.iter() {
        if all.iter().filter(|&(other, order)| other.side == side && order < own).count() % 2 == 1 {
            let size = collider.size * side.outward().abs() + side.along() * 4.0;
            for place in [-9.0, 0.0, 9.0] {
                commands
                    .spawn((patch(side.along() * place, size, 0.1, Tint::Floor), ChildOf(entity)));
            }
        }
    }
}

/// The glow around a paddle.
#[derive(Component)]
#[relationship(relationship_target = Halos)]
struct HaloOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = HaloOf, linked_spawn)]
struct Halos(Vec<Entity>);

fn light_paddles(
    mut commands: Commands,
    glow: Res<Glow>,
    paddles: Query<
        (Entity, &Collider, &Tint),
        (With<Paddle>, Or<(Changed<Collider>, Changed<Tint>)>),
    >,
) {
    for (paddle, collider, &tint) in &paddles {
        commands.entity(paddle).despawn_related::<Halos>().with_child((
            HaloOf(paddle),
            glow.sized(collider.size * 1.7 + 90.0),
            Transform::from_xyz(0.0, 0.0, MARKINGS),
            (tint, Opacity(0.35)),
        ));
    }
}

fn put_balls_away(phase: Res<Phase>, mut balls: Query<&mut Visibility, With<Ball>>) {
    for mut visibility in &mut balls {
        *visibility =
            if *phase == Phase::Playing { Visibility::Inherited } else { Visibility::Hidden };
    }
}
