//! The replays in the folder, as the Replays screen has them.

use bevy::prelude::*;
use jiff::Timestamp;

use super::saving::finish_writing;
use crate::{
    controls::Players,
    physics::Side,
    screens::{
        notices::{Notices, Topic},
        states::Menu,
    },
    storage::{Keeping, ReplayShelf, Shelved, disk::time_zone},
    text::{capitalised, printable, shortened},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Listing>()
        .add_systems(OnEnter(Menu::Replays), (finish_writing, read_folder).chain())
        .add_systems(OnEnter(Menu::Title), |mut listing: ResMut<Listing>| listing.place = 0);
}

/// How many are shown at once.
pub const PAGE: usize = 9;

#[derive(Resource, Default)]
pub(crate) struct Listing {
    pub all: Vec<(Shelved, Keeping)>,
    /// The one to start on, which decides the page.
    pub place: usize,
}

fn read_folder(
    shelf: If<Res<ReplayShelf>>,
    mut listing: ResMut<Listing>,
    mut notices: ResMut<Notices>,
) {
    let found = shelf.list().unwrap_or_else(|error| {
        notices.set(Topic::OpeningAFile, Some(format!("{}: {error}", shelf.0.0.display())));
        Vec::new()
    });
    let keeping: Vec<_> = found.iter().map(|file| shelf.keeping(&file.path)).collect();
    listing.place = listing.place.min(found.len().saturating_sub(1));
    listing.all = found.into_iter().zip(keeping).collect();
}

/// A file's date, its players, its score, and a line more.
pub fn describe((file, keeping): &(Shelved, Keeping)) -> [String; 4] {
    let local = |time: Timestamp| time.to_zoned_datetime(time_zone(time));
    let time = local(Timestamp::from_second(file.time).unwrap_or_default());
    let is_this_year = time.year() == local(Timestamp::now()).year();
    let date = time.strftime(if is_this_year { "%-d %b %H:%M" } else { "%-d %b %Y" }).to_string();
    let name = printable(&shortened(&file.path.file_name().unwrap_or_default().to_string_lossy()));
    let summary = match &file.summary {
        Ok(summary) => summary,
        Err(error) => {
            return [date, "Cannot be read".into(), String::new(), format!("{name}: {error}")];
        }
    };
    let (plan, star) = (&summary.plan, if *keeping == Keeping::Kept { "★ " } else { "" });
    let [left, right] = [Side::Left, Side::Right].map(|side| who(&plan.players, side));
    let score = match plan.stage.is_survival {
        true => format!("{star}{}", summary.longest_rally),
        false => format!("{star}{}–{}", summary.score[Side::Left], summary.score[Side::Right]),
    };
    let title = printable(&plan.stage.title);
    [date, format!("{left} v {right}"), score, format!("{title}\n{name}").trim().into()]
}

fn who(players: &Players, side: Side) -> String {
    match players.in_seat(side, 0) {
        Some(player) => {
            player.opponent().map_or("Player".into(), |opponent| capitalised(opponent.name()))
        }
        None => "Wall".into(),
    }
}
