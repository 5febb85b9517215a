//! A row whose setting left and right change.

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    ui_widgets::{Activate, Button},
};

use super::{
    focus::{Hint, Nav},
    page::Page,
    row::{Row, TEXT, full_height},
};
use crate::{
    app::storage::{Bounded, Settings},
    desktop::{
        Cue, PlayCue, Tint,
        devices::UsesTouch,
        theme::{label, set_text},
    },
    text::shortened_to,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (change_sideways, write_values).chain());
}

type Words = Box<dyn Fn(&Settings) -> String + Send + Sync>;

#[derive(Component)]
pub(crate) struct Choice {
    value: Words,
    /// By a step of -1 or 1.
    change: Box<dyn Fn(&mut Settings, i32) + Send + Sync>,
    hint: Option<Words>,
    is_a_switch: bool,
}

impl Choice {
    pub fn new(
        value: impl Fn(&Settings) -> String + Send + Sync + 'static,
        change: impl Fn(&mut Settings, i32) + Send + Sync + 'static,
    ) -> Self {
        Self { value: Box::new(value), change: Box::new(change), hint: None, is_a_switch: false }
    }

    /// On or off.
    pub fn switch(
        is_on: impl Fn(&Settings) -> bool + Send + Sync + 'static,
        flip: impl Fn(&mut Settings) + Send + Sync + 'static,
    ) -> Self {
        let value = move |settings: &Settings| if is_on(settings) { "On" } else { "Off" }.into();
        Self { is_a_switch: true, ..Self::new(value, move |settings, _| flip(settings)) }
    }

    /// A switch that is one field of the settings. The field is read from a copy, since reading the real one
    /// through `&mut` would count as a change, and save the file.
    pub fn flag(field: fn(&mut Settings) -> &mut bool) -> Self {
        Self::switch(
            move |settings| *field(&mut settings.clone()),
            move |settings| *field(settings) ^= true,
        )
    }

    /// A field that goes up and down by so many per cent.
    pub fn percent<const MIN: u16, const MAX: u16>(
        field: fn(&mut Settings) -> &mut Bounded<MIN, MAX>,
        by: i32,
    ) -> Self {
        Self::new(
            move |settings| format!("{}%", field(&mut settings.clone()).get()),
            move |settings, step| field(settings).add(by * step),
        )
    }

    pub fn hint(self, words: &'static str) -> Self {
        self.hint_from(move |_| words.into())
    }

    pub fn hint_from(self, words: impl Fn(&Settings) -> String + Send + Sync + 'static) -> Self {
        Self { hint: Some(Box::new(words)), ..self }
    }
}

/// The one that is so many steps from another, round and round a list.
pub(crate) fn cycle<T: Copy + PartialEq>(all: &[T], now: T, step: i32) -> T {
    let place = all.iter().position(|&each| each == now).unwrap_or(0) as i32;
    all[(place + step).rem_euclid(all.len() as i32) as usize]
}

/// The text that shows this row's value.
#[derive(Component)]
struct ValueOf(Entity);

impl Page<'_, '_> {
    pub fn choice(&mut self, name: &str, choice: Choice) {
        let is_a_switch = choice.is_a_switch;
        let mut row = self.row(Row { has_a_value: true, ..name.into() });
        let id = row.id();
        row.insert(choice).observe(steps(id, 1));
        if !is_a_switch {
            // It takes a click that has just missed the left arrow, which would step the other way.
            row.with_child((Button, Row::name_box()));
        }
        row.with_children(|row| {
            row.spawn(Row::value_box()).with_children(|value| {
                // Each arrow answers for its whole half.
                let half = Node { padding: px(8).horizontal(), ..full_height(percent(50)) };
                let left =
                    Node { left: px(0), justify_content: JustifyContent::Start, ..half.clone() };
                let right = Node { right: px(0), justify_content: JustifyContent::End, ..half };
                for (sign, node, step) in [("‹", left, -1), ("›", right, 1)] {
                    value
                        .spawn((Button, Name::new(format!("{name} {sign}")), node))
                        .with_child(label(sign, 24.0, Tint::Quiet))
                        .observe(steps(id, step))
                        .observe(|_: On<Activate>, mut sounds: MessageWriter<PlayCue>| {
                            sounds.write(PlayCue { cue: Cue::MenuChoose, x: 0.0 });
                        });
                }
                value.spawn((ValueOf(id), Row::value_text()));
            });
        });
    }
}

fn steps(row: Entity, step: i32) -> impl Fn(On<Activate>, Query<&Choice>, ResMut<Settings>) {
    move |_, choices, mut settings| {
        if let Ok(choice) = choices.get(row) {
            (choice.change)(&mut settings, step);
        }
    }
}

fn change_sideways(
    (mut navs, focus): (MessageReader<Nav>, Res<InputFocus>),
    choices: Query<&Choice>,
    mut settings: ResMut<Settings>,
    mut sounds: MessageWriter<PlayCue>,
) {
    for &nav in navs.read() {
        if let Nav::KeySideways(step) | Nav::PadSideways(step) = nav
            && let Some(choice) = focus.get().and_then(|row| choices.get(row).ok())
        {
            (choice.change)(&mut settings, step);
            sounds.write(PlayCue { cue: Cue::MenuMove, x: 0.0 });
        }
    }
}

fn write_values(
    (settings, touch): (Res<Settings>, Res<UsesTouch>),
    mut values: Query<(&ValueOf, &mut Text, &mut TextFont)>,
    mut rows: Query<(&Choice, &mut Hint)>,
) {
    let usual = if touch.0 { "Tap ‹ or › to change it" } else { "← → change it" };
    for (&ValueOf(row), mut text, mut font) in &mut values {
        let Ok((choice, mut hint)) = rows.get_mut(row) else { continue };
        // A long value has smaller letters, to fit between the arrows.
        let value = shortened_to(&(choice.value)(&settings), 14);
        let size = FontSize::Px(if value.chars().count() > 9 { 15.0 } else { TEXT });
        if font.font_size != size {
            font.font_size = size;
        }
        set_text(&mut text, value);
        hint.set_if_neq(Hint::new(
            choice.hint.as_ref().map_or(usual.into(), |words| words(&settings)),
        ));
    }
}
