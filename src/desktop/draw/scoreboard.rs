//! Each side's score, in blocks.

use bevy::prelude::*;

use super::{MARKINGS, Opacity, blocks::Blocks, floor::BARS, patch};
use crate::{
    desktop::{ArenaUse, Tint, view::View},
    game::{Goal, MatchStarted, MatchStats, PartOfMatch, Score, Stage},
    physics::{Arena, Axis, Side},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn_scoreboard)
        .add_systems(Update, (place_digits, draw_digits).run_if(resource_exists::<Score>));
}

/// The size of a digit's blocks.
const BLOCK: f32 = 14.0;

/// A ball shows plainly over a digit, and no digit passes for a body.
const FAINT: f32 = 0.2;

/// One side's score. Its `Transform` says where that is drawn and at what scale, for putting things beside it.
#[derive(Component, Reflect)]
#[reflect(Component)]
#[require(PartOfMatch, Visibility, Transform)]
pub struct Scoreboard {
    /// The side whose points it shows.
    pub side: Side,
    /// A number to show in place of those.
    pub instead: Option<u32>,
    pub(super) layout: Layout,
    shown: Option<u32>,
}

#[derive(Reflect, Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// One number, which counts returns.
    Survival,
    FaceToFace,
    AllRound,
}

impl Scoreboard {
    /// The middle of their top or bottom.
    pub(super) fn edge(transform: &Transform, side: Side) -> Vec2 {
        transform.translation.xy() + side.outward() * 2.5 * BLOCK * transform.scale.y
    }
}

/// Whether the window has room above and below the arena for all that is written.
pub(super) fn has_headroom(view: &View, arena: Arena) -> bool {
    view.top() > arena.half().y + 320.0
}

fn spawn_scoreboard(
    _: On<MatchStarted>,
    mut commands: Commands,
    (stage, arena_use): (Res<Stage>, Res<ArenaUse>),
    goals: Query<&Goal>,
) {
    let mut sides = Side::ALL.to_vec();
    sides.retain(|&side| goals.iter().any(|goal| goal.scorer == side));
    let (sides, layout) = match sides {
        _ if *arena_use == ArenaUse::Backdrop => return,
        _ if stage.is_survival => (vec![Side::Left], Layout::Survival),
        _ if sides.iter().all(|side| side.axis() == Axis::X) => (sides, Layout::FaceToFace),
        _ => (sides, Layout::AllRound),
    };
    for side in sides {
        commands.spawn(Scoreboard { side, instead: None, layout, shown: None });
    }
}

pub(super) fn place_digits(
    (arena, view): (Res<Arena>, Res<View>),
    mut boards: Query<(&Scoreboard, &mut Transform)>,
) {
    for (digits, mut transform) in &mut boards {
        let across = if digits.layout == Layout::Survival { 0.0 } else { digits.side.outward().x };
        let (spot, scale) = if digits.layout == Layout::AllRound {
            ((arena.edge(digits.side) * 0.55).extend(MARKINGS), 1.0)
        } else if has_headroom(&view, *arena) {
            (vec3(across * 150.0, arena.half().y + 190.0, BARS + 1.0), 1.5)
        } else {
            (vec3(across * 120.0, arena.half().y - 74.0, MARKINGS), 1.0)
        };
        transform.set_if_neq(Transform::from_translation(spot).with_scale(vec3(scale, scale, 1.0)));
    }
}

fn draw_digits(
    mut commands: Commands,
    (score, stats): (Res<Score>, Res<MatchStats>),
    mut boards: Query<(Entity, &mut Scoreboard)>,
) {
    for (entity, mut digits) in &mut boards {
        let number = digits.instead.unwrap_or(match digits.layout {
            Layout::Survival => stats.longest_rally,
            _ => score[digits.side],
        });
        if digits.shown.replace(number) == Some(number) {
            continue;
        }
        let Blocks { size, cells } = Blocks::of(&number.to_string());
        commands.entity(entity).despawn_children();
        for (_, cell) in cells {
            let centre = (cell + 0.5 - size / 2.0) * vec2(BLOCK, -BLOCK);
            commands.spawn((
                patch(centre, Vec2::splat(BLOCK), 0.0, Tint::Faded(digits.side)),
                Opacity(FAINT),
                ChildOf(entity),
            ));
        }
    }
}
