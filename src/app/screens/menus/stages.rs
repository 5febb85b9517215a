//! The ladder of stages and the player's own, and the briefing that comes before one.

use bevy::prelude::*;

use super::options::add_handicaps;
use crate::{
    app::screens::{
        file_dialog::ask_to_open,
        flow,
        lineup::Chosen,
        stage_list::{OwnStage, Stages, read_the_folder},
        states::Menu,
        widgets::{Hint, Page, Preview, PreviewSystems, Row, runs},
    },
    app::storage::{Mark, MatchType, Records, Settings, disk},
    desktop::{IN_A_BROWSER, Tint},
    stages::LADDER,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Stages), (read_the_folder, spawn_ladder).chain())
        .add_systems(OnEnter(Menu::Briefing), spawn_briefing)
        .add_systems(Update, preview_the_stage.in_set(PreviewSystems));
}

#[derive(Component)]
struct Briefing;

/// The place of the first stage that has not been won, or else of the last.
pub(super) fn next_to_win(records: &Records) -> usize {
    LADDER.iter().position(|stage| records.mark(stage.name()).is_none()).unwrap_or(LADDER.len() - 1)
}

fn spawn_ladder(
    commands: Commands,
    stages: Res<Stages>,
    records: Res<Records>,
    chosen: Res<Chosen>,
) {
    let mut page = Page::new(commands, Menu::Stages);
    let first =
        chosen.rung().filter(|&place| records.is_open(place)).unwrap_or(next_to_win(&records));
    let is_own = chosen.0.stage.is_a_challenge() && chosen.0.stage.name.is_none();
    page.start_on(Some(&if is_own { &chosen.0 } else { &stages.ladder[first] }.stage.title));
    page.preview(None);
    page.heading("Stages");
    page.line("✓ won     ★ without losing a point", Tint::Quiet);
    for (place, plan) in stages.ladder.iter().cloned().enumerate() {
        let is_open = records.is_open(place);
        let mut row = page.row(Row {
            before: Some(((place + 1).to_string(), 24.0)),
            after: Some((mark(&records, place), if is_open { Tint::Good } else { Tint::Quiet })),
            is_disabled: !is_open,
            ..plan.stage.title.as_str().into()
        });
        row.insert(Preview(Some(plan.clone())));
        if is_open {
            row.insert(Hint::new(&plan.stage.description))
                .observe(flow::chooses(plan, flow::BRIEF));
        } else {
            row.insert(Hint::new(format!(
                "Win {} to open this",
                stages.ladder[place - 1].stage.title
            )));
        }
    }
    add_own_stages(&mut page, &stages);
    page.back_to(Menu::Title);
}

fn add_own_stages(page: &mut Page, stages: &Stages) {
    page.line("Your own", Tint::Quiet);
    for OwnStage { file, plan } in stages.own().cloned() {
        match plan {
            Ok(plan) => {
                page.row(Row { is_small: true, ..plan.stage.title.as_str().into() })
                    .insert((
                        Hint::new(format!("{file}\n{}", plan.stage.description)),
                        Preview(Some(plan.clone())),
                    ))
                    .observe(flow::chooses(plan, flow::BRIEF));
            }
            Err(mistake) => {
                let after = Some(("has a mistake".into(), Tint::Brick));
                page.row(Row { after, is_small: true, is_disabled: true, ..file.as_str().into() })
                    .insert(Hint::new(format!("{file}: {mistake}")));
            }
        }
    }
    let hint = match stages.folder.as_ref().filter(|_| !IN_A_BROWSER) {
        Some(folder) => {
            format!("Or drop one on the window. Those in {} are always listed", folder.display())
        }
        None => "Or drop one on the window".into(),
    };
    page.row("Open a stage").insert(Hint::new(hint)).observe(runs(|world: &mut World| {
        ask_to_open(world, "Open a stage", "toml", &disk::folder_to_offer(None))
    }));
}

/// What stands beside a stage.
fn mark(records: &Records, place: usize) -> String {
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

fn spawn_briefing(commands: Commands, chosen: Res<Chosen>) {
    let (mut page, plan) = (Page::new(commands, Menu::Briefing), chosen.0.clone());
    page.commands.entity(page.root).insert(Briefing);
    page.heading(&plan.stage.title);
    if let Some(place) = chosen.rung() {
        page.line(format!("Stage {} of {}", place + 1, LADDER.len()), Tint::Good);
    }
    page.line(&plan.stage.description, Tint::Quiet);
    page.row("Play").observe(flow::chooses(plan, flow::PLAY));
    add_handicaps(&mut page, MatchType::Stages, !chosen.0.stage.is_survival);
    page.back_row("Back", flow::leave_the_stage);
}

fn preview_the_stage(
    (settings, chosen): (Res<Settings>, Res<Chosen>),
    mut page: Single<&mut Preview, With<Briefing>>,
) {
    page.set_if_neq(Preview(Some(settings.with_handicaps(chosen.0.clone(), MatchType::Stages))));
}
