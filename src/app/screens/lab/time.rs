//! Going to a moment of the scene: its start, a tick or an impact.

use bevy::prelude::*;

use super::editor::{Editor, Status};
use crate::{
    app::screens::widgets::Transport,
    desktop::{
        Paused,
        clock::{show_one_tick, stop_clock},
    },
    lab::{History, spawn_scene},
    state::TickCount,
};

/// The bodies have been put at their start.
#[derive(Event)]
pub(super) struct SceneSpawned;

/// The impact that was last picked, counting from the scene's first, and the tick that was shown for
/// it. One tick may have many.
#[derive(Resource, Default)]
pub(super) struct Picked(Option<(u64, TickCount)>);

impl Picked {
    /// The place in the history of the one that is picked or, once time has moved, of the latest.
    pub fn place(&self, history: &History, now: TickCount) -> Option<usize> {
        match self.0 {
            Some((number, tick)) if tick == now => {
                Some(number.checked_sub(history.forgotten_impacts())? as usize)
            }
            _ => history.impacts().partition_point(|impact| impact.tick <= now.0).checked_sub(1),
        }
    }
}

/// Puts the scene back at its start, paused.
pub(super) fn reset(world: &mut World) {
    stop_clock(world);
    world.resource_scope(|world, editor: Mut<Editor>| spawn_scene(world, editor.scene()));
    History::begin(world);
    world.insert_resource(Picked::default());
    world.trigger(SceneSpawned);
    world.flush();
}

pub(super) fn obey(world: &mut World, request: Transport) {
    match request {
        Transport::PlayOrPause => world.resource_mut::<Paused>().toggle(),
        // A tick that is shown has its sound.
        Transport::Step(1..) => {
            stop_clock(world);
            show_one_tick(&mut world.resource_mut());
        }
        Transport::Step(_) => go_to_tick(world, world.resource::<TickCount>().0.saturating_sub(1)),
        Transport::Previous => go_to_previous_impact(world),
        Transport::Next => go_to_next_impact(world),
        Transport::GoTo(tick) => go_to_tick(world, tick),
        Transport::Speed(_) => {}
    }
}

fn go_to_tick(world: &mut World, tick: u64) {
    stop_clock(world);
    world.insert_resource(Picked::default());
    History::seek(world, tick);
}

/// Goes to the end of the tick that an impact was in.
pub(super) fn go_to_impact(world: &mut World, place: usize) {
    let history = world.resource::<History>();
    let Some(impact) = history.impacts().get(place) else { return };
    let number = history.forgotten_impacts() + place as u64;
    let is_forgotten = !history.ticks().contains(&impact.tick);
    go_to_tick(world, impact.tick);
    if is_forgotten {
        let words =
            "That impact is from before the start of the timeline, which is what the arena shows.";
        world.resource_mut::<Editor>().status = Some(Status::Done(words.into()));
    }
    world.insert_resource(Picked(Some((number, *world.resource()))));
}

fn go_to_next_impact(world: &mut World) {
    let history = world.resource::<History>();
    let next =
        world.resource::<Picked>().place(history, *world.resource()).map_or(0, |place| place + 1);
    let (number, is_known) =
        (history.forgotten_impacts() + next as u64, next < history.impacts().len());
    stop_clock(world);
    if is_known || History::look_for_an_impact(world) {
        let place = number.saturating_sub(world.resource::<History>().forgotten_impacts());
        go_to_impact(world, place as usize);
    } else {
        world.resource_mut::<Editor>().status =
            Some(Status::Done("No impact is coming soon.".into()));
    }
}

/// From between two impacts, that is the earlier. From the first, it is the start.
fn go_to_previous_impact(world: &mut World) {
    let (history, &now) = (world.resource::<History>(), world.resource::<TickCount>());
    let picked = world.resource::<Picked>();
    let is_on_one = |place: usize| {
        picked.0.is_some_and(|pick| pick.1 == now) || history.impacts()[place].tick == now.0
    };
    match picked.place(history, now).and_then(|place| place.checked_sub(is_on_one(place).into())) {
        Some(place) => go_to_impact(world, place),
        None => go_to_tick(world, 0),
    }
}
