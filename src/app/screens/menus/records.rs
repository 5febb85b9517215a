//! The table of records.

use bevy::prelude::*;

use crate::{
    app::screens::{states::Menu, widgets::Page},
    app::storage::{Mark, Records, Sheet},
    controls::OpponentList,
    desktop::{
        Tint,
        theme::{ACCENT, WARM},
    },
    stages::LADDER,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Records), spawn);
}

fn spawn(commands: Commands, records: Res<Records>, opponents: Res<OpponentList>) {
    let mut page = Page::new(commands, Menu::Records);
    page.heading("Records");
    page.line("Assisted: with a handicap, or slowed down", Tint::Quiet);
    page.table_row(["", "Plain", "Assisted"].map(String::from), [Tint::Quiet; 3]);

    let mut add = |name: &str, value: &dyn Fn(&Sheet) -> Option<String>| {
        let [plain, assisted] =
            [&records.plain, &records.assisted].map(|sheet| value(sheet).unwrap_or("–".into()));
        page.table_row([name.into(), plain, assisted], [Tint::Ink, ACCENT, WARM]);
    };
    let number = |number: u32| (number > 0).then(|| number.to_string());
    add("Stages won", &|sheet| stages_with(sheet, Mark::Won));
    add("Clean wins", &|sheet| stages_with(sheet, Mark::Clean));
    add("Survival", &|sheet| number(sheet.survival));
    add("Longest rally", &|sheet| number(sheet.longest_rally));
    for opponent in opponents.all() {
        add(&format!("Against {}", opponent.name()), &|sheet| {
            sheet.levels.get(&opponent).map(|tally| format!("{}–{}", tally.wins, tally.losses))
        });
    }
    page.back_to(Menu::More);
}

fn stages_with(sheet: &Sheet, least: Mark) -> Option<String> {
    let count =
        LADDER.iter().filter(|stage| sheet.stages.get(stage.name()) >= Some(&least)).count();
    (count > 0).then(|| format!("{count} of {}", LADDER.len()))
}
