//! Working a menu's list of buttons, and keeping its words up to date.

use bevy::{
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    ui_widgets::Activate,
};

use super::{
    items::Item,
    layout::{Hint, show_menu},
    row::{Arrow, Lit, ValueOf},
};
use crate::{
    controls::OpponentList,
    desktop::{
        Tint,
        audio::{Cue, PlayCue},
        devices::KeyNames,
        theme::set_text,
    },
    game::TwistList,
    screens::{lineup::Stages, navigation::Nav, replays::Listing, states::Rebinding},
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(activate).add_observer(focus_on_hover).add_systems(
        Update,
        (keep_focus, change_sideways, highlight, write_values, write_hint).chain().after(show_menu),
    );
}

fn activate(
    event: On<Activate>,
    mut commands: Commands,
    buttons: Query<AnyOf<(&Item, &Arrow)>>,
    (mut rebinding, touches): (ResMut<Rebinding>, Res<Touches>),
    (mut settings, opponents): (ResMut<Settings>, Res<OpponentList>),
) {
    // A player with no keys has to be able to give up waiting for one.
    if touches.any_just_released() && rebinding.waiting_for.is_some() {
        *rebinding = default();
    }
    match buttons.get(event.entity) {
        Ok((Some(Item::Locked(_)), _)) => return,
        Ok((Some(&item), _)) if rebinding.waiting_for.is_none() => {
            commands.queue(move |world: &mut World| item.activate(world))
        }
        Ok((_, Some(&Arrow(choice, step)))) => choice.change(&mut settings, &opponents, step),
        _ => return,
    }
    commands.write_message(PlayCue { cue: Cue::MenuChoose, x: 0.0 });
}

/// Only a pointer that moves takes the focus, so a menu that opens under it starts where it should.
fn focus_on_hover(
    event: On<Pointer<Move>>,
    rows: Query<(), With<Item>>,
    mut focus: ResMut<InputFocus>,
) {
    if rows.contains(event.entity) && focus.get() != Some(event.entity) {
        focus.set(event.entity, FocusCause::Navigated);
    }
}

/// A click beside the rows would leave Enter with nothing to choose.
fn keep_focus(
    rows: Query<(), With<Item>>,
    mut focus: ResMut<InputFocus>,
    mut last: Local<Option<Entity>>,
) {
    match (focus.get().filter(|&entity| rows.contains(entity)), *last) {
        (Some(row), _) => *last = Some(row),
        (None, Some(row)) if rows.contains(row) => focus.set(row, FocusCause::Navigated),
        _ => {}
    }
}

fn change_sideways(
    mut navs: MessageReader<Nav>,
    focus: Res<InputFocus>,
    rows: Query<&Item>,
    (mut settings, opponents): (ResMut<Settings>, Res<OpponentList>),
    mut sounds: MessageWriter<PlayCue>,
) {
    for &nav in navs.read() {
        if let Nav::KeySideways(step) | Nav::PadSideways(step) = nav
            && let Some(Item::Choice(choice)) = focus.get().and_then(|row| rows.get(row).ok())
        {
            choice.change(&mut settings, &opponents, step);
            sounds.write(PlayCue { cue: Cue::MenuMove, x: 0.0 });
        }
    }
}

fn highlight(focus: Res<InputFocus>, mut parts: Query<(&Lit, &mut Tint)>) {
    for (lit, mut tint) in &mut parts {
        tint.set_if_neq(if focus.get() == Some(lit.row) { lit.tint } else { Tint::Clear });
    }
}

fn write_values(
    (settings, names, rebinding): (Res<Settings>, Res<KeyNames>, Res<Rebinding>),
    mut values: Query<(&ValueOf, &mut Text)>,
) {
    for (&ValueOf(item), mut text) in &mut values {
        let waiting = rebinding.waiting_for.map(Item::Bind) == Some(item);
        set_text(
            &mut text,
            if waiting {
                "Press a key".into()
            } else {
                item.value(&settings, &names).unwrap_or_default()
            },
        );
    }
}

fn write_hint(
    (settings, stages, listing): (Res<Settings>, Res<Stages>, Res<Listing>),
    (focus, rebinding): (Res<InputFocus>, Res<Rebinding>),
    (twists, opponents): (Res<TwistList>, Res<OpponentList>),
    rows: Query<&Item>,
    mut hint: Single<&mut Text, With<Hint>>,
) {
    let item = focus.get().and_then(|row| rows.get(row).ok());
    let words = rebinding
        .remark
        .clone()
        .or_else(|| Some(item?.hint(&settings, &stages, &listing, (&twists, &opponents))));
    set_text(&mut hint, words.unwrap_or_default());
}
