//! The words over a match: where each goes, and what it says.

use bevy::prelude::*;

use super::{
    scoreboard::{Layout, Scoreboard, has_headroom, place_digits},
    teams::Teams,
};
use crate::{
    desktop::{
        ArenaUse, Palette, Paused, Tint,
        clock::{GameClock, SharedCountdown},
        devices::UsesTouch,
        theme::{Opacity, label, set_text},
        view::{Pin, View},
    },
    game::{
        ActionHint, Ball, HeldServe, PartOfMatch, Phase, Rally, Rules, Score, ServeFrom, Serving,
        Stage,
    },
    physics::{Arena, Position, Side},
    state::{TICK, TickCount, ticks},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (spawn_captions, (place_captions, write_captions, fade_hints)).chain();
    app.init_resource::<Footnote>()
        .add_systems(Update, systems.after(place_digits).run_if(resource_exists::<Score>));
}

/// More to say beside the target score.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Footnote(pub String);

#[derive(Component, Clone, Copy, PartialEq)]
#[require(PartOfMatch, Pin)]
enum Caption {
    Name(Side),
    MatchPoint(Side),
    Keys(Side),
    Target,
    Rally,
    Help,
    Serve,
    Resume,
}

fn spawn_captions(mut commands: Commands, boards: Populated<&Scoreboard, Added<Scoreboard>>) {
    let mut spawn = |caption, size, tint| commands.spawn((caption, label("", size, tint))).id();
    let mut hints = vec![spawn(Caption::Help, 16.0, Tint::Quiet)];
    for &Scoreboard { side, layout, .. } in boards.iter() {
        hints.push(spawn(Caption::Keys(side), 17.0, Tint::Side(side)));
        if layout != Layout::Survival {
            spawn(Caption::Name(side), 17.0, Tint::Faded(side));
            spawn(Caption::MatchPoint(side), 17.0, Tint::Ink);
        }
    }
    if boards.iter().all(|digits| digits.layout != Layout::Survival) {
        spawn(Caption::Rally, 20.0, Tint::Quiet);
    }
    spawn(Caption::Target, 16.0, Tint::Quiet);
    spawn(Caption::Serve, 30.0, Tint::Ink);
    spawn(Caption::Resume, 110.0, Tint::Ink);

    let wrapped = Node { position_type: PositionType::Absolute, width: px(400), ..default() };
    commands.entity(hints[0]).insert((wrapped, TextLayout::justify(Justify::Center)));
    // They may be over bricks.
    for hint in hints {
        commands.entity(hint).insert((Opacity(1.0), TextBackgroundColor(Color::NONE)));
    }
}

fn place_captions(
    (arena, view, rules): (Res<Arena>, Res<View>, Res<Rules>),
    boards: Query<(&Scoreboard, &Transform)>,
    waiting: Query<(&Serving, &Position, Has<HeldServe>)>,
    balls: Query<&Position, With<Ball>>,
    mut captions: Query<(&Caption, &Text, &mut Pin)>,
) {
    let (top, is_outside) = (arena.edge(Side::Top), has_headroom(&view, *arena));
    let board = |side| boards.iter().find(|(digits, _)| digits.side == side);
    let edge =
        |side, edge| board(side).map_or(Vec2::ZERO, |(_, place)| Scoreboard::edge(place, edge));
    let is_all_round = boards.iter().any(|(digits, _)| digits.layout == Layout::AllRound);
    // Tokens and obstacles stand on the net.
    let beside_the_net = arena.edge(Side::Right) * if is_outside { 0.0 } else { 0.45 };
    for (&caption, text, mut pin) in &mut captions {
        // A point of the arena, and the UI's pixels down from it: inside the arena, and outside.
        let (at, down) = match caption {
            Caption::Name(side) => (edge(side, Side::Top), [-17.0, -20.0]),
            Caption::MatchPoint(side) => (edge(side, Side::Bottom), [18.0, 22.0]),
            Caption::Keys(side) if is_all_round => (edge(side, Side::Bottom), [40.0; 2]),
            Caption::Keys(side) => {
                // It grows away from the line that it stands on.
                let more = 10.0 * text.lines().count().saturating_sub(1) as f32;
                (arena.edge(side) * 0.45 - top, [-48.0 - more, 104.0 + more])
            }
            Caption::Target => {
                // A long one moves right, so as to start inside the arena. A letter is about 8 pixels wide.
                let room = (arena.half().x - 4.0 * text.chars().count() as f32).max(0.0);
                (-beside_the_net.min(Vec2::X * room) - top, [-20.0, 68.0])
            }
            Caption::Rally => (beside_the_net - top, [-21.0, 34.0]),
            Caption::Help if is_all_round => (Vec2::ZERO, [60.0; 2]),
            Caption::Help => (-top, [-104.0, 164.0]),
            Caption::Resume => (Vec2::ZERO, [away_from(balls.iter()); 2]),
            Caption::Serve => {
                let Some((serve, ball, is_held)) =
                    waiting.iter().min_by_key(|(serving, ..)| serving.ticks_left)
                else {
                    continue;
                };
                // It stands on the side that the ball will go to.
                let towards = match rules.serve_from {
                    _ if is_held => Vec2::Y,
                    ServeFrom::Paddle(side) => -side.outward(),
                    ServeFrom::Spot(_) => serve.towards.map_or(Vec2::Y, Side::outward),
                };
                (ball.0 + towards * 48.0, [0.0; 2])
            }
        };
        *pin = Pin { at, nudge: Vec2::Y * down[usize::from(is_outside)] };
    }
}

/// How far below the centre the count stands. It is above, unless a ball is near and there is more room below.
fn away_from<'a>(balls: impl Iterator<Item = &'a Position> + Clone) -> f32 {
    const STEP: f32 = 80.0;
    let room =
        |y| balls.clone().map(|ball| ball.0.distance(vec2(0.0, y))).fold(2.0 * STEP, f32::min);
    if room(-STEP) > room(STEP) { STEP } else { -STEP }
}

fn write_captions(
    (score, rules, phase, stage): (Res<Score>, Res<Rules>, Res<Phase>, Res<Stage>),
    (game_clock, paused, footnote, action): (
        Res<GameClock>,
        Res<Paused>,
        Res<Footnote>,
        Res<ActionHint>,
    ),
    (teams, arena_use, touch): (Teams, Res<ArenaUse>, Res<UsesTouch>),
    (waiting, rallies, now): (Query<(&Serving, Has<HeldServe>)>, Query<&Rally>, Res<TickCount>),
    online: Query<(), With<SharedCountdown>>,
    mut captions: Query<(&Caption, &mut Text)>,
) {
    let is_a_watcher = teams.people() == 0 && !online.is_empty();
    let is_playing = *phase == Phase::Playing;
    let is_a_replay = *arena_use == ArenaUse::Replay;
    let is_live = is_playing && (paused.cause().is_none() || is_a_replay);
    for (&caption, mut text) in &mut captions {
        let words = match caption {
            Caption::Name(side) => Some(teams.name(side, is_a_replay)),
            Caption::MatchPoint(side) => {
                (is_playing && score.is_match_point(side, &rules)).then(|| "MATCH POINT".into())
            }
            // A menu's panel would cut these to scraps.
            _ if !is_live && !is_a_replay => None,
            Caption::Target => Some(target(&rules, &stage, *score, &footnote)),
            _ if !is_live => None,
            Caption::Keys(_) | Caption::Help if is_a_replay => None,
            Caption::Keys(side) => Some(teams.hints(side, action.0)),
            Caption::Help if touch.0 || is_a_watcher => Some(stage.description.clone()),
            Caption::Help => Some(format!("{}\nEsc pauses", stage.description).trim().into()),
            Caption::Rally => {
                let returns = rallies.iter().map(|rally| rally.returns).max();
                returns.filter(|&count| count > 0).map(|returns| format!("Rally {returns}"))
            }
            Caption::Resume => game_clock.countdown(*paused).map(|count| count.to_string()),
            Caption::Serve if game_clock.countdown(*paused).is_some() => None,
            Caption::Serve => match waiting.iter().min_by_key(|(serve, _)| serve.ticks_left) {
                Some((serve, true)) if serve.ticks_left == 0 && !is_a_replay => {
                    Some(format!("{} serves", teams.buttons()))
                }
                _ if game_clock.was_counted_in && now.0 <= u64::from(ticks(rules.serve_delay)) => {
                    None
                }
                Some((serve, false)) if serve.ticks_left > 0 => {
                    let thirds = 3.0 * serve.ticks_left as f32 * TICK / rules.serve_delay.max(1.0);
                    Some(thirds.ceil().min(3.0).to_string())
                }
                _ => None,
            },
        };
        set_text(&mut text, words.unwrap_or_default());
    }
}

fn target(rules: &Rules, stage: &Stage, score: Score, footnote: &Footnote) -> String {
    let aim = match rules.points.map(|points| points.get()) {
        None => "Endless".into(),
        Some(1) if stage.is_a_rally() => String::new(),
        Some(lives) if stage.is_survival => {
            format!("Lives {}", lives.saturating_sub(score[Side::Right]))
        }
        Some(points) if rules.lead > 1 => format!("First to {points}, by {}", rules.lead),
        Some(points) => format!("First to {points}"),
    };
    let bricks = if stage.is_won_by_bricks { "The last brick wins".into() } else { String::new() };
    let parts =
        [&stage.title, &aim, &bricks, &footnote.0].into_iter().filter(|part| !part.is_empty());
    parts.map(String::as_str).collect::<Vec<_>>().join("   ·   ")
}

/// They stay until the first serve is well on its way.
fn fade_hints(
    (now, rules, palette): (Res<TickCount>, Res<Rules>, Res<Palette>),
    mut backings: Query<(&mut TextBackgroundColor, &mut TextColor), With<Caption>>,
    mut hints: Query<(&mut Opacity, &mut Visibility), With<Caption>>,
) {
    let since_serve = now.0 as f32 * TICK - rules.serve_delay.max(1.0);
    let left = (3.0 - since_serve).clamp(0.0, 1.0);
    for (mut backing, mut ink) in &mut backings {
        if backing.set_if_neq(TextBackgroundColor(palette.color(Tint::Floor).with_alpha(left))) {
            // Bevy's renderer notices a new backing only on a `TextSpan`.
            ink.set_changed();
        }
    }
    for (mut opacity, mut visibility) in &mut hints {
        opacity.set_if_neq(Opacity(left * left));
        visibility.set_if_neq(if left > 0.0 { Visibility::Inherited } else { Visibility::Hidden });
    }
}
