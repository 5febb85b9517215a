//! The title screen, which is for playing, and the menu of everything else.

use bevy::{prelude::*, ui_widgets::Activate};

use super::stages::next_to_win;
use crate::{
    app::screens::{
        flow,
        remote::{HasARoom, RoomAction, RoomSystems, asks},
        stage_list::Stages,
        states::{GoTo, Menu, Mode},
        widgets::{Hint, LastChosen, Page, Preview, opens, runs},
    },
    app::storage::{Bounded, Records, Settings},
    definition::Game,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Title), spawn_title.after(RoomSystems))
        .add_systems(OnEnter(Menu::More), spawn_more);
}

fn spawn_title(
    commands: Commands,
    (game, last, settings): (Res<Game>, Res<LastChosen>, Res<Settings>),
    (stages, records, room): (Res<Stages>, Res<Records>, Option<Res<HasARoom>>),
) {
    let mut page = Page::new(commands, Menu::Title);
    let usual = if settings.players.get() == 1 { "One player" } else { "Two players" };
    page.start_on(last.row_in(Menu::Title).or(Some(usual)));
    match game.title().as_str() {
        // The blocks have only these letters.
        "Pong" => page.emblem("PONG", 17.0),
        title => page.heading(title),
    }

    if room.is_some() {
        page.start_on(None);
        page.row("Back to your room")
            .insert(Hint::new("You were playing online, and did not leave"))
            .observe(asks(RoomAction::Rejoin));
    }
    page.row("One player").insert(Hint::new("Against the computer")).observe(starts_options(1));
    page.row("Two players")
        .insert(Hint::new("Against a friend beside you"))
        .observe(starts_options(2));
    page.row("Doubles")
        .insert(Hint::new("Up to four of you, together or against each other"))
        .observe(opens(Menu::Doubles));
    page.row("Stages")
        .insert(Hint::new("Twelve matches, each with a trick of its own. Win one to open the next"))
        .insert(Preview(Some(stages.ladder[next_to_win(&records)].clone())))
        .observe(opens(Menu::Stages));
    #[cfg(feature = "online")]
    page.row("Play online")
        .insert(Hint::new("Play a friend on another machine"))
        .observe(opens(Menu::Online));
    page.row("More")
        .insert(Hint::new("Survival, records, replays, the collision lab and the settings"))
        .observe(opens(Menu::More));
    page.quit_row(flow::quit);
}

fn starts_options(
    players: i32,
) -> impl Fn(On<Activate>, ResMut<Settings>, ResMut<NextState<Menu>>) {
    move |_, mut settings, mut next| {
        settings.players = Bounded::new(players);
        next.set(Menu::Options);
    }
}

fn spawn_more(commands: Commands, last: Res<LastChosen>, stages: Res<Stages>) {
    let (mut page, survival) = (Page::new(commands, Menu::More), stages.survival.clone());
    page.start_on(last.row_in(Menu::More));
    page.heading("More");
    page.row("Survival")
        .insert((Hint::new(&survival.stage.description), Preview(Some(survival.clone()))))
        .observe(flow::chooses(survival, flow::BRIEF));
    page.row("Records")
        .insert(Hint::new("Your wins, your marks and your longest rallies"))
        .observe(opens(Menu::Records));
    page.row("Replays")
        .insert(Hint::new(
            "Watch a match again, or take it over. A replay dropped on the window opens too",
        ))
        .observe(opens(Menu::Replays));
    page.row("Collision lab")
        .insert(Hint::new("Mass, momentum and bounce, to watch and to change"))
        .observe(runs(|mut commands: Commands| {
            commands.trigger(GoTo::Mode(Mode::Lab, Menu::None))
        }));
    page.row("Settings").observe(opens(Menu::Settings));
    page.back_to(Menu::Title);
}
