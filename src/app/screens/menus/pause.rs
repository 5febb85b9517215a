//! The pause menu.

use bevy::prelude::*;

use crate::{
    app::screens::{
        flow,
        lineup::Chosen,
        remote::{Remote, StatusLine, leave, quit},
        states::{Menu, Mode},
        widgets::{Confirmation, Page, opens, runs},
    },
    desktop::{IN_A_BROWSER, PauseCause, Paused, Tint},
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
    page.heading("Paused");
    page.line(cause.unwrap_or_default(), Tint::Quiet);
    page.add(StatusLine);

    let has_begun = *score != Score::default() || chosen.0.stage.is_survival && stats.returns > 0;
    let would_lose = has_begun && *mode == Mode::Match && chosen.0.players.people().count() > 0;
    let asks = |question, yes, action: fn(&mut World)| {
        let confirmation =
            Confirmation::new(question, "This match will be lost").answer(yes, action);
        runs(move |world| confirmation.clone().ask_if(would_lose, world))
    };

    page.back_row("Resume", flow::resume);
    if *mode == Mode::Online {
        page.row("Settings").observe(opens(Menu::Settings));
        page.row("Leave").observe(runs(leave));
        if !IN_A_BROWSER {
            page.row("Quit").observe(runs(quit));
        }
    } else {
        page.row("Restart").observe(asks("Restart?", "Restart", flow::restart));
        page.row("Settings").observe(opens(Menu::Settings));
        page.row("Title screen").observe(asks("Leave?", "Title screen", flow::go_to_title));
        if !IN_A_BROWSER {
            page.row("Quit").observe(asks("Quit?", "Quit", flow::quit));
        }
    }
}
