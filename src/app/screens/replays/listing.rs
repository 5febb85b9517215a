//! The menu of the replays in the folder.

use bevy::{input_focus::AutoFocus, prelude::*};
use jiff::Timestamp;

use super::{saving::finish_writing, viewer::open_replay};
use crate::{
    app::screens::{
        file_request::FileRequest,
        flow,
        states::Menu,
        widgets::{Hint, Notices, Page, Preview, Row, Topic, place_of, runs},
    },
    app::storage::{Keeping, ReplayStore, StoredReplay, disk},
    controls::{MatchPlan, Players},
    definition::Game,
    desktop::{IN_A_BROWSER, Tint},
    physics::Side,
    replay::Summary,
    text::{capitalised, file_name, printable, shortened_to},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<StartAt>()
        .add_systems(OnEnter(Menu::Replays), (finish_writing, spawn).chain())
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
    if IN_A_BROWSER {
        page.row("Open a file").observe(runs(|world| world.trigger(FileRequest::Open)));
    }
    for (place, file) in files.into_iter().enumerate().take(end).skip(first) {
        let is_kept =
            store.as_ref().is_some_and(|store| store.keeping(&file.path) == Keeping::Kept);
        let (row, hint) = describe(&file, is_kept);
        let mut row = page.row(row);
        row.insert((hint, Preview(file.summary.ok().and_then(|summary| court(summary, &game)))))
            .insert_if(AutoFocus, || place == start)
            .observe(runs(move |world| {
                world.insert_resource(StartAt(place));
                open_replay(world, file.path.clone(), disk::open(&file.path));
            }));
    }
    for (words, place) in
        [("Older", (end < count).then_some(end)), ("Newer", first.checked_sub(PAGE))]
    {
        if let Some(place) = place {
            page.row(words).observe(runs(move |world| {
                world.insert_resource(StartAt(place));
                flow::open(world, Menu::Replays);
            }));
        }
    }
    page.back_row("Back", flow::go_to_more);
}

/// A replay's match, to show beside the list. That of another game may have things that this one lacks.
fn court(Summary { plan, game: recorder, .. }: Summary, game: &Game) -> Option<MatchPlan> {
    Some(if recorder.is_none_or(|name| name == game.name) { plan } else { default() })
}

fn describe(file: &StoredReplay, is_kept: bool) -> (Row, Hint) {
    let local = |time: Timestamp| time.to_zoned_datetime(disk::time_zone(time));
    let time = local(Timestamp::from_second(file.time).unwrap_or_default());
    let is_this_year = time.year() == local(Timestamp::now()).year();
    let date = time.strftime(if is_this_year { "%-d %b\n%H:%M" } else { "%-d %b\n%Y" }).to_string();
    let (before, name) = (Some((date, 56.0)), file_name(&file.path));
    let Summary { plan, score, longest_rally, .. } = match &file.summary {
        Ok(summary) => summary,
        Err(error) => {
            return (
                Row { before, .."Cannot be read".into() },
                Hint::new(format!("{name}: {error}")),
            );
        }
    };

    let [left, right] = [Side::Left, Side::Right].map(|side| who(&plan.players, side));
    let (players, star) = (format!("{left} v {right}"), if is_kept { "★ " } else { "" });
    let title = printable(&shortened_to(&plan.stage.title, 24));
    let words = if plan.stage.is_plain() { players.clone() } else { title };
    let is_unfinished = plan.rules.points.is_some() && score.winner(&plan.rules).is_none();
    let after = match plan.stage.is_survival {
        true => format!("{star}{longest_rally}"),
        false => format!("{star}{}–{}", score[Side::Left], score[Side::Right]),
    };
    let row = Row {
        name: if is_unfinished { format!("{words}, unfinished") } else { words },
        before,
        after: Some(after),
        ..default()
    };
    (row, Hint::new(if IN_A_BROWSER { players } else { format!("{players}\n{name}") }))
}

fn who(players: &Players, side: Side) -> String {
    match players.in_seat(side, 0) {
        Some(player) => {
            player.opponent().map_or("Player".into(), |opponent| capitalised(opponent.name()))
        }
        None => "Wall".into(),
    }
}
