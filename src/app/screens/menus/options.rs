//! The options of a match for one or two players.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    app::screens::{
        flow,
        lineup::{ChosenFrom, Options},
        stage_list::Stages,
        states::Menu,
        widgets::{Choice, Page, Preview, PreviewSystems, cycle, runs},
    },
    app::storage::{Bounded, MatchType, Settings},
    controls::{MatchPlan, OpponentList},
    game::{Twist, TwistList},
    text::{Named, capitalised},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Options), spawn)
        .add_systems(Update, preview_the_options.in_set(PreviewSystems));
}

const POINTS: [u16; 7] = [3, 5, 7, 11, 15, 21, 0];

/// A page whose preview is the match that the settings describe.
#[derive(Component)]
struct HasOptions(MatchType);

fn spawn(
    commands: Commands,
    (settings, stages): (Res<Settings>, Res<Stages>),
    (opponents, twists): (Res<OpponentList>, Res<TwistList>),
) {
    let (mut page, is_alone) = (Page::new(commands, Menu::Options), settings.players.get() == 1);
    let kind = if is_alone { MatchType::OnePlayer } else { MatchType::TwoPlayers };
    page.heading(if is_alone { "One player" } else { "Two players" });
    add_play(&mut page, kind);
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
    add_match_options(&mut page, kind, &stages, &twists);
    page.back_to(Menu::Title);
}

pub(super) fn add_play(page: &mut Page, kind: MatchType) {
    page.row("Play").observe(runs(move |mut commands: Commands, options: Options| {
        commands.queue(flow::Choose(options.plan(kind), flow::PLAY));
        commands.insert_resource(ChosenFrom(Some(kind)));
    }));
}

/// The courts that a page offers, by their names in the settings.
#[derive(Clone)]
struct Courts(Arc<[(String, MatchPlan)]>);

impl Courts {
    fn chosen(&self, settings: &Settings) -> Option<&MatchPlan> {
        self.0.iter().find(|(name, _)| *name == settings.court).map(|(_, plan)| plan)
    }
}

/// The court, the rules, the points, each twist and the handicaps.
pub(crate) fn add_match_options(
    page: &mut Page,
    kind: MatchType,
    stages: &Stages,
    twists: &TwistList,
) {
    page.commands.entity(page.root).insert(HasOptions(kind));
    let courts = Courts(stages.courts().map(|(name, plan)| (name.into(), plan.clone())).collect());
    page.choice("Court", court_choice(&courts));
    page.choice("Rules", rules_choice(&courts));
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
        let about = twists.about(twist).unwrap_or_default();
        page.choice(&capitalised(twist.name()), twist_switch(twist, about, &courts));
    }
    add_handicaps(page, kind, true);
}

pub(crate) fn add_watchers(page: &mut Page) {
    let switch = Choice::flag(|settings| &mut settings.watchers);
    page.choice("Watchers", switch.hint("Up to eight others who have the link can watch"));
}

fn court_choice(courts: &Courts) -> Choice {
    let [for_value, for_change, for_hint] = [(); 3].map(|()| courts.clone());
    let choice = Choice::new(
        move |settings| {
            for_value.chosen(settings).map_or("Plain".into(), |court| court.stage.title.clone())
        },
        move |settings, step| {
            let names: Vec<_> =
                [""].into_iter().chain(for_change.0.iter().map(|(name, _)| &**name)).collect();
            settings.court = cycle(&names, &settings.court, step).into();
        },
    );
    choice.hint_from(move |settings| match for_hint.chosen(settings) {
        Some(MatchPlan { stage, .. }) => format!("{}\n{}", stage.title, stage.description),
        None => "An empty court, or that of any stage".into(),
    })
}

fn rules_choice(courts: &Courts) -> Choice {
    let courts = courts.clone();
    let of_the_court = move |settings: &Settings| courts.chosen(settings)?.own_rule_set();
    let [for_value, for_change, for_hint] = [(); 3].map(|()| of_the_court.clone());
    let choice = Choice::new(
        move |settings| for_value(settings).unwrap_or(settings.rules).label(),
        move |settings, step| {
            if for_change(settings).is_none() {
                settings.rules = cycle(Named::ALL, settings.rules, step);
            }
        },
    );
    choice.hint_from(move |settings| {
        for_hint(settings).map_or(settings.rules.about(), |_| "This court has its own rules").into()
    })
}

/// A court's own twists are always on.
fn twist_switch(twist: Twist, about: &'static str, courts: &Courts) -> Choice {
    let courts = courts.clone();
    let is_the_courts = move |settings: &Settings| {
        courts.chosen(settings).is_some_and(|court| court.twists.contains(&twist))
    };
    let [is_fixed, is_explained] = [(); 2].map(|()| is_the_courts.clone());
    Choice::switch(
        move |settings| settings.twists.contains(&twist) || is_the_courts(settings),
        move |settings| {
            if !is_fixed(settings) && !settings.twists.remove(&twist) {
                settings.twists.insert(twist);
            }
        },
    )
    .hint_from(move |settings| {
        if is_explained(settings) { "This court always has it" } else { about }.into()
    })
}

pub(super) fn add_handicaps(page: &mut Page, kind: MatchType, has_a_right_paddle: bool) {
    let names = ["Left paddle size", "Right paddle size"];
    for (side, name) in names.into_iter().enumerate().take(1 + usize::from(has_a_right_paddle)) {
        let choice = Choice::new(
            move |settings| format!("{}%", settings.handicaps_in(kind)[side].get()),
            move |settings, step| {
                let usual = settings.handicaps_in(kind);
                settings.handicaps.entry(kind).or_insert(usual)[side].add(25 * step);
            },
        );
        let hint = "A handicap, for this kind of match only. Results still count, and are marked as assisted";
        page.choice(name, choice.hint(hint));
    }
}

fn preview_the_options(options: Options, page: Single<(&mut Preview, Ref<HasOptions>)>) {
    let (mut preview, page) = page.into_inner();
    if page.is_added() || options.settings.is_changed() {
        preview.set_if_neq(Preview(Some(
            options.settings.with_handicaps(options.plan(page.0), page.0),
        )));
    }
}
