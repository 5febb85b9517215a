//! What fills a window that is not the arena's shape: a frame, and bands of light behind each goal.

use bevy::prelude::*;

use super::{floor::BARS, patch};
use crate::{
    desktop::{
        ArenaUse, Shown, Tint,
        mood::{is_arcade, wants_effects},
        theme::{AsIfOver, Opacity},
    },
    game::{Goal, MatchStarted, PartOfMatch, Rules, Scored},
    physics::{Arena, Side},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw_surround).add_systems(Update, (flare.run_if(wants_effects), dim).chain());
}

const FRAME: f32 = 3.0;
const BANDS: u8 = 12;

#[derive(Component)]
struct Band {
    side: Side,
    usual: f32,
}

fn draw_surround(
    _: On<MatchStarted>,
    mut commands: Commands,
    (arena, rules, arena_use): (Res<Arena>, Res<Rules>, Res<ArenaUse>),
    goals: Query<&Goal>,
) {
    if goals.is_empty() {
        return;
    }
    let has_bands = *arena_use != ArenaUse::Backdrop && !is_arcade(Some(rules));
    for side in Side::ALL {
        let is_goal = goals.iter().any(|goal| goal.edge == side);
        let tint = if is_goal { Tint::Side(side) } else { Tint::Markings };
        let strip = |from: f32, depth: f32| {
            let size = (arena.size + 2.0 * FRAME) * side.along() + side.outward().abs() * depth;
            let centre = arena.edge(side) + side.outward() * (from + depth / 2.0);
            (patch(centre, size, BARS + 0.5, tint), PartOfMatch)
        };
        commands.spawn(strip(0.0, FRAME));
        for band in (0..BANDS).filter(|_| has_bands).map(f32::from) {
            let usual =
                if is_goal { 0.07 * 0.64_f32.powf(band) } else { 0.2 * 0.45_f32.powf(band) };
            commands.spawn((
                strip(FRAME + 4.0 + 30.0 * band, 26.0 - 1.8 * band),
                (Band { side, usual }, Opacity(usual), AsIfOver(Tint::Surround)),
            ));
        }
    }
}

fn flare(mut points: MessageReader<Shown<Scored>>, mut bands: Query<(&Band, &mut Opacity)>) {
    for point in points.read() {
        for (band, mut opacity) in bands.iter_mut().filter(|(band, _)| band.side == point.goal.edge)
        {
            opacity.0 = 6.0 * band.usual;
        }
    }
}

fn dim(time: Res<Time>, mut bands: Query<(&Band, &mut Opacity)>) {
    for (band, mut opacity) in &mut bands {
        let dimmer = opacity.0 - 8.0 * band.usual * time.delta_secs();
        opacity.set_if_neq(Opacity(dimmer.max(band.usual)));
    }
}
