//! The ways between the menus and a match.

use bevy::{ecs::system::SystemParam, prelude::*, ui_widgets::Activate};

use super::{
    lineup::{self, Chosen, ChosenFrom, NextSeed, Practice, Seating},
    stage_list::Stages,
    states::{GoTo, InMatch, Menu, Mode},
    widgets::{Confirmation, IntoCallback, Nav},
};
use crate::{
    app::storage::{MatchType, Settings},
    controls::MatchPlan,
    definition::OwnRules,
    desktop::{ArenaUse, PauseCause, Paused, clock::stop_clock},
    game::{MatchStats, Phase, Score},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            pause_on_escape,
            follow_the_match.run_if(in_state(InMatch).and_then(in_state(Menu::None))),
        )
            .chain(),
    )
    .add_systems(OnEnter(Menu::Result), stop_clock);
}

/// Lets the last point sink in, and keeps keys that are still held from skipping what follows.
const SECONDS_BEFORE_RESULT: f32 = 1.0;

pub(super) fn go_to_title(mut commands: Commands) {
    commands.trigger(GoTo::Mode(Mode::Menus, Menu::Title));
}

pub(super) fn quit(mut exits: MessageWriter<AppExit>) {
    exits.write(AppExit::Success);
}

pub(super) fn resume(mut paused: ResMut<Paused>, mut menu: ResMut<NextState<Menu>>) {
    paused.resume();
    menu.set(Menu::None);
}

/// Chooses a match, with a seed of its own, and goes on to it, to its seats or to its briefing.
pub(super) struct Choose(pub MatchPlan, pub GoTo);

pub(super) const PLAY: GoTo = GoTo::Afresh(Mode::Match, Menu::None);
pub(super) const BRIEF: GoTo = GoTo::Mode(Mode::Menus, Menu::Briefing);

impl Command for Choose {
    type Out = ();

    fn apply(self, world: &mut World) {
        let seed = world.resource_mut::<NextSeed>().take();
        let needs_seats = lineup::needs_seats(&self.0);
        world.insert_resource(Chosen(MatchPlan { seed, ..self.0 }));
        world.insert_resource(ChosenFrom(None));
        world.insert_resource(Seating::default());
        world.trigger(if needs_seats { GoTo::Mode(Mode::Menus, Menu::Seats) } else { self.1 });
    }
}

/// An observer for a row that does that.
pub(super) fn chooses(plan: MatchPlan, then: GoTo) -> impl Fn(On<Activate>, Commands) {
    move |_, mut commands| commands.queue(Choose(plan.clone(), then))
}

/// The same match again, seed and all.
pub(super) fn restart(mut commands: Commands, mode: Res<State<Mode>>) {
    commands.trigger(GoTo::Afresh(**mode, Menu::None));
}

pub(super) fn rematch(
    mut commands: Commands,
    mut chosen: ResMut<Chosen>,
    mut practice: ResMut<Practice>,
) {
    chosen.0 = chosen.0.clone().after_rematches(1);
    *practice = default();
    commands.run_system_cached(restart);
}

/// Goes to the menu that a match like the last one is started from.
pub(super) fn change_options(
    mut commands: Commands,
    (chosen, from): (Res<Chosen>, Res<ChosenFrom>),
    (own, mut stages, mut settings): (Res<OwnRules>, ResMut<Stages>, ResMut<Settings>),
) {
    if chosen.0.stage.is_a_challenge() {
        return commands.trigger(BRIEF);
    }
    let kind = from.0.unwrap_or_else(|| {
        lineup::to_options(&chosen.0, &own, &mut stages, &mut settings);
        lineup::to_players(&chosen.0, &mut settings)
    });
    let menu = if kind == MatchType::Doubles { Menu::Doubles } else { Menu::Options };
    commands.trigger(GoTo::Mode(Mode::Menus, menu));
}

/// Goes to the menu that the chosen stage is listed in.
pub(super) fn leave_the_stage(mut commands: Commands, chosen: Res<Chosen>) {
    let is_survival = chosen.rung().is_none() && chosen.0.stage.name.is_some();
    commands.trigger(GoTo::Mode(Mode::Menus, if is_survival { Menu::More } else { Menu::Stages }));
}

/// A system that gives up the match at this machine, after asking if a person has a score in it.
pub(super) fn give_up<M: 'static>(
    question: &'static str,
    yes: &'static str,
    action: impl IntoCallback<M>,
) -> impl Fn(Commands, Stakes) + Clone {
    let question = Confirmation::new(question, "This match will be lost").answer(yes, action);
    move |mut commands, Stakes { mode, arena, chosen, phase, score, stats }| {
        let has_begun =
            *score != Score::default() || chosen.0.stage.is_survival && stats.returns > 0;
        let is_live = *mode == Mode::Match && *phase == Phase::Playing && *arena == ArenaUse::Play;
        // A pause is when the rally and the replay are kept.
        if mode.is_a_match() {
            commands.queue(stop_clock);
        }
        commands.queue(
            question.clone().only_if(is_live && has_begun && chosen.0.players.people().count() > 0),
        );
    }
}

#[derive(SystemParam)]
pub(super) struct Stakes<'w> {
    mode: Res<'w, State<Mode>>,
    arena: Res<'w, ArenaUse>,
    chosen: Res<'w, Chosen>,
    phase: Res<'w, Phase>,
    score: Res<'w, Score>,
    stats: Res<'w, MatchStats>,
}

fn pause_on_escape(
    mut navs: MessageReader<Nav>,
    (mode, menu): (Res<State<Mode>>, Res<State<Menu>>),
    phase: Res<Phase>,
    mut paused: ResMut<Paused>,
) {
    let is_asked = navs.read().filter(|&&nav| nav == Nav::Escape).count() > 0;
    if is_asked && mode.is_a_match() && *menu == Menu::None && *phase == Phase::Playing {
        paused.pause(PauseCause::Asked);
    }
}

fn follow_the_match(
    (phase, time): (Res<Phase>, Res<Time<Real>>),
    mut since_win: Local<f32>,
    paused: Res<Paused>,
    mut menu: ResMut<NextState<Menu>>,
) {
    *since_win = if *phase == Phase::Playing { 0.0 } else { *since_win + time.delta_secs() };
    if *since_win > SECONDS_BEFORE_RESULT {
        *since_win = 0.0;
        menu.set(Menu::SlowMotion);
    } else if paused.cause().is_some() {
        menu.set(Menu::Pause);
    }
}
