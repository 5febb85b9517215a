//! The menu of the replays in the folder.

use bevy::{input_focus::AutoFocus, prelude::*};
use jiff::Timestamp;

use crate::{
    app::screens::{
        disk_queue::wait_for_the_disk,
        file_dialog::{FileChosen, ask_to_open},
        states::{GoTo, Menu},
        widgets::{Hint, Notices, Page, Preview, Row, Topic, place_of, runs},
    },
    app::storage::{Keeping, ReplayStore, StoredReplay, disk},
    controls::MatchPlan,
    definition::Game,
    desktop::{IN_A_BROWSER, Tint},
    physics::Side,
    replay::{MatchKind, Summary},
    text::{capitalised, file_name, printable, shortened_to},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<StartAt>()
        .add_systems(OnEnter(Menu::Replays), (wait_for_the_disk, spawn).chain())
        .add_systems(OnEnter(Menu::More), |mut start: ResMut<StartAt>| start.0 = 0);
}

/// How many are in the list at once. Kept replays have no limit.
const PAGE: usize = 60;

/// The place of the replay that has the focus at first, which decides the page.
#[derive(Resource, Default)]
struct StartAt(usize);

fn spawn(
    commands: Commands,
    (store, start, game): (Option<Res<ReplayStore>>, Res<StartAt>, Res<Game>),
    mut notices: ResMut<Notices>,
) {
    let files = store.as_ref().map_or(Vec::new(), |store| {
        store.list().unwrap_or_else(|error| {
            notices.set(Topic::OpeningAFile, Some(format!("{}: {error}", place_of(&store.0))));
            Vec::new()
        })
    });
    let (count, start) = (files.len(), start.0.min(files.len().saturating_sub(1)));
    let first = start / PAGE * PAGE;
    let end = count.min(first + PAGE);

    let mut page = Page::new(commands, Menu::Replays);
    page.heading("Replays");
    let line = match count {
        0 => "Every match that you play is recorded, and will be listed here".into(),
        _ => format!("{} to {end} of {count}     ★ kept for good", first + 1),
    };
    page.line(line, Tint::Quiet);
    page.row("Open a file").observe(runs(|world: &mut World| {
        ask_to_open(world, "Open a replay", "pong", &disk::folder_to_offer(None))
    }));
    for (place, file) in files.into_iter().enumerate().take(end).skip(first) {
        let is_kept =
            store.as_ref().is_some_and(|store| store.keeping(&file.path) == Keeping::Kept);
        let (row, hint) = describe(&file, is_kept);
        let mut row = page.row(row);
        row.insert((hint, Preview(file.summary.ok().map(|summary| court(summary, &game)))))
            .insert_if(AutoFocus, || place == start)
            .observe(runs(move |mut commands: Commands| {
                commands.insert_resource(StartAt(place));
                commands.trigger(FileChosen(file.path.clone()));
            }));
    }
    for (words, place) in
        [("Older", (end < count).then_some(end)), ("Newer", first.checked_sub(PAGE))]
    {
        if let Some(place) = place {
            page.row(words).observe(runs(move |mut commands: Commands| {
                commands.insert_resource(StartAt(place));
                commands.trigger(GoTo::Menu(Menu::Replays));
            }));
        }
    }
    page.back_to(Menu::More);
}

/// A replay's match, to show beside the list. That of another game may have things that this one lacks.
fn court(Summary { plan, game: recorder, .. }: Summary, game: &Game) -> MatchPlan {
    if recorder.is_none_or(|name| name == game.name) { plan } else { default() }
}

fn describe(file: &StoredReplay, is_kept: bool) -> (Row, Hint) {
    let local = |time: Timestamp| time.to_zoned_datetime(disk::time_zone(time));
    let time = local(Timestamp::from_second(file.time).unwrap_or_default());
    let is_this_year = time.year() == local(Timestamp::now()).year();
    let date = time.strftime(if is_this_year { "%-d %b\n%H:%M" } else { "%-d %b\n%Y" }).to_string();
    let (before, name) = (Some((date, 56.0)), file_name(&file.path));
    let summary @ Summary { plan, score, longest_rally, kind, .. } = match &file.summary {
        Ok(summary) => summary,
        Err(error) => {
            return (
                Row { before, is_small: true, .."Cannot be read".into() },
                Hint::new(format!("{name}: {error}")),
            );
        }
    };

    let [left, right] = [Side::Left, Side::Right].map(|side| who(summary, side));
    let (players, star) = (format!("{left} v {right}"), if is_kept { "★ " } else { "" });
    let title = printable(&shortened_to(&plan.stage.title, 24));
    let words = if plan.stage.is_plain() { players.clone() } else { title };
    let notes = [
        Some(&*words),
        matches!(kind, MatchKind::Online(_)).then_some("online"),
        (*kind == MatchKind::Watched).then_some("watched"),
        (*kind == MatchKind::Practice).then_some("practice"),
        summary.is_unfinished().then_some("unfinished"),
    ];
    let after = match plan.stage.is_survival {
        true if plan.stage.is_won_by_bricks => {
            format!(
                "{star}{}",
                if score.winner(&plan.rules) == Some(Side::Left) { "✓" } else { "–" }
            )
        }
        true => format!("{star}{longest_rally}"),
        false => format!("{star}{}–{}", score[Side::Left], score[Side::Right]),
    };
    let row = Row {
        name: notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
        before,
        after: Some((after, Tint::Ink)),
        is_small: true,
        ..default()
    };
    (row, Hint::new(if IN_A_BROWSER { players } else { format!("{players}\n{name}") }))
}

fn who(summary: &Summary, side: Side) -> String {
    let names =
        summary.plan.players.on(side).map(|player| match (player.opponent(), summary.kind) {
            (Some(opponent), _) => capitalised(opponent.name()),
            (None, MatchKind::Online(own)) => if own == side { "You" } else { "Opponent" }.into(),
            (None, MatchKind::Watched) => if side == Side::Left { "Host" } else { "Guest" }.into(),
            (None, _) => "Player".into(),
        });
    names.reduce(|first, next| format!("{first} & {next}")).unwrap_or("Wall".into())
}
