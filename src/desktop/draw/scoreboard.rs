//! Each side's score, its keys, the match-point notice and the serve countdown.

use bevy::prelude::*;

use super::{MARKINGS, blocks::Blocks, patch};
use crate::{
    controls::{Computer, Keyboard, Keys},
    desktop::{
        Backdrop, Tint,
        devices::KeyNames,
        theme::{label, set_text},
        view::Pin,
    },
    game::{Goal, MatchStarted, Paddle, PartOfMatch, Phase, Rules, Score, ServeFrom, Serving},
    physics::{Arena, Axis, Position, Side},
    state::TICK,
    text::Named,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn_scoreboard)
        .add_systems(Update, (draw_digits, write_captions).run_if(resource_exists::<Score>));
}

/// The size of a digit's blocks.
const BLOCK: f32 = 14.0;

#[derive(Component)]
#[require(PartOfMatch, Visibility)]
pub(super) struct Digits {
    pub side: Side,
    shown: Option<u32>,
}

#[derive(Component, Clone, Copy)]
#[require(PartOfMatch)]
enum Caption {
    Player(Side),
    MatchPoint(Side),
    Countdown,
    Help,
}

fn spawn_scoreboard(
    _: On<MatchStarted>,
    mut commands: Commands,
    arena: Res<Arena>,
    goals: Query<&Goal>,
    backdrop: Option<Res<Backdrop>>,
) {
    if backdrop.is_some() || goals.is_empty() {
        return;
    }
    let face_to_face = goals.iter().all(|goal| goal.scorer.axis() == Axis::X);
    for side in Side::ALL.into_iter().filter(|&side| goals.iter().any(|goal| goal.scorer == side)) {
        let (spot, name_spot) = if face_to_face {
            let (across, top) = (side.outward().x, arena.half().y);
            (vec2(across * 120.0, top - 70.0), vec2(across * 200.0, 28.0 - top))
        } else {
            (arena.edge(side) * 0.55, arena.edge(side) * 0.55 + Vec2::Y * 56.0)
        };
        commands.spawn((
            Digits { side, shown: None },
            Transform::from_translation(spot.extend(MARKINGS)),
        ));
        commands.spawn((Caption::Player(side), Pin::at(name_spot), label("", 18.0, Tint::Quiet)));
        commands.spawn((
            Caption::MatchPoint(side),
            Pin::at(spot - Vec2::Y * 58.0),
            label("", 20.0, Tint::Side(side)),
        ));
    }
    commands.spawn((Caption::Countdown, Pin::at(Vec2::ZERO), label("", 30.0, Tint::Ink)));

    commands.spawn((Caption::Help, Pin::at(Vec2::Y * -60.0), label("", 16.0, Tint::Quiet)));
}

fn draw_digits(
    mut commands: Commands,
    score: Res<Score>,
    mut boards: Query<(Entity, &mut Digits)>,
) {
    for (entity, mut digits) in &mut boards {
        let points = score[digits.side];
        if digits.shown.replace(points) == Some(points) {
            continue;
        }
        let Blocks { size, cells } = Blocks::of(&points.to_string());
        commands.entity(entity).despawn_children();
        for (_, cell) in cells {
            let centre = (cell + 0.5 - size / 2.0) * vec2(BLOCK, -BLOCK);
            commands.spawn((
                patch(centre, Vec2::splat(BLOCK), 0.0, Tint::Faded(digits.side)),
                ChildOf(entity),
            ));
        }
    }
}

fn write_captions(
    (score, rules, phase, names): (Res<Score>, Res<Rules>, Res<Phase>, Res<KeyNames>),
    players: Query<(&Paddle, AnyOf<(&Name, &Keyboard, &Computer)>)>,
    waiting: Query<(&Serving, &Position)>,
    mut captions: Query<(&Caption, &mut Text, &mut Pin)>,
) {
    let playing = *phase == Phase::Playing;
    let next_serve = waiting.iter().min_by_key(|(serve, _)| serve.ticks_left).filter(|_| playing);
    for (caption, mut text, mut pin) in &mut captions {
        let words = match (*caption, next_serve) {
            (Caption::Player(side), _) => {
                let team = players.iter().filter(|(paddle, _)| paddle.side == side);
                team.map(|(_, player)| describe(player, &names)).collect::<Vec<_>>().join("  and  ")
            }
            (Caption::MatchPoint(side), _) if playing && score.is_match_point(side, &rules) => {
                "MATCH POINT".into()
            }
            (Caption::Help, Some(_)) if *score == Score::default() => "Esc pauses".into(),
            (Caption::Countdown, Some((serve, ball))) if serve.ticks_left > 0 => {
                // It stands on the side that the ball will go to.
                pin.at = ball.0
                    + match rules.serve_from {
                        ServeFrom::Paddle(side) => -side.outward(),
                        ServeFrom::Spot(_) => serve.towards.map_or(Vec2::Y, Side::outward),
                    } * 44.0;
                let thirds = 3.0 * serve.ticks_left as f32 * TICK / rules.serve_delay.max(1.0);
                thirds.ceil().min(3.0).to_string()
            }
            _ => String::new(),
        };
        set_text(&mut text, words);
    }
}

fn describe(
    player: (Option<&Name>, Option<&Keyboard>, Option<&Computer>),
    names: &KeyNames,
) -> String {
    match player {
        (Some(name), ..) => name.to_string(),
        (_, Some(keyboard), _) => {
            let pair = |keys: &Keys| format!("{} / {}", names.of(keys.up), names.of(keys.down));
            keyboard.keys.iter().map(pair).collect::<Vec<_>>().join("  or  ")
        }
        (.., Some(computer)) => format!("{} computer", computer.level().name()),
        _ => String::new(),
    }
}
