//! The options of a match for one or two players.

use bevy::prelude::*;

use crate::{
    app::screens::{
        flow, lineup,
        states::Menu,
        widgets::{Choice, Page, Preview, PreviewSystems, cycle, runs},
    },
    app::storage::{Bounded, Settings},
    controls::OpponentList,
    definition::OwnRules,
    game::TwistList,
    text::{Named, capitalised},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Options), spawn)
        .add_systems(Update, preview_the_options.in_set(PreviewSystems));
}

const POINTS: [u16; 7] = [3, 5, 7, 11, 15, 21, 0];

/// A page whose preview is the match that the settings describe.
#[derive(Component)]
struct HasOptions;

fn spawn(
    commands: Commands,
    settings: Res<Settings>,
    opponents: Res<OpponentList>,
    twists: Res<TwistList>,
) {
    let (mut page, is_alone) = (Page::new(commands, Menu::Options), settings.players.get() == 1);
    page.heading(if is_alone { "One player" } else { "Two players" });
    page.row("Play").observe(runs(
        |mut commands: Commands, settings: Res<Settings>, own: Res<OwnRules>| {
            commands.queue(flow::Choose(lineup::from_options(&settings, &own), flow::PLAY));
        },
    ));
    if is_alone {
        let (all, list): (Vec<_>, _) = (opponents.all().collect(), opponents.clone());
        let opponent = Choice::new(
            |settings| capitalised(settings.opponent.name()),
            move |settings, step| settings.opponent = cycle(&all, settings.opponent, step),
        );
        page.choice(
            "Opponent",
            opponent.hint_from(move |settings| {
                list.about(settings.opponent).unwrap_or_default().into()
            }),
        );
    }
    add_match_options(&mut page, &twists);
    page.back_to(Menu::Title);
}

/// The rules, the points, each twist and the handicaps.
pub(crate) fn add_match_options(page: &mut Page, twists: &TwistList) {
    page.commands.entity(page.root).insert(HasOptions);
    let rules = Choice::new(
        |settings| settings.rules.label(),
        |settings, step| settings.rules = cycle(Named::ALL, settings.rules, step),
    );
    page.choice("Rules", rules.hint_from(|settings| settings.rules.about().into()));
    let points = Choice::new(
        |settings| match settings.points.get() {
            0 => "Endless".into(),
            points => points.to_string(),
        },
        |settings, step| {
            settings.points = Bounded::new(cycle(&POINTS, settings.points.get(), step).into())
        },
    );
    page.choice("Points to win", points);
    for twist in twists.all() {
        let switch = Choice::switch(
            move |settings| settings.twists.contains(&twist),
            move |settings| {
                if !settings.twists.remove(&twist) {
                    settings.twists.insert(twist);
                }
            },
        );
        page.choice(
            &capitalised(twist.name()),
            switch.hint(twists.about(twist).unwrap_or_default()),
        );
    }
    add_handicaps(page, true);
}

pub(super) fn add_handicaps(page: &mut Page, has_a_right_paddle: bool) {
    let hint = "A handicap. Results still count, and are marked as assisted";
    page.choice(
        "Left paddle size",
        Choice::percent(|settings| &mut settings.left_paddle, 25).hint(hint),
    );
    if has_a_right_paddle {
        page.choice(
            "Right paddle size",
            Choice::percent(|settings| &mut settings.right_paddle, 25).hint(hint),
        );
    }
}

fn preview_the_options(
    (settings, own): (Res<Settings>, Res<OwnRules>),
    mut page: Single<&mut Preview, With<HasOptions>>,
) {
    page.set_if_neq(Preview(Some(settings.with_handicaps(lineup::from_options(&settings, &own)))));
}
