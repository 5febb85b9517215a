//! Before doubles, each person takes a seat by pressing something on the device that they will play with.

use bevy::{input_focus::tab_navigation::TabIndex, prelude::*};

use crate::{
    app::screens::{
        flow,
        lineup::{Chosen, ChosenFrom, Seating},
        states::{GoTo, Menu},
        widgets::{Hint, Page, Row, runs},
    },
    app::storage::Settings,
    desktop::{
        Cue, PlayCue, Tint,
        devices::{KeyNames, OwnDevice, PadPress, PadSeats},
    },
    physics::Side,
    text::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_a_seat)
        .add_systems(OnEnter(Menu::Seats), spawn)
        .add_systems(Update, notice_presses);
}

/// Someone has pressed something.
#[derive(Event)]
struct Claim(OwnDevice);

fn spawn(
    commands: Commands,
    (chosen, seating): (Res<Chosen>, Res<Seating>),
    (settings, names): (Res<Settings>, Res<KeyNames>),
) {
    let mut page = Page::new(commands, Menu::Seats);
    let pairs = settings.keys().map(|keys| names.of_pair(keys));
    let how = format!(
        "{}, or {}, a click, a gamepad's button or a tap. Each takes the next seat",
        pairs[0], pairs[1]
    );
    page.preview(Some(chosen.0.clone()));
    page.heading("Take your seats");
    page.commands.entity(page.root).observe(|click: On<PointerClick>, mut commands: Commands| {
        commands.trigger(Claim(if click.pointer.id.is_touch() {
            OwnDevice::Finger
        } else {
            OwnDevice::Mouse
        }));
    });

    let mut people = 0..;
    for side in [Side::Left, Side::Right] {
        let team: Vec<_> = chosen.0.players.on(side).collect();
        for (seat, player) in team.iter().enumerate() {
            let place = if team.len() == 2 { [", lower", ", upper"][seat] } else { "" };
            let name = format!("{side}{place}");
            let person = player.opponent().is_none().then(|| people.next()).flatten();
            let is_next = person == Some(seating.0.len());
            let after = match (player.opponent(), person.and_then(|person| seating.0.get(person))) {
                (Some(opponent), _) => (capitalised(opponent.name()), Tint::Quiet),
                (_, Some(&OwnDevice::Keys(pair))) => (pairs[pair].clone(), Tint::Side(side)),
                (_, Some(device)) => (device.name().unwrap_or_default(), Tint::Side(side)),
                _ if is_next => ("Press something".into(), Tint::Good),
                _ => ("Waiting".into(), Tint::Quiet),
            };
            if is_next {
                page.start_on(Some(&name));
            }
            // Clicks go through to the page, and only one row can have the focus, so that no press moves it.
            let mut row = page.row(Row { after: Some(after), ..name.as_str().into() });
            row.insert((Hint::new(&how), Pickable::IGNORE));
            if !is_next {
                row.remove::<TabIndex>();
            }
        }
    }
    page.row("Back").remove::<(TabIndex, Hint)>().observe(runs(go_back));
    page.on_back(go_back);
}

/// A match from the command line has no options to go back to.
fn go_back(mut commands: Commands, from: Res<ChosenFrom>) {
    match from.0 {
        Some(_) => commands.run_system_cached(flow::change_options),
        None => commands.run_system_cached(flow::go_to_title),
    }
}

fn notice_presses(
    mut commands: Commands,
    (keys, settings, menu): (Res<ButtonInput<KeyCode>>, Res<Settings>, Res<State<Menu>>),
    (mut presses, pads, seating): (MessageReader<PadPress>, Res<PadSeats>, Res<Seating>),
) {
    // The press that opened this page is not a claim.
    if *menu != Menu::Seats || menu.is_changed() && seating.0.is_empty() {
        return presses.clear();
    }
    let buttons = [settings.left_action, settings.right_action];
    for (pair, (own, button)) in settings.keys().into_iter().zip(buttons).enumerate() {
        if keys.any_just_pressed([own.up, own.down, button]) {
            commands.trigger(Claim(OwnDevice::Keys(pair)));
        }
    }
    let goes_back =
        |press: &&PadPress| matches!(press.button, GamepadButton::East | GamepadButton::Start);
    for number in presses
        .read()
        .filter(|press| !goes_back(press))
        .filter_map(|press| pads.number_of(press.pad))
    {
        commands.trigger(Claim(OwnDevice::Pad(number)));
    }
}

fn take_a_seat(
    claim: On<Claim>,
    mut commands: Commands,
    (chosen, mut seating): (Res<Chosen>, ResMut<Seating>),
    mut sounds: MessageWriter<PlayCue>,
) {
    let (Claim(device), people) = (&*claim, chosen.0.players.people().count());
    let is_free = *device == OwnDevice::Finger || !seating.0.contains(device);
    if is_free && seating.0.len() < people {
        seating.0.push(*device);
        sounds.write(PlayCue { cue: Cue::MenuChoose, x: 0.0 });
        commands.trigger(if seating.0.len() < people {
            GoTo::Menu(Menu::Seats)
        } else {
            flow::PLAY
        });
    }
}
