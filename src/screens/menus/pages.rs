//! What is on each menu.

use bevy::prelude::*;

use super::{
    choices::Choice,
    items::{Item, TITLE, TitleRow},
    online,
    page::Page,
    records::{self, MARKS},
    result,
};
use crate::{
    definition::{Game, OwnRules},
    desktop::{PauseCause, Paused, Tint},
    game::TwistList,
    screens::{
        lineup::Chosen,
        online::Room,
        replays::{Listing, PAGE},
        states::Menu,
    },
    stages::LADDER,
    storage::{Binding, Records, Settings},
};

const HANDICAPS: [Choice; 2] = [Choice::LeftPaddle, Choice::RightPaddle];

pub(super) fn page_of(menu: Menu, world: &World) -> Option<Page> {
    use {
        Choice::*,
        Item::{Back, Keys},
    };

    let players = usize::from(world.resource::<Settings>().players.get());
    let title = world.resource::<Game>().title();
    let mut page = match menu {
        Menu::None | Menu::SlowMotion | Menu::Viewer => return None,
        Menu::Title => Page {
            // The blocks have only these letters.
            emblem: (title == "Pong").then(|| "PONG".into()),
            heading: (title != "Pong").then_some((title, Tint::Ink)),
            first: world.get_resource().map_or(players - 1, |&TitleRow(row)| row),
            items: TITLE.into(),
            ..default()
        },
        Menu::Options if players == 1 => {
            options(world, "One player", [Item::Play, Item::Choice(Opponent)])
        }
        Menu::Options => options(world, "Two players", [Item::Play]),
        Menu::Online => {
            Page::new("Play online", [Item::ToHosting, Item::ToJoin, Item::ToRelay, Back])
        }
        Menu::Hosting => options(world, "Host a match", [Item::Host]),
        Menu::Join => online::join(),
        Menu::Relay => online::relay(),
        Menu::Lobby => online::lobby(world.get_resource()?, &OwnRules::of(world)),
        Menu::Stages => ladder(world.resource(), world.resource()),
        Menu::Briefing => briefing(world.resource()),
        Menu::Records => records::page(world.resource(), world.resource()),
        Menu::Replays => replays(world.resource()),
        Menu::Settings => {
            let choices = [Volume, Mute, FullScreen, GameSpeed, ReducedMotion, HighContrast];
            Page::new("Settings", choices.map(Item::Choice).into_iter().chain([Keys, Back]))
        }
        Menu::Keys => Page::new(
            "Keys",
            Binding::ALL.map(Item::Bind).into_iter().chain([Item::DefaultKeys, Back]),
        ),
        Menu::Pause => pause(world),
        Menu::Result => result::page(world)?,
    };
    page.items.retain(|item| item.is_offered());
    Some(page)
}

fn with_choices(
    first: impl IntoIterator<Item = Item>,
    choices: impl IntoIterator<Item = Choice>,
) -> impl Iterator<Item = Item> {
    first.into_iter().chain(choices.into_iter().map(Item::Choice)).chain([Item::Back])
}

fn options(world: &World, heading: &str, first: impl IntoIterator<Item = Item>) -> Page {
    let twists = world.resource::<TwistList>().all().map(Choice::Twist);
    let choices = [Choice::Rules, Choice::Points].into_iter().chain(twists).chain(HANDICAPS);
    Page::new(heading, with_choices(first, choices))
}

fn pause(world: &World) -> Page {
    use Item::*;

    let room = world.get_resource::<Room>();
    let cause = match room {
        Some(room) if room.is_paused_by_the_other => Some("By your opponent".into()),
        _ => world.resource::<Paused>().cause().map(PauseCause::explanation),
    };
    let items = match room {
        Some(_) => vec![Resume, Settings, Leave, Quit],
        None => vec![Resume, Restart, Settings, Title, Quit],
    };
    Page { emblem: Some(result::score(world)), ..Page::new("Paused", items) }
        .with_line(cause.unwrap_or_default(), Tint::Quiet)
        .with_line(room.map(online::status).unwrap_or_default(), Tint::Quiet)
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
    let items = (first..end)
        .map(Item::Replay)
        .chain(turns.into_iter().flatten())
        .chain([Item::OpenFile, Item::Back]);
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
    Page::new(&stage.title, with_choices([Item::Play], handicaps))
        .with_line(number.unwrap_or_default(), Tint::Good)
        .with_line(&stage.description, Tint::Quiet)
}
