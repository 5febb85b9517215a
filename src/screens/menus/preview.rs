//! The match beside the menus: computers playing whatever is about to be chosen.

use bevy::{input_focus::InputFocus, prelude::*};

use super::{items::Item, layout::show_menu, records::next_to_win};
use crate::{
    controls::{Level, MatchPlan},
    desktop::{Backdrop, Paused},
    screens::{
        lineup::{self, Chosen, NextSeed, Stages},
        online::Room,
        states::{Menu, Screen},
    },
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), enter)
        .add_systems(Update, show_preview.after(show_menu).run_if(in_state(Screen::Title)));
}

#[derive(Resource)]
struct Showing(Option<MatchPlan>);

fn enter(world: &mut World) {
    world.insert_resource(Backdrop);
    world.insert_resource(Showing(None));
    world.resource_mut::<Paused>().resume();
}

fn show_preview(world: &mut World) {
    let Some(mut plan) = wanted(world) else { return };
    (plan.rules.points, plan.rules.serve_delay) = (None, 0.3);
    plan.players.replace_people(Level::Hard);
    if world.resource::<Showing>().0.as_ref() != Some(&plan) {
        world.insert_resource(Showing(Some(plan.clone())));
        MatchPlan { seed: NextSeed::take(world), ..plan }.start(world);
    }
}

/// `None` leaves it as it is.
fn wanted(world: &World) -> Option<MatchPlan> {
    let (stages, settings) = (world.resource::<Stages>(), world.resource::<Settings>());
    let item = world.resource::<InputFocus>().get().and_then(|row| world.get(row).copied());
    Some(match (**world.resource::<State<Menu>>(), item?) {
        (Menu::Options | Menu::Hosting, _) => settings.with_handicaps(lineup::from_options(world)),
        (Menu::Lobby, _) => world.get_resource::<Room>()?.session.plan()?.clone(),
        (Menu::Briefing, _) => settings.with_handicaps(world.resource::<Chosen>().0.clone()),
        (_, Item::Stage(place) | Item::Locked(place)) => stages.ladder[place].clone(),
        (_, Item::Stages) => stages.ladder[next_to_win(world.resource())].clone(),
        (_, Item::Survival) => stages.survival.clone(),
        (Menu::Stages, _) => return None,
        _ => default(),
    })
}
