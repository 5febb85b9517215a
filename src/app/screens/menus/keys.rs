//! Giving a paddle new keys.

use std::time::Duration;

use bevy::{
    input::{InputSystems, keyboard::KeyboardInput},
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    ui_widgets::Activate,
};

use crate::{
    app::screens::{
        states::Menu,
        widgets::{DOUBLE_CLICK, Hint, KeysAreTaken, Nav, Page, Row},
    },
    app::storage::{Binding, Settings, reserved_for},
    desktop::{devices::KeyNames, theme::set_text},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>()
        .add_systems(OnEnter(Menu::Keys), spawn)
        .add_systems(OnExit(Menu::Keys), |mut rebinding: ResMut<Rebinding>| *rebinding = default())
        .add_systems(PreUpdate, silence_shortcuts.after(InputSystems))
        .add_systems(Update, (take_the_next_key, take_the_keys, write_keys).chain());
}

#[derive(Resource, Default)]
struct Rebinding {
    waiting_for: Option<Binding>,
    /// What to tell the player about the key that they pressed.
    status: Option<String>,
    /// When the row was chosen.
    since: Duration,
}

/// The text that shows a binding's key, in this row.
#[derive(Component)]
struct KeyOf(Binding, Entity);

fn spawn(commands: Commands) {
    let mut page = Page::new(commands, Menu::Keys);
    page.heading("Keys");
    for binding in Binding::ALL {
        let mut row = page.row(Row { has_a_value: true, ..binding.label().into() });
        let value = (KeyOf(binding, row.id()), Row::value_text());
        row.with_child((Row::value_box(), children![value]));
        row.observe(
            move |_: On<Activate>, mut rebinding: ResMut<Rebinding>, time: Res<Time<Real>>| {
                // Space both chooses a row and can be a paddle's key.
                if rebinding.waiting_for.is_none() {
                    let status = Some("Esc, a click or a tap keeps the old key".into());
                    *rebinding =
                        Rebinding { waiting_for: Some(binding), status, since: time.elapsed() };
                }
            },
        );
    }
    page.row("Restore the usual keys").observe(
        |_: On<Activate>, mut settings: ResMut<Settings>| {
            for binding in Binding::ALL {
                settings.bind(binding, Settings::default().key(binding));
            }
        },
    );
    page.back_to(Menu::Settings);
}

/// A key that is offered as a binding does not also open the inspector or fill the screen.
fn silence_shortcuts(rebinding: Res<Rebinding>, mut keys: ResMut<ButtonInput<KeyCode>>) {
    if rebinding.waiting_for.is_some() {
        keys.clear();
    }
}

fn take_the_keys(rebinding: Res<Rebinding>, mut are_taken: ResMut<KeysAreTaken>) {
    are_taken.0 = rebinding.waiting_for.is_some();
}

fn take_the_next_key(
    (mut keys, mut navs): (MessageReader<KeyboardInput>, MessageReader<Nav>),
    (names, touches, mouse): (Res<KeyNames>, Res<Touches>, Res<ButtonInput<MouseButton>>),
    (time, mut rebinding): (Res<Time<Real>>, ResMut<Rebinding>),
    (mut focus, values): (ResMut<InputFocus>, Query<&KeyOf>),
    mut settings: ResMut<Settings>,
) {
    let pressed = keys.read().filter(|key| key.state.is_pressed() && !key.repeat).last();
    let has_clicked = touches.any_just_pressed() || mouse.get_just_pressed().len() > 0;
    let has_moved_on =
        navs.read().count() > 0 || has_clicked && time.elapsed() > rebinding.since + DOUBLE_CLICK;
    // The key that chose the row is not the new key.
    if rebinding.is_changed() {
        return;
    }
    match (rebinding.waiting_for, pressed.map(|key| key.key_code)) {
        _ if has_moved_on => *rebinding = default(),
        (Some(_), Some(KeyCode::Escape)) => *rebinding = default(),
        (Some(binding), Some(key)) => {
            // If the key was Tab, Bevy has moved the focus on.
            if let Some(&KeyOf(_, row)) = values.iter().find(|value| value.0 == binding) {
                focus.set(row, FocusCause::Navigated);
            }
            let name = names.of(key);
            if let Some(purpose) = reserved_for(key) {
                rebinding.status = Some(format!("{name} is kept for {purpose}. Press another key"));
                return;
            }
            let status = settings.bind(binding, key).map(|rival| {
                let traded = names.of(settings.key(rival));
                format!("{name} was in use, so “{}” is now {traded}", rival.label())
            });
            *rebinding = Rebinding { status, ..default() };
        }
        _ => {}
    }
}

fn write_keys(
    (settings, names, rebinding): (Res<Settings>, Res<KeyNames>, Res<Rebinding>),
    mut values: Query<(&KeyOf, &mut Text)>,
    mut hints: Query<&mut Hint>,
) {
    let words = rebinding.status.as_deref().unwrap_or("Choose it, then press the new key");
    for (&KeyOf(binding, row), mut text) in &mut values {
        let is_waiting = rebinding.waiting_for == Some(binding);
        set_text(
            &mut text,
            if is_waiting { "Press a key".into() } else { names.of(settings.key(binding)) },
        );
        if let Ok(mut hint) = hints.get_mut(row) {
            hint.set_if_neq(Hint::new(words));
        }
    }
}
