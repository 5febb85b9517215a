//! Power-ups: a shape for each, on its token and beside the score while it lasts.

use bevy::{prelude::*, sprite::Anchor};
use pong::{
    desktop::{Cue, PlayCue, Shown, ShownApp, Tune, draw::*},
    prelude::*,
};

use super::{Effect, Pickup, Power, PowerTaken};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Effect, OwnedWall>()
        .add_shown::<PowerTaken>()
        .add_picture(|&Pickup(power), canvas| {
            draw_token(canvas.parts, power, canvas.size, Tint::Good);
            Tint::Clear
        })
        .add_systems(Update, ((draw_badges, place_badges).chain(), run_down_timers, chime));
}

const TIMER: Vec2 = vec2(40.0, 5.0);

/// The sign beside the score that shows an effect. It goes when the effect does.
#[derive(Component)]
#[relationship(relationship_target = Badges)]
struct BadgeOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = BadgeOf, linked_spawn)]
struct Badges(Vec<Entity>);

/// What an effect's badge shows. A restore may make the effect another.
#[derive(Component, PartialEq)]
struct DrawnAs(Power, Side);

/// A bar that shows the time left to an effect.
#[derive(Component)]
struct TimeLeft(Entity);

/// A plus, a minus and a shield, as the centres and sizes of rectangles.
fn shape(power: Power) -> &'static [[f32; 4]] {
    match power {
        Power::Longer => &[[0.0, 0.0, 26.0, 8.0], [0.0, 0.0, 8.0, 26.0]],
        Power::Shorter => &[[0.0, 0.0, 26.0, 8.0]],
        Power::Shield => &[
            [0.0, 6.0, 24.0, 14.0],
            [0.0, -4.0, 18.0, 6.0],
            [0.0, -9.0, 12.0, 4.0],
            [0.0, -12.5, 6.0, 3.0],
        ],
    }
}

/// A power's shape in a square frame.
fn draw_token(parent: &mut ChildSpawnerCommands, power: Power, size: Vec2, tint: Tint) {
    parent.spawn(patch(Vec2::ZERO, size, 0.0, tint));
    parent.spawn(patch(Vec2::ZERO, size - 4.0, 0.1, Tint::Floor));
    for &[x, y, width, height] in shape(power) {
        parent.spawn(patch(vec2(x, y), vec2(width, height), 0.2, tint));
    }
}

fn chime(mut taken: MessageReader<Shown<PowerTaken>>, mut sounds: MessageWriter<PlayCue>) {
    sounds.write_batch(taken.read().map(|_| PlayCue { cue: Cue::News(Tune::CHIME), x: 0.0 }));
}

fn draw_badges(
    mut commands: Commands,
    effects: Query<(Entity, &Effect, Option<&DrawnAs>)>,
    boards: Query<&Scoreboard>,
) {
    for (entity, effect, drawn) in &effects {
        let wanted = DrawnAs(effect.power, effect.side);
        if drawn == Some(&wanted) {
            continue;
        }
        commands.entity(entity).despawn_related::<Badges>().insert(wanted);
        if boards.iter().any(|board| board.side == effect.side) {
            let tint = Tint::Side(effect.side);
            commands
                .spawn((BadgeOf(entity), Transform::default(), Visibility::default()))
                .with_children(|badge| {
                    draw_token(badge, effect.power, Vec2::splat(TIMER.x), tint);
                    let start = vec2(-TIMER.x / 2.0, -28.0);
                    badge.spawn((patch(start, TIMER, 0.0, Tint::Line), Anchor::CENTER_LEFT));
                    badge.spawn((
                        patch(start, TIMER, 0.1, tint),
                        Anchor::CENTER_LEFT,
                        TimeLeft(entity),
                    ));
                });
        }
    }
}

fn place_badges(
    effects: Query<&Effect>,
    boards: Query<(&Scoreboard, &Transform)>,
    mut badges: Query<(&BadgeOf, &mut Transform), Without<Scoreboard>>,
) {
    for (badge, mut transform) in &mut badges {
        let Ok(effect) = effects.get(badge.0) else { continue };
        for (_, board) in boards.iter().filter(|(score, _)| score.side == effect.side) {
            let distance = 40.0 + 48.0 * (board.scale.x + f32::from(effect.power as u8));
            transform.translation =
                board.translation + Vec3::X * effect.side.outward().x.signum() * distance;
        }
    }
}

fn run_down_timers(effects: Query<&Effect>, mut bars: Query<(&TimeLeft, &mut Transform)>) {
    for (bar, mut transform) in &mut bars {
        if let Ok(effect) = effects.get(bar.0) {
            transform.scale.x = effect.ticks_left as f32 / ticks(Effect::SECONDS) as f32;
        }
    }
}
