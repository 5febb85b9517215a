//! The match beside the menus: computers playing whatever is about to be chosen.

use bevy::{input_focus::InputFocus, prelude::*};

use crate::{
    app::screens::{
        lineup::NextSeed,
        states::Mode,
        widgets::{Preview, PreviewSystems},
    },
    controls::{Level, MatchPlan},
    desktop::{ArenaUse, Paused},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Mode::Menus), enter)
        .add_systems(OnExit(Mode::Menus), |mut arena: ResMut<ArenaUse>| *arena = ArenaUse::Play)
        .add_systems(Update, show_preview.run_if(in_state(Mode::Menus)).after(PreviewSystems));
}

#[derive(Resource)]
struct Previewed(Option<MatchPlan>);

fn enter(mut commands: Commands, mut arena: ResMut<ArenaUse>, mut paused: ResMut<Paused>) {
    commands.insert_resource(Previewed(None));
    *arena = ArenaUse::Backdrop;
    paused.resume();
}

fn show_preview(
    mut commands: Commands,
    focus: Res<InputFocus>,
    (previews, parents): (Query<&Preview>, Query<&ChildOf>),
    (mut showing, mut seeds): (ResMut<Previewed>, ResMut<NextSeed>),
) {
    let Some(row) = focus.get() else { return };
    let nearest =
        previews.iter_many([row].into_iter().chain(parents.iter_ancestors(row))).matched().next();
    let Some(Preview(Some(wanted))) = nearest else { return };
    if showing.0.as_ref() != Some(wanted) {
        let mut plan = showing.0.insert(wanted.clone()).clone();
        (plan.rules.points, plan.rules.serve_delay) = (None, 0.3);
        plan.players.replace_people(Level::Hard);
        plan.seed = seeds.take();
        commands.queue(|world: &mut World| plan.start(world));
    }
}
