//! The buttons and keys that go with a timeline. They change the `ClockSpeed` themselves, and leave the
//! rest to whoever reads [`Transport`].

use bevy::{input::keyboard::KeyboardInput, prelude::*, ui_widgets::Activate};

use super::{
    button::{Face, FitsAFinger, button},
    focus::{Focus, HomeFocus},
};
use crate::desktop::{
    Paused,
    clock::ClockSpeed,
    devices::{PadPress, read_presses},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Transport>()
        .add_observer(press)
        .add_systems(PreUpdate, (read_shortcuts, change_speed).chain().after(read_presses))
        .add_systems(Update, name_the_play_button);
}

#[derive(Message, Component, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Transport {
    PlayOrPause,
    /// So many ticks on, and paused.
    Step(i32),
    /// To the mark before this moment: a point, or an impact.
    Previous,
    Next,
    /// To this tick.
    GoTo(u64),
    /// This many times as fast.
    Speed(f32),
}

/// The words are for the buttons that go from mark to mark.
pub(crate) fn spawn_transport_buttons(bar: &mut ChildSpawnerCommands, [previous, next]: [&str; 2]) {
    bar.spawn((Transport::PlayOrPause, button("Play"), HomeFocus)).insert(FitsAFinger(56.0));
    for (request, words) in [
        (Transport::Previous, previous),
        (Transport::Step(-1), "◁"),
        (Transport::Step(1), "▷"),
        (Transport::Next, next),
        (Transport::Speed(0.5), "−"),
        (Transport::Speed(2.0), "+"),
    ] {
        bar.spawn((request, button(words)));
    }
}

fn press(event: On<Activate>, buttons: Query<&Transport>, mut requests: MessageWriter<Transport>) {
    requests.write_batch(buttons.get(event.entity).copied());
}

fn read_shortcuts(
    (mut keys, mut pads): (MessageReader<KeyboardInput>, MessageReader<PadPress>),
    (focus, buttons): (Focus, Query<(), With<Transport>>),
    mut requests: MessageWriter<Transport>,
) {
    let keys =
        keys.read().filter(|key| key.state.is_pressed()).filter_map(|key| match key.key_code {
            KeyCode::PageUp => Some(Transport::Previous),
            KeyCode::PageDown => Some(Transport::Next),
            _ if focus.is_typing() => None,
            KeyCode::Comma => Some(Transport::Step(-1)),
            KeyCode::Period => Some(Transport::Step(1)),
            KeyCode::Minus | KeyCode::NumpadSubtract => Some(Transport::Speed(0.5)),
            KeyCode::Equal | KeyCode::NumpadAdd => Some(Transport::Speed(2.0)),
            _ => None,
        });
    let pads = pads.read().filter_map(|press| match press.button {
        GamepadButton::LeftTrigger => Some(Transport::Previous),
        GamepadButton::RightTrigger => Some(Transport::Next),
        _ => None,
    });
    requests.write_batch(keys.chain(pads).filter(|_| !buttons.is_empty() && !focus.is_in_a_menu()));
}

fn change_speed(mut requests: MessageReader<Transport>, mut speed: Single<&mut ClockSpeed>) {
    for request in requests.read() {
        if let Transport::Speed(factor) = request {
            speed.0 = (speed.0 * factor).clamp(0.125, 8.0);
        }
    }
}

fn name_the_play_button(paused: Res<Paused>, mut buttons: Query<(&Transport, &mut Face)>) {
    for (_, mut face) in buttons.iter_mut().filter(|(own, _)| **own == Transport::PlayOrPause) {
        face.set_if_neq(Face::new(if paused.cause().is_some() { "Play" } else { "Pause" }));
    }
}
