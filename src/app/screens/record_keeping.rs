//! Turning a match into records, and keeping two players' tally of games.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    disk_queue::{DiskQueue, Queued, SaveSystems, wait_for_the_disk},
    lineup::{self, Chosen},
    remote::Remote,
    states::{InMatch, Menu, Mode},
    widgets::{Notices, Topic, place_of},
};
use crate::{
    app::storage::{Feat, Mark, Records, RecordsFile, Settings},
    controls::Keyboard,
    desktop::{ArenaUse, Paused, clock::Frozen, draw::Footnote},
    game::{MatchStarted, MatchStats, Paddle, Phase, Rules, Score, Serving},
    physics::{Impact, Side},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Records>()
        .init_resource::<Attempt>()
        .init_resource::<Series>()
        .register_type::<Records>()
        .add_observer(start_attempt)
        .add_observer(notice_a_return)
        // Another copy of the game may have added to the records.
        .add_systems(OnEnter(Mode::Menus), (sync, wait_for_the_disk).chain())
        .add_systems(OnEnter(InMatch), (sync, wait_for_the_disk).chain().before(lineup::begin))
        .add_systems(OnEnter(Menu::Title), end_series)
        .add_systems(OnEnter(Menu::Online), end_series)
        .add_systems(OnEnter(Mode::Practice), end_series)
        .add_systems(Update, take_the_rooms_tally)
        .add_systems(Update, write_footnote)
        .add_systems(
            Last,
            (
                (notice_assistance, keep_rally, keep_result)
                    .chain()
                    .run_if(in_state(InMatch).and_then(resource_equals(ArenaUse::Play))),
                sync.run_if(on_message::<AppExit>),
            )
                .chain()
                .in_set(SaveSystems),
        );
}

pub(super) fn load(app: &mut App, path: Option<PathBuf>) {
    if let Some(path) = path {
        app.insert_resource(Queued::new(RecordsFile::new(path)));
    }
}

/// The match that is being played, as the records see it.
#[derive(Resource, Default)]
pub(super) struct Attempt {
    /// It counts matches.
    pub number: u32,
    pub is_assisted: bool,
    pub is_practice: bool,
    is_watched: bool,
    before: Records,
    has_returned: bool,
    kept_rally: u32,
    is_over: bool,
}

impl Attempt {
    /// Whether no rally had been recorded before this match.
    pub fn is_the_first(&self) -> bool {
        self.before.plain.longest_rally.max(self.before.assisted.longest_rally) == 0
    }

    pub fn is_new_best(&self, feat: &Feat) -> bool {
        !self.is_practice && !self.is_watched && self.before.is_new_best(feat, self.is_assisted)
    }
}

/// The games that the left and the right have won, since two people left the title screen.
#[derive(Resource, Default)]
pub(super) struct Series([u32; 2]);

impl Series {
    pub fn tally(&self) -> Option<String> {
        let [left, right] = self.0;
        (left + right > 0).then(|| format!("Games {left}–{right}"))
    }
}

fn take_the_rooms_tally(remote: If<Res<Remote>>, mut series: ResMut<Series>) {
    series.0 = remote.tally;
}

fn end_series(mut series: ResMut<Series>) {
    *series = default();
}

/// Only a person's play counts, and not in a stage from a file, which can be as easy as it likes.
pub(super) fn rally_feat(Chosen(plan): &Chosen, stats: &MatchStats) -> Option<Feat> {
    let counts =
        plan.players.people().count() > 0 && (plan.stage.is_plain() || plan.stage.name.is_some());
    let feat = if plan.stage.is_survival { Feat::Survival } else { Feat::Rally };
    counts.then(|| feat(stats.longest_rally))
}

/// A star takes a return, and not only the computer's mistakes.
pub(super) fn result_feat(
    chosen: &Chosen,
    attempt: &Attempt,
    winner: Side,
    score: Score,
) -> Option<Feat> {
    let has_won = chosen.0.players.people().any(|side| side == winner);
    if let Some(level) = chosen.opponent().filter(|_| chosen.0.stage.is_plain()) {
        return Some(if has_won { Feat::Beat(level) } else { Feat::LostTo(level) });
    }
    let mark =
        if score[winner.opposite()] == 0 && attempt.has_returned { Mark::Clean } else { Mark::Won };
    chosen.0.stage.name.clone().filter(|_| has_won).map(|name| Feat::Stage(name, mark))
}

fn start_attempt(
    _: On<MatchStarted>,
    records: Res<Records>,
    (mode, remote): (Res<State<Mode>>, Option<Res<Remote>>),
    mut attempt: ResMut<Attempt>,
) {
    *attempt = Attempt {
        number: attempt.number + 1,
        is_practice: *mode == Mode::Practice,
        is_watched: remote.is_some_and(|remote| remote.side.is_none()),
        before: records.clone(),
        ..default()
    };
}

fn notice_a_return(
    hit: On<Impact>,
    people: Query<&Paddle, With<Keyboard>>,
    mut attempt: ResMut<Attempt>,
) {
    if people.get(hit.entity).is_ok_and(|paddle| hit.normal == paddle.side.outward()) {
        attempt.has_returned = true;
    }
}

fn notice_assistance(
    (settings, time, frozen): (Res<Settings>, Res<Time<Virtual>>, Query<&Frozen>),
    (chosen, rules, phase): (Res<Chosen>, Res<Rules>, Res<Phase>),
    mode: Res<State<Mode>>,
    mut attempt: ResMut<Attempt>,
) {
    let is_slow = !frozen.is_empty() || (settings.game_speed.get() < 100 && !time.is_paused());
    let (is_slow, has_handicap) = match **mode {
        // A host's stage has sizes of its own, and earns no record in any case.
        Mode::Online => {
            (false, chosen.0.stage.is_plain() && rules.handicaps != Rules::default().handicaps)
        }
        _ => (is_slow, rules.handicaps != chosen.0.rules.handicaps),
    };
    attempt.is_assisted |= has_handicap || (is_slow && *phase == Phase::Playing);
}

/// A rally is kept when it ends or stops, so that no way of leaving a match loses it.
fn keep_rally(
    mut commands: Commands,
    (chosen, stats, paused): (Res<Chosen>, Res<MatchStats>, Res<Paused>),
    mut exits: MessageReader<AppExit>,
    waiting: Query<(), With<Serving>>,
    mut attempt: ResMut<Attempt>,
) {
    let is_a_break = exits.read().count() > 0 || paused.cause().is_some() || !waiting.is_empty();
    if is_a_break && stats.longest_rally > attempt.kept_rally {
        attempt.kept_rally = stats.longest_rally;
        if let Some(feat) = rally_feat(&chosen, &stats).filter(|feat| attempt.is_new_best(feat)) {
            commands.run_system_cached_with(keep, feat);
        }
    }
}

fn keep_result(
    mut commands: Commands,
    (chosen, phase, score): (Res<Chosen>, Res<Phase>, Res<Score>),
    (mut attempt, mut series): (ResMut<Attempt>, ResMut<Series>),
) {
    let Phase::Won(winner) = *phase else { return };
    if std::mem::replace(&mut attempt.is_over, true) {
        return;
    }
    if chosen.0.players.people().count() > 1 {
        series.0[usize::from(winner == Side::Right)] += 1;
    }
    if let Some(feat) =
        result_feat(&chosen, &attempt, winner, *score).filter(|_| !attempt.is_practice)
    {
        commands.run_system_cached_with(keep, feat);
    }
}

fn keep(
    In(feat): In<Feat>,
    mut commands: Commands,
    (attempt, mut records): (Res<Attempt>, ResMut<Records>),
) {
    records.add(&feat, attempt.is_assisted);
    commands.run_system_cached_with(add_to_the_file, Some((feat, attempt.is_assisted)));
}

fn sync(mut commands: Commands) {
    commands.run_system_cached_with(add_to_the_file, None);
}

/// It also reads the file back. If the file cannot be used, results still count until the game is closed.
fn add_to_the_file(
    In(result): In<Option<(Feat, bool)>>,
    file: Option<Res<Queued<RecordsFile>>>,
    mut queue: ResMut<DiskQueue>,
) {
    let Some(file) = file else { return };
    queue.push(file.job(move |file| {
        result.into_iter().for_each(|(feat, is_assisted)| file.add(feat, is_assisted));
        let (stored, place) = (file.sync(), place_of(file.path()));
        move |world: &mut World| {
            let error = stored.map(|records| world.insert_resource(records)).err();
            let explain = |error| {
                format!(
                    "Records are not being saved, and the file is left as it is. {place}: {error}"
                )
            };
            world.resource_mut::<Notices>().set(Topic::Records, error.map(explain));
        }
    }));
}

fn write_footnote(
    (chosen, attempt, series): (Res<Chosen>, Res<Attempt>, Res<Series>),
    (mode, remote): (Res<State<Mode>>, Option<Res<Remote>>),
    mut footnote: ResMut<Footnote>,
) {
    let Records { plain, assisted } = &attempt.before;
    let best = plain.survival.max(if attempt.is_assisted { assisted.survival } else { 0 });
    let is_survival = chosen.0.stage.is_survival && chosen.0.stage.name.is_some();
    let words = if is_survival && best > 0 { Some(format!("Best {best}")) } else { series.tally() };
    let watchers = remote
        .filter(|remote| remote.watchers > 0)
        .map(|remote| format!("{} watching", remote.watchers));
    let parts: Vec<_> = words.into_iter().chain(watchers).filter(|_| mode.is_a_match()).collect();
    footnote.set_if_neq(Footnote(parts.join("   ·   ")));
}
