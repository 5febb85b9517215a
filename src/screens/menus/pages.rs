//! What is on each menu.

use bevy::prelude::*;

use super::items::{Choice, Item};
use crate::{
    controls::{Player, Players},
    desktop::{PauseCause, Paused, Tint},
    game::{MatchStats, Phase, Score, twists::Twist},
    physics::Side,
    screens::states::Menu,
    storage::{Binding, Settings},
    text::Named,
};

pub(super) struct Page {
    /// Written large, in blocks.
    pub emblem: Option<String>,
    pub heading: String,
    pub tint: Tint,
    pub detail: String,
    pub items: Vec<Item>,
    /// The row that has the focus at first.
    pub first: usize,
}

impl Page {
    fn new(heading: &str, items: impl IntoIterator<Item = Item>) -> Self {
        let items = items.into_iter().collect();
        Self {
            emblem: None,
            heading: heading.into(),
            tint: Tint::Ink,
            detail: String::new(),
            items,
            first: 0,
        }
    }

    pub fn of(menu: Menu, world: &World) -> Option<Self> {
        let players = usize::from(world.resource::<Settings>().players.get());
        Some(match menu {
            Menu::None => return None,
            Menu::Title => Self {
                emblem: Some("PONG".into()),
                first: players - 1,
                ..Self::new(
                    "",
                    [Item::Players(1), Item::Players(2), Item::Lab, Item::Settings, Item::Quit],
                )
            },
            Menu::Options => {
                let opponent = (players == 1).then_some(Choice::Opponent);
                let twists = Twist::ALL.iter().map(|&twist| Choice::Twist(twist));
                let choices =
                    opponent.into_iter().chain([Choice::Rules, Choice::Points]).chain(twists);
                let items =
                    [Item::Play].into_iter().chain(choices.map(Item::Choice)).chain([Item::Back]);
                Self::new(&Item::Players(players as i32).label(), items)
            }
            Menu::Settings => {
                use Choice::*;
                let choices = [
                    Volume,
                    Mute,
                    FullScreen,
                    GameSpeed,
                    LeftPaddle,
                    RightPaddle,
                    ReducedMotion,
                    HighContrast,
                ];
                Self::new(
                    "Settings",
                    choices.map(Item::Choice).into_iter().chain([Item::Keys, Item::Back]),
                )
            }
            Menu::Keys => Self::new(
                "Keys",
                Binding::ALL.map(Item::Bind).into_iter().chain([Item::DefaultKeys, Item::Back]),
            ),
            Menu::Pause => Self {
                detail: world
                    .resource::<Paused>()
                    .cause()
                    .map(PauseCause::explanation)
                    .unwrap_or_default(),
                ..Self::new(
                    "Paused",
                    [Item::Resume, Item::Restart, Item::Settings, Item::Title, Item::Quit],
                )
            },
            Menu::Result => Self::result(world)?,
        })
    }

    fn result(world: &World) -> Option<Self> {
        let Phase::Won(winner) = *world.resource() else {
            return None;
        };
        let (score, stats) = (world.resource::<Score>(), world.resource::<MatchStats>());
        let players = world.resource::<Players>();
        let is_person = |side| matches!(players.in_seat(side, 0), Some(Player::Human(_)));
        let heading = match (is_person(winner), is_person(winner.opposite())) {
            (true, false) => "You win".into(),
            (false, true) => "The computer wins".into(),
            _ => format!("{winner} wins"),
        };
        Some(Self {
            emblem: Some(format!("{}-{}", score[Side::Left], score[Side::Right])),
            tint: Tint::Side(winner),
            detail: format!(
                "Longest rally {}   ·   Top speed {:.0} px/s",
                stats.longest_rally, stats.top_speed
            ),
            ..Self::new(&heading, [Item::Rematch, Item::Title, Item::Quit])
        })
    }
}
