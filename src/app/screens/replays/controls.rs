//! The viewer's timeline, buttons and keys.

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{FocusCause, InputFocus, tab_navigation::TabGroup},
    prelude::*,
    ui_widgets::Activate,
};

use super::{
    actions::Action,
    viewer::{Viewing, leave},
};
use crate::{
    app::screens::{
        states::Menu,
        widgets::{BelowNotices, FitsAFinger, Nav, OnBack, Scrubbed, Timeline, button, timeline},
    },
    app::storage::Keeping,
    desktop::{
        IN_A_BROWSER, Paused, Tint,
        clock::GameClock,
        devices::{PadPress, UsesTouch},
        theme::{label, set_text},
        view::{ArenaFrame, View},
    },
    physics::Side,
    replay::{Playback, Replay},
    state::{TICKS_PER_SECOND, clock},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(press).add_systems(
        Update,
        (
            spawn_controls.run_if(not(any_with_component::<Readout>)),
            read_shortcuts,
            show_place,
            name_buttons,
            show_key_help,
        )
            .chain()
            .run_if(in_state(Menu::Viewer).and_then(resource_exists::<Playback>)),
    );
}

const KEYS: &str =
    "← → a second   , . a tick   PgUp PgDn a point   − + speed   ↑ ↓ buttons   F3 inspector";

#[derive(Component)]
struct Readout;

#[derive(Component)]
struct KeyHelp;

fn spawn_controls(
    mut commands: Commands,
    (playback, viewing): (Res<Playback>, Res<Viewing>),
    (mut game_clock, mut focus): (ResMut<GameClock>, ResMut<InputFocus>),
) {
    let replay = playback.replay();
    game_clock.speed = Some(1.0);
    let mut buttons = vec![
        (Action::PlayOrPause, "Pause", 68.0),
        (Action::PreviousPoint, "◀◀", 0.0),
        (Action::Step(-1), "◁", 0.0),
        (Action::Step(1), "▷", 0.0),
        (Action::NextPoint, "▶▶", 0.0),
        (Action::Speed(0.5), "−", 32.0),
        (Action::Speed(2.0), "+", 32.0),
    ];
    let sides = [(Side::Left, "Take over left"), (Side::Right, "Take over right")].into_iter();
    let sides = sides.filter(|(side, _)| replay.summary().plan.rules.paddles.contains(side));
    buttons.extend(sides.map(|(side, words)| (Action::TakeOver(side), words, 0.0)));
    if viewing.keeping.is_some_and(|keeping| keeping != Keeping::NotOurs) {
        buttons.push((Action::Keep, "Keep", 72.0));
    }
    buttons.extend(IN_A_BROWSER.then_some((Action::Download, "Save", 0.0)));
    buttons.push((Action::Leave, "Back", 0.0));

    let column = Node { flex_direction: FlexDirection::Column, width: percent(100), ..default() };
    let whole =
        Node { position_type: PositionType::Absolute, top: px(0), bottom: px(0), ..column.clone() };
    let screen = (whole, BelowNotices, OnBack(leave), Pickable::IGNORE);
    commands.spawn((screen, TabGroup::default(), DespawnOnExit(Menu::Viewer))).with_children(
        |screen| {
            screen.spawn((ArenaFrame, Node { flex_grow: 1.0, ..default() }, Pickable::IGNORE));
            let bar = Node { padding: UiRect::axes(px(12), px(6)), row_gap: px(5), ..column };
            screen.spawn((bar, Tint::Surround)).with_children(|bar| {
                spawn_timeline(bar, replay);
                let (flex_wrap, justify_content) = (FlexWrap::Wrap, JustifyContent::Center);
                bar.spawn(Node {
                    flex_wrap,
                    justify_content,
                    column_gap: px(4),
                    row_gap: px(5),
                    ..default()
                })
                .with_children(|row| {
                    for (action, words, width) in buttons {
                        let button =
                            row.spawn((button(action, words, width), FitsAFinger(width))).id();
                        if action == Action::PlayOrPause {
                            focus.set(button, FocusCause::Navigated);
                        }
                    }
                });
                bar.spawn((
                    KeyHelp,
                    label(KEYS, 14.0, Tint::Quiet),
                    TextLayout::justify(Justify::Center),
                ));
            });
        },
    );
}

fn spawn_timeline(bar: &mut ChildSpawnerCommands, replay: &Replay) {
    /// More than this many would be one smear.
    const MAX_MARKS: usize = 300;
    let points = replay.points().iter().step_by(replay.points().len() / MAX_MARKS + 1);
    let marks = points.map(|point| (point.tick.into(), Tint::Side(point.scorer))).collect();
    let (first, last) = replay.ticks().into_inner();
    let line = Node { align_items: AlignItems::Center, column_gap: px(14), ..default() };
    bar.spawn(line).with_children(|row| {
        row.spawn((timeline(first.into()..=last.into(), marks), FitsAFinger(0.0))).observe(
            |to: On<Scrubbed>, mut commands: Commands| {
                perform(&mut commands, Action::GoTo(to.tick as u32))
            },
        );
        row.spawn(Node { width: px(205), justify_content: JustifyContent::End, ..default() })
            .with_child((Readout, label("", 15.0, Tint::Ink), TextLayout::no_wrap()));
    });
}

fn perform(commands: &mut Commands, action: Action) {
    commands.queue(move |world: &mut World| action.perform(world));
}

fn press(event: On<Activate>, mut commands: Commands, actions: Query<&Action>) {
    if let Ok(&action) = actions.get(event.entity) {
        perform(&mut commands, action);
    }
}

fn read_shortcuts(
    mut commands: Commands,
    (mut keys, mut pads, mut navs): (
        MessageReader<KeyboardInput>,
        MessageReader<PadPress>,
        MessageReader<Nav>,
    ),
) {
    let keys =
        keys.read().filter(|key| key.state.is_pressed()).filter_map(|key| match key.key_code {
            KeyCode::Comma => Some(Action::Step(-1)),
            KeyCode::Period => Some(Action::Step(1)),
            KeyCode::PageUp => Some(Action::PreviousPoint),
            KeyCode::PageDown => Some(Action::NextPoint),
            KeyCode::Minus | KeyCode::NumpadSubtract => Some(Action::Speed(0.5)),
            KeyCode::Equal | KeyCode::NumpadAdd => Some(Action::Speed(2.0)),
            _ => None,
        });
    let pads = pads.read().filter_map(|press| match press.button {
        GamepadButton::LeftTrigger => Some(Action::PreviousPoint),
        GamepadButton::RightTrigger => Some(Action::NextPoint),
        _ => None,
    });
    let navs = navs.read().filter_map(|nav| match nav {
        Nav::KeySideways(way) | Nav::PadSideways(way) => {
            Some(Action::Skip(way * TICKS_PER_SECOND as i32))
        }
        _ => None,
    });
    keys.chain(pads).chain(navs).for_each(|action| perform(&mut commands, action));
}

fn show_place(
    (playback, game_clock): (Res<Playback>, Res<GameClock>),
    mut timeline: Single<&mut Timeline>,
    mut readout: Single<&mut Text, With<Readout>>,
) {
    let (replay, tick, speed) =
        (playback.replay(), playback.tick(), game_clock.speed.unwrap_or(1.0));
    timeline.now = tick.into();
    let [now, end] = [tick, *replay.ticks().end()].map(clock);
    let speed = if speed < 1.0 { format!("1/{}", speed.recip()) } else { speed.to_string() };
    set_text(&mut readout, format!("{speed}×   {now} / {end}   tick {tick}"));
}

fn name_buttons(
    (paused, viewing): (Res<Paused>, Res<Viewing>),
    buttons: Query<(&Action, &Children)>,
    mut texts: Query<&mut Text>,
) {
    for (action, children) in &buttons {
        let words = match action {
            Action::PlayOrPause if paused.cause().is_some() => "Play",
            Action::PlayOrPause => "Pause",
            Action::Keep if viewing.keeping == Some(Keeping::Kept) => "★ Kept",
            Action::Keep => "Keep",
            _ => continue,
        };
        if let Some(mut text) = texts.iter_many_mut(children).fetch_next() {
            set_text(&mut text, words);
        }
    }
}

fn show_key_help(
    (touch, view): (Res<UsesTouch>, Res<View>),
    mut help: Single<&mut Node, With<KeyHelp>>,
) {
    let display = if touch.0 || view.is_small() { Display::None } else { Display::Flex };
    if help.display != display {
        help.display = display;
    }
}
