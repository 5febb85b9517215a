//! The pause menu.

use bevy::prelude::*;

use super::options::add_watchers;
use crate::{
    app::screens::{
        flow::{self, give_up},
        lineup::Chosen,
        remote::{Remote, StatusLine, leave, leaving},
        states::{Menu, Mode},
        widgets::{Page, opens, runs},
    },
    desktop::{PauseCause, Paused, Tint},
    game::{MatchStats, Score},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Pause), spawn);
}

fn spawn(
    commands: Commands,
    (chosen, score, stats): (Res<Chosen>, Res<Score>, Res<MatchStats>),
    (paused, mode, remote): (Res<Paused>, Res<State<Mode>>, Option<Res<Remote>>),
) {
    let mut page = Page::new(commands, Menu::Pause);
    let cause = match &remote {
        Some(remote) if remote.has_paused => Some("By your opponent".into()),
        _ => paused.cause().map(PauseCause::explanation),
    };
    page.emblem(&chosen.score(*score, &stats), 13.0);
    page.heading(if remote.as_ref().is_some_and(|remote| remote.side.is_none()) {
        "Watching"
    } else {
        "Paused"
    });
    page.line(cause.unwrap_or_default(), Tint::Quiet);
    page.add(StatusLine);

    page.back_row("Resume", flow::resume);
    if *mode == Mode::Online {
        remote.iter().for_each(|remote| remote.add_seat_row(&mut page));
        if remote.as_ref().is_some_and(|remote| remote.is_the_host()) {
            add_watchers(&mut page);
        }
        page.row("Settings").observe(opens(Menu::Settings));
        page.row("Leave").observe(runs(leave));
        page.quit_row(leaving("Quit?", "Quit", flow::quit));
    } else {
        page.row("Restart").observe(runs(give_up("Restart?", "Restart", flow::restart)));
        page.row("Settings").observe(opens(Menu::Settings));
        page.row("Title screen").observe(runs(give_up(
            "Leave?",
            "Title screen",
            flow::go_to_title,
        )));
        page.quit_row(give_up("Quit?", "Quit", flow::quit));
    }
}
