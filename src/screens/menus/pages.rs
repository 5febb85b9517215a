//! What is on each menu.

use bevy::prelude::*;

use super::{
    choices::Choice,
    items::{Item, TITLE, TitleRow},
    page::Page,
    records::{self, MARKS},
    result,
};
use crate::{
    desktop::{PauseCause, Paused, Tint},
    game::twists::Twist,
    screens::{
        lineup::Chosen,
        replays::{Listing, PAGE},
        states::Menu,
    },
    stages::LADDER,
    storage::{Binding, Records, Settings},
    text::Named,
};

const HANDICAPS: [Choice; 2] = [Choice::LeftPaddle, Choice::RightPaddle];

pub(super) fn page_of(menu: Menu, world: &World) -> Option<Page> {
    use {
        Choice::*,
        Item::{Back, Keys, Quit},
    };

    let players = usize::from(world.resource::<Settings>().players.get());
    Some(match menu {
        Menu::None | Menu::SlowMotion | Menu::Viewer => return None,
        Menu::Title => Page {
            emblem: Some("PONG".into()),
            first: world.get_resource().map_or(players - 1, |&TitleRow(row)| row),
            items: TITLE.into(),
            ..default()
        },
        Menu::Options => options(players == 1),
        Menu::Stages => ladder(world.resource(), world.resource()),
        Menu::Briefing => briefing(world.resource()),
        Menu::Records => records::page(world.resource()),
        Menu::Replays => replays(world.resource()),
        Menu::Settings => {
            let choices = [Volume, Mute, FullScreen, GameSpeed, ReducedMotion, HighContrast];
            Page::new("Settings", choices.map(Item::Choice).into_iter().chain([Keys, Back]))
        }
        Menu::Keys => Page::new(
            "Keys",
            Binding::ALL.map(Item::Bind).into_iter().chain([Item::DefaultKeys, Back]),
        ),
        Menu::Pause => {
            let cause = world.resource::<Paused>().cause().map(PauseCause::explanation);
            let items = [Item::Resume, Item::Restart, Item::Settings, Item::Title, Quit];
            Page { emblem: Some(result::score(world)), ..Page::new("Paused", items) }
                .with_line(cause.unwrap_or_default(), Tint::Quiet)
        }
        Menu::Result => result::page(world)?,
    })
}

fn play_with(choices: impl IntoIterator<Item = Choice>) -> impl Iterator<Item = Item> {
    [Item::Play].into_iter().chain(choices.into_iter().map(Item::Choice)).chain([Item::Back])
}

fn options(is_alone: bool) -> Page {
    let twists = Twist::ALL.iter().map(|&twist| Choice::Twist(twist));
    let opponent = is_alone.then_some(Choice::Opponent).into_iter();
    let choices = opponent.chain([Choice::Rules, Choice::Points]).chain(twists).chain(HANDICAPS);
    Page::new(if is_alone { "One player" } else { "Two players" }, play_with(choices))
}

/// It opens on the stage that was last chosen, or else on the first that is still to be won.
fn ladder(records: &Records, chosen: &Chosen) -> Page {
    let item =
        |place| if records.is_open(place) { Item::Stage(place) } else { Item::Locked(place) };
    Page {
        first: chosen
            .rung()
            .filter(|&place| records.is_open(place))
            .unwrap_or(records::next_to_win(records)),
        ..Page::new("Stages", (0..LADDER.len()).map(item).chain([Item::Back]))
    }
    .with_line(MARKS, Tint::Quiet)
}

fn replays(listing: &Listing) -> Page {
    let first = listing.place / PAGE * PAGE;
    let end = listing.all.len().min(first + PAGE);
    let turns = [
        (end < listing.all.len()).then_some(Item::Older(end)),
        first.checked_sub(PAGE).map(Item::Newer),
    ];
    let items =
        (first..end).map(Item::Replay).chain(turns.into_iter().flatten()).chain([Item::Back]);
    let line = match listing.all.len() {
        0 => "Every match that you play is recorded, and will be listed here".into(),
        all => format!("{} to {end} of {all}     ★ kept for good", first + 1),
    };
    Page { first: listing.place - first, ..Page::new("Replays", items) }
        .with_line(line, Tint::Quiet)
}

fn briefing(chosen: &Chosen) -> Page {
    let stage = &chosen.0.stage;
    let handicaps = HANDICAPS.into_iter().take(if stage.is_survival { 1 } else { 2 });
    let number = chosen.rung().map(|place| format!("Stage {} of {}", place + 1, LADDER.len()));
    Page::new(&stage.title, play_with(handicaps))
        .with_line(number.unwrap_or_default(), Tint::Good)
        .with_line(&stage.description, Tint::Quiet)
}
