//! The viewer's timeline, buttons and keys.

use bevy::{input_focus::tab_navigation::TabGroup, prelude::*};

use super::{
    file_buttons::spawn_file_buttons,
    take_over::take_over,
    viewer::{Viewing, leave, report},
};
use crate::{
    app::screens::{
        remote::leaving,
        states::Menu,
        widgets::{
            BelowNotices, Callback, ForFingers, Nav, OnBack, SMALL_TEXT, Timeline, Transport,
            button, runs, spawn_transport_buttons, timeline,
        },
    },
    app::storage::ReplayStore,
    desktop::{
        Paused, Tint,
        clock::{ClockSpeed, stop_clock},
        theme::label,
        view::ArenaFrame,
    },
    physics::Side,
    replay::{Playback, Replay},
    state::{TICKS_PER_SECOND, clock, ticks},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Viewer), spawn).add_systems(
        Update,
        (read_requests, show_place, show_key_help).chain().run_if(in_state(Menu::Viewer)),
    );
}

const KEYS: &str =
    "← → a second   , . a tick   PgUp PgDn a point   − + speed   ↑ ↓ buttons   F3 inspector";
/// The seconds before a point that going to it shows.
const RUN_UP: f32 = 3.0;

#[derive(Component)]
struct KeyHelp;

fn spawn(
    mut commands: Commands,
    (playback, viewing, store): (If<Res<Playback>>, Res<Viewing>, Option<Res<ReplayStore>>),
) {
    let column = Node { flex_direction: FlexDirection::Column, width: percent(100), ..default() };
    let whole =
        Node { position_type: PositionType::Absolute, top: px(0), bottom: px(0), ..column.clone() };
    let screen = commands
        .spawn((
            whole,
            BelowNotices,
            OnBack(Callback::new(leave)),
            TabGroup::default(),
            Pickable::IGNORE,
        ))
        .insert((ClockSpeed(1.0), DespawnOnExit(Menu::Viewer)))
        .with_child((ArenaFrame, Node { flex_grow: 1.0, ..default() }, Pickable::IGNORE))
        .id();
    let bar = Node { padding: px(6).all(), row_gap: px(4), ..column };
    let buttons = Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        column_gap: px(4),
        row_gap: px(4),
        ..default()
    };
    commands.spawn((bar, Tint::Surround, ChildOf(screen))).with_children(|bar| {
        bar.spawn(timeline(190.0));
        bar.spawn(buttons).with_children(|row| {
            spawn_transport_buttons(row, ["◀◀", "▶▶"]);
            for (side, words) in [(Side::Left, "Take over left"), (Side::Right, "Take over right")]
            {
                if playback.replay().summary().plan.rules.paddles.contains(&side) {
                    let take_over = move |world: &mut World| take_over(world, side);
                    row.spawn(button(words)).observe(runs(leaving(
                        "Take over?",
                        "Take over",
                        take_over,
                    )));
                }
            }
            spawn_file_buttons(row, viewing.path.clone(), store.as_deref());
            row.spawn(button("Back")).observe(runs(leave));
        });
        bar.spawn((
            KeyHelp,
            label(KEYS, SMALL_TEXT, Tint::Quiet),
            TextLayout::justify(Justify::Center),
        ));
    });
}

fn read_requests(
    mut commands: Commands,
    (mut requests, mut navs): (MessageReader<Transport>, MessageReader<Nav>),
    playback: If<Res<Playback>>,
) {
    let skips = navs.read().filter_map(|nav| match nav {
        Nav::KeySideways(way) | Nav::PadSideways(way) => Some(Transport::GoTo(
            playback.tick().saturating_add_signed(way * TICKS_PER_SECOND as i32).into(),
        )),
        _ => None,
    });
    for request in requests.read().copied().chain(skips) {
        commands.queue(move |world: &mut World| obey(world, request));
    }
}

fn obey(world: &mut World, request: Transport) {
    let Some(playback) = world.get_resource::<Playback>() else { return };
    let (now, replay) = (playback.tick(), playback.replay().clone());
    let (first, last) = replay.ticks().into_inner();
    let tick = match request {
        Transport::PlayOrPause => {
            world.resource_mut::<Paused>().toggle();
            (now == last).then_some(first)
        }
        Transport::Step(ticks) => {
            stop_clock(world);
            Some(now.saturating_add_signed(ticks))
        }
        Transport::GoTo(tick) => Some(tick as u32),
        Transport::Next => run_ups(&replay).find(|&tick| tick > now).or(Some(last)),
        // As on a music player, a second press soon after goes to the one before.
        Transport::Previous => {
            run_ups(&replay).filter(|&tick| tick + ticks(0.5) < now).last().or(Some(first))
        }
        Transport::Speed(_) => None,
    };
    if let Some(tick) = tick {
        world.resource_mut::<Viewing>().until = None;
        let outcome = Playback::seek(world, tick);
        report(world, None, outcome);
    }
}

/// Where to start watching each point: never before the point that it follows.
fn run_ups(replay: &Replay) -> impl Iterator<Item = u32> {
    let points = || replay.points().iter().map(|point| point.tick);
    let earliest = [*replay.ticks().start()].into_iter().chain(points());
    points()
        .zip(earliest)
        .map(|(point, earliest)| point.saturating_sub(ticks(RUN_UP)).max(earliest))
}

fn show_place(playback: If<Res<Playback>>, mut timeline: Single<&mut Timeline>) {
    let (replay, tick) = (playback.replay(), playback.tick());
    let (first, last) = replay.ticks().into_inner();
    let points = replay.points().iter().step_by(replay.points().len() / Timeline::MAX_MARKS + 1);
    timeline.set_if_neq(Timeline {
        ticks: first.into()..=last.into(),
        now: tick.into(),
        words: format!("{} / {}   tick {tick}", clock(tick), clock(last)),
        marks: points.map(|point| (point.tick.into(), Tint::Side(point.scorer))).collect(),
    });
}

fn show_key_help(fingers: Res<ForFingers>, help: Single<&mut Node, With<KeyHelp>>) {
    let display = if fingers.0 { Display::None } else { Display::Flex };
    help.into_inner().map_unchanged(|node| &mut node.display).set_if_neq(display);
}
