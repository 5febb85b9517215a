//! The menu at the end of a match.

use std::collections::BTreeSet;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::confetti;
use crate::{
    app::screens::{
        flow,
        lineup::Chosen,
        record_keeping::{Attempt, Series, rally_feat, result_feat},
        remote::{Remote, RoomAction, StatusLine, asks, leave, leaving},
        replays::{self, Clip, Recording},
        stage_list::Stages,
        states::Menu,
        widgets::{Hint, Lines, Page, runs},
    },
    app::storage::{Feat, Mark, Records, Settings},
    controls::{Level, Opponent, Player},
    desktop::{Cue, PlayCue, Tint},
    game::{MatchStats, Phase, Score},
    physics::Side,
    stages::LADDER,
    state::clock,
    text::Named,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Result), spawn.after(replays::go_back_to_the_end))
        .add_systems(Update, write_tally);
}

#[derive(Component)]
#[require(Lines)]
struct Tally;

/// The match that has just been won.
#[derive(SystemParam)]
struct Finished<'w> {
    phase: Res<'w, Phase>,
    chosen: Res<'w, Chosen>,
    score: Res<'w, Score>,
    stats: Res<'w, MatchStats>,
    attempt: Res<'w, Attempt>,
    records: Res<'w, Records>,
    remote: Option<Res<'w, Remote>>,
}

fn spawn(
    commands: Commands,
    finished: Finished,
    (stages, settings, recording): (Res<Stages>, Res<Settings>, Option<Res<Recording>>),
    mut last_party: Local<Option<u32>>,
) {
    let Finished { chosen, attempt, remote, .. } = &finished;
    let Phase::Won(winner) = *finished.phase else { return };
    let mut page = Page::new(commands, Menu::Result);
    let (heading, tint) = finished.heading(winner);
    page.emblem(&chosen.score(*finished.score, &finished.stats), 13.0);
    page.tinted_heading(&heading, tint);
    page.add(Tally);
    page.add(finished.lines(winner));
    page.add(StatusLine);

    let has_won = finished.people().any(|side| side == winner);
    if has_won && !attempt.is_practice {
        offer_the_next_step(&mut page, chosen, &stages);
    }
    match remote {
        None => {
            let swaps = chosen.0.stage.is_a_court && !chosen.0.stage.props.is_empty();
            let hint = Hint(swaps.then(|| "With the court mirrored".into()));
            page.row("Rematch").insert(hint).observe(runs(flow::rematch));
        }
        Some(remote) if remote.is_closed => {}
        Some(remote) => {
            let words = if remote.side.is_some() { "Rematch" } else { "Wait for the next match" };
            page.row(words).observe(asks(RoomAction::Rematch));
            remote.add_seat_row(&mut page);
            if remote.is_the_host() {
                page.row("Change options").observe(asks(RoomAction::ChangeOptions));
            }
        }
    }
    if let Some(saved) = recording.as_ref().and_then(|recording| recording.saved.as_ref()) {
        let watches = |clip| runs(move |world: &mut World| replays::watch_again(world, clip));
        if saved.replay.best_rally().is_some() {
            page.row("Watch the best rally").observe(watches(Clip::BestRally));
        }
        page.row("Watch the whole match").observe(watches(Clip::WholeMatch));
    }
    if remote.is_some() {
        page.back_row("Leave", leave);
    } else {
        if finished.people().count() > 0 {
            page.row("Change options").observe(runs(flow::change_options));
        }
        page.row("Title screen").observe(runs(flow::go_to_title));
        match chosen.0.stage.is_a_challenge() && !chosen.0.stage.is_a_rally() {
            true => page.on_back(flow::leave_the_stage),
            false => page.on_back(flow::go_to_title),
        }
    }
    page.quit_row(leaving("Quit?", "Quit", flow::quit));

    // This menu is spawned again after a question or a replay.
    if last_party.replace(attempt.number) == Some(attempt.number) {
        return;
    }
    let is_a_record = finished.is_best_rally() || finished.is_new_star(winner);
    if is_a_record {
        page.commands.write_message(PlayCue { cue: Cue::Record, x: 0.0 });
    }
    if (has_won || chosen.0.stage.is_survival && is_a_record) && !settings.reduced_motion {
        page.commands.entity(page.root).with_children(confetti::throw);
    }
}

/// The level or the stage after the one that has been won.
fn offer_the_next_step(page: &mut Page, chosen: &Chosen, stages: &Stages) {
    let beaten = chosen.opponent().and_then(Opponent::level);
    if let Some(&level) = beaten.and_then(|beaten| Level::ALL.iter().find(|&&level| level > beaten))
    {
        page.row("Next level")
            .insert(Hint::new(format!("{}: {}", level.label(), level.about())))
            .observe(runs(
                move |mut commands: Commands,
                      mut chosen: ResMut<Chosen>,
                      mut settings: ResMut<Settings>| {
                    settings.opponent = level.into();
                    for (_, player) in &mut chosen.0.players.0 {
                        if let Player::Computer(old) = player {
                            *old = level;
                        }
                    }
                    commands.run_system_cached(flow::rematch);
                },
            ));
    } else if let Some(plan) = chosen.rung().and_then(|place| stages.ladder.get(place + 1)).cloned()
    {
        page.row("Next stage")
            .insert(Hint::new(&plan.stage.title))
            .observe(flow::chooses(plan, flow::BRIEF));
    }
}

impl Finished<'_> {
    /// The sides of the people at this machine.
    fn people(&self) -> impl Iterator<Item = Side> {
        let is_here =
            |&side: &Side| self.remote.as_ref().is_none_or(|remote| remote.side == Some(side));
        self.chosen.0.players.people().filter(is_here)
    }

    /// With nothing to beat, a short rally is no news.
    fn is_best_rally(&self) -> bool {
        let is_news = self.stats.longest_rally >= 5
            || !self.attempt.is_the_first()
            || self.chosen.0.stage.is_survival;
        is_news
            && rally_feat(&self.chosen, &self.stats)
                .is_some_and(|feat| self.attempt.is_new_best(&feat))
    }

    fn is_new_star(&self, winner: Side) -> bool {
        let feat = result_feat(&self.chosen, &self.attempt, winner, *self.score);
        feat.is_some_and(|feat| {
            matches!(feat, Feat::Stage(_, Mark::Clean)) && self.attempt.is_new_best(&feat)
        })
    }

    fn heading(&self, winner: Side) -> (String, Tint) {
        let is_champion = self.chosen.rung() == Some(LADDER.len() - 1)
            && LADDER.iter().all(|stage| self.records.mark(stage.name()).is_some());
        let (stage, sides) = (&self.chosen.0.stage, self.people().collect::<BTreeSet<_>>());
        let words =
            match (result_feat(&self.chosen, &self.attempt, winner, *self.score), sides.len()) {
                _ if stage.is_a_rally() => return ("Rally over".into(), Tint::Ink),
                _ if stage.is_survival && winner == Side::Right => {
                    return ("Out of lives".into(), Tint::Ink);
                }
                (Some(Feat::Stage(..)), _) if is_champion => {
                    return ("You are the champion".into(), Tint::Good);
                }
                (Some(Feat::Stage(..)), _) => "Stage won".into(),
                (_, 1) if self.people().any(|side| side == winner) => "You win".into(),
                (_, 1) if self.remote.is_some() => "Your opponent wins".into(),
                (_, 1) => "The computer wins".into(),
                _ if self.remote.is_none() => format!("{winner} wins"),
                _ => if winner == Side::Left { "The host wins" } else { "The guest wins" }.into(),
            };
        (words, Tint::Side(winner))
    }

    fn lines(&self, winner: Side) -> Lines {
        let (Self { attempt, stats, .. }, is_survival) = (self, self.chosen.0.stage.is_a_rally());
        let mark = match result_feat(&self.chosen, &self.attempt, winner, *self.score) {
            _ if self.is_new_star(winner) => "★ New best: a clean win",
            Some(Feat::Stage(_, Mark::Clean)) => "★ A clean win",
            _ => "",
        };
        let rally = match stats.longest_rally {
            _ if !self.is_best_rally() => String::new(),
            _ if is_survival => "New best".into(),
            returns => format!("New best: a rally of {returns}"),
        };
        let figures = [
            (!is_survival).then(|| format!("Longest rally {}", stats.longest_rally)),
            Some(format!("Time {}", clock(stats.ticks))),
            attempt.is_practice.then(|| "Practice".into()),
            (attempt.is_assisted && self.people().count() > 0).then(|| "Assisted".into()),
        ];
        let figures = figures.into_iter().flatten().collect::<Vec<_>>().join("   ·   ");
        Lines(vec![(mark.into(), Tint::Good), (rally, Tint::Good), (figures, Tint::Quiet)])
    }
}

/// Keeps the tally current, since online it restarts when the guest changes.
fn write_tally(series: Res<Series>, mut line: Single<&mut Lines, With<Tally>>) {
    line.set_if_neq(Lines(vec![(series.tally().unwrap_or_default(), Tint::Ink)]));
}
