//! The records, as the menus show them.

use super::{items::Item, page::Page};
use crate::{
    controls::OpponentList,
    desktop::Tint,
    stages::LADDER,
    storage::{Mark, Records, Sheet},
};

pub(super) const MARKS: &str = "✓ won     ★ without losing a point";

/// What stands beside a stage in the ladder.
pub(super) fn sign(records: &Records, place: usize) -> String {
    let sign = |mark| if mark == Mark::Clean { "★" } else { "✓" };
    let name = LADDER[place].name();
    match records.mark(name) {
        Some((_, true)) if records.plain.stages.contains_key(name) => "✓  assisted ★".into(),
        Some((mark, true)) => format!("assisted {}", sign(mark)),
        Some((mark, false)) => sign(mark).into(),
        None if records.is_open(place) => String::new(),
        None => "locked".into(),
    }
}

/// The place of the first stage that has not been won, or else of the last.
pub(super) fn next_to_win(records: &Records) -> usize {
    LADDER.iter().position(|it| records.mark(it.name()).is_none()).unwrap_or(LADDER.len() - 1)
}

pub(super) fn page(records: &Records, opponents: &OpponentList) -> Page {
    let row = |name: &str, value: &dyn Fn(&Sheet) -> Option<String>| {
        let [plain, assisted] =
            [&records.plain, &records.assisted].map(|it| value(it).unwrap_or("–".into()));
        [name.into(), plain, assisted]
    };
    let number = |number: u32| (number > 0).then(|| number.to_string());
    let stages = |sheet: &Sheet, least| {
        let count = LADDER.iter().filter(|it| sheet.stages.get(it.name()) >= Some(&least)).count();
        (count > 0).then(|| format!("{count} of {}", LADDER.len()))
    };
    let mut table = vec![
        ["", "Plain", "Assisted"].map(String::from),
        row("Stages won", &|sheet| stages(sheet, Mark::Won)),
        row("Clean wins", &|sheet| stages(sheet, Mark::Clean)),
        row("Survival", &|sheet| number(sheet.survival)),
        row("Longest rally", &|sheet| number(sheet.longest_rally)),
    ];
    table.extend(opponents.all().map(|opponent| {
        let tally = |sheet: &Sheet| {
            sheet.levels.get(&opponent).map(|it| format!("{}–{}", it.wins, it.losses))
        };
        row(&format!("Against {}", opponent.name()), &tally)
    }));
    Page { table, ..Page::new("Records", [Item::Back]) }
        .with_line("Assisted: with a handicap, or slowed down", Tint::Quiet)
}
