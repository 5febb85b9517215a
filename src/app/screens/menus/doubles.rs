//! The options of a match in which a side may have two paddles.

use bevy::prelude::*;

use super::options::{add_match_options, add_play};
use crate::{
    app::screens::{
        stage_list::Stages,
        states::Menu,
        widgets::{Choice, Page, cycle},
    },
    app::storage::{MatchType, Settings},
    controls::{HUMAN, Opponent, OpponentList},
    game::TwistList,
    physics::Side,
    text::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Doubles), spawn);
}

fn spawn(
    commands: Commands,
    stages: Res<Stages>,
    opponents: Res<OpponentList>,
    twists: Res<TwistList>,
) {
    let mut page = Page::new(commands, Menu::Doubles);
    page.heading("Doubles");
    add_play(&mut page, MatchType::Doubles);
    for side in [Side::Left, Side::Right] {
        page.choice(&format!("{side} player"), seat(side, 0, &opponents));
        page.choice(&format!("{side} partner"), seat(side, 1, &opponents));
    }
    add_match_options(&mut page, MatchType::Doubles, &stages, &twists);
    page.back_to(Menu::Title);
}

/// Only a side's second seat can be empty.
fn seat(side: Side, seat: usize, opponents: &OpponentList) -> Choice {
    let players = [Opponent::named(HUMAN)].into_iter().chain(opponents.all()).map(Some);
    let all: Vec<_> = players.chain((seat > 0).then_some(None)).collect();
    let now = move |settings: &Settings| {
        [&settings.left_team, &settings.right_team][side as usize].get(seat).copied()
    };
    let choice = Choice::new(
        move |settings| match now(settings).map(Opponent::unless_human) {
            None => "Nobody".into(),
            Some(None) => "Person".into(),
            Some(Some(opponent)) => capitalised(opponent.name()),
        },
        move |settings, step| {
            let next = cycle(&all, now(settings), step);
            let team =
                if side == Side::Left { &mut settings.left_team } else { &mut settings.right_team };
            team.splice(seat..team.len().min(seat + 1), next);
        },
    );
    choice.hint(match seat {
        0 => "A person, or the computer. With a partner, this is the lower paddle",
        _ => "A person, the computer, or nobody. This is the upper paddle, which has stripes",
    })
}
