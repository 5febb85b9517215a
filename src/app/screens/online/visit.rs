//! Entering a room, and leaving it.

use bevy::{clipboard::ClipboardRead, prelude::*, window::ExitSystems};

use super::{
    link_box::Typed,
    room::{Milestone, Room},
};
use crate::{
    app::screens::{
        flow,
        lineup::{self, NextSeed},
        page_request::{Copied, PageRequest},
        remote::{RematchWanted, Remote},
        states::{Menu, Mode},
        widgets::{Notices, Topic},
    },
    app::storage::Settings,
    controls::MatchPlan,
    desktop::{
        Animated, IN_A_BROWSER,
        audio::{Cue, PlayCue},
    },
    net::{ConnectionState, NetError, Online, Site},
    text::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    let leave = |mut commands: Commands| {
        commands.remove_resource::<Room>();
        commands.remove_resource::<Remote>();
    };
    let forget_complaint = |mut notices: ResMut<Notices>| notices.set(Topic::Online, None);
    app.add_observer(|_: On<Copied>, mut room: If<ResMut<Room>>| room.is_copied = true)
        .add_observer(be_ready_again)
        .add_systems(OnEnter(Menu::Relay), |settings: Res<Settings>, mut typed: ResMut<Typed>| {
            typed.text.clone_from(&settings.relay)
        })
        .add_systems(OnExit(Menu::Relay), |mut typed: ResMut<Typed>| typed.text.clear())
        .add_systems(
            Update,
            (follow_the_connection, finish_pasting.run_if(resource_exists::<Pasting>)),
        )
        .add_systems(Last, say_goodbye.run_if(on_message::<AppExit>).after(ExitSystems));
    for mode in [Mode::Match, Mode::Practice, Mode::Replay] {
        app.add_systems(OnEnter(mode), leave);
    }
    for menu in [Menu::Title, Menu::Online, Menu::Join] {
        app.add_systems(OnEnter(menu), leave);
    }
    for menu in [Menu::Hosting, Menu::Join, Menu::Relay, Menu::Lobby] {
        app.add_systems(OnExit(menu), forget_complaint);
    }
}

/// Shows the lobby of a room that has been hosted or joined, in an app whose `ScreensPlugin` is on
/// the title or opens with the lobby.
pub fn enter_room(world: &mut World, online: Online) {
    let room = Room::new(online);
    world.insert_resource(room.remote());
    world.insert_resource(room);
    flow::open(world, Menu::Lobby);
}

fn be_ready_again(_: On<RematchWanted>, mut commands: Commands, mut room: If<ResMut<Room>>) {
    room.session.be_ready();
    commands.queue(|world: &mut World| flow::go_to(world, Mode::Menus, Menu::Lobby));
}

pub fn host(world: &mut World) {
    let seed = NextSeed::take(world);
    let settings = world.resource::<Settings>();
    let plan = settings
        .with_handicaps(MatchPlan { seed, ..lineup::from_options(settings, world.resource()) });
    let online = Online::host(world.resource(), settings.host_server(), plan);
    enter_or_complain(world, online);
}

pub fn join(world: &mut World) {
    match world.resource::<Typed>().text.parse() {
        Ok(link) => {
            let online = Online::join(world.resource(), link);
            enter_or_complain(world, online)
        }
        Err(error) => complain(world, error),
    }
}

pub fn set_relay(world: &mut World) {
    let text = world.resource::<Typed>().text.trim();
    match (!text.is_empty()).then(|| text.parse::<Site>()).transpose() {
        Ok(site) => {
            world.resource_mut::<Settings>().relay =
                site.map(|site| site.to_string()).unwrap_or_default();
            flow::open(world, Menu::Online);
        }
        Err(error) => complain(world, error),
    }
}

pub fn copy_link(world: &mut World) {
    let Some(link) = world.get_resource::<Room>().map(|room| room.link().to_string()) else {
        return;
    };
    // There, Bevy reports success before the browser has answered.
    if IN_A_BROWSER {
        return world.trigger(PageRequest::Copy(link));
    }
    match world.resource_mut::<Clipboard>().set_text(link) {
        Ok(()) => world.trigger(Copied),
        Err(error) => complain(world, format!("the link could not be copied: {error}")),
    }
}

#[derive(Resource)]
struct Pasting(ClipboardRead);

pub fn paste_link(world: &mut World) {
    let reading = world.resource_mut::<Clipboard>().fetch_text();
    world.insert_resource(Pasting(reading));
}

fn finish_pasting(world: &mut World) {
    let Some(outcome) = world.resource_mut::<Pasting>().0.poll_result() else { return };
    world.remove_resource::<Pasting>();
    match outcome {
        Ok(text) => world.resource_mut::<Typed>().replacement = Some(text),
        Err(error) => complain(world, format!("nothing could be pasted: {error}")),
    }
}

fn enter_or_complain(world: &mut World, online: Result<Online, NetError>) {
    match online {
        Ok(online) => enter_room(world, online),
        Err(error) => complain(world, error),
    }
}

fn complain(world: &mut World, cause: impl ToString) {
    world.resource_mut::<Notices>().set(Topic::Online, Some(capitalised(&cause.to_string())));
}

/// Keeps frames coming, in a pause too, since each sends a report.
#[derive(Component)]
#[require(Animated)]
struct InCompany;

fn follow_the_connection(
    mut commands: Commands,
    room: Option<ResMut<Room>>,
    mut last: Local<Option<ConnectionState>>,
    markers: Query<Entity, With<InCompany>>,
) {
    use ConnectionState::*;

    let now = room.as_ref().map(|room| room.session.state().clone());
    let before = std::mem::replace(&mut *last, now.clone());
    if before == now {
        return;
    }
    markers.iter().for_each(|marker| commands.entity(marker).despawn());
    let (Some(mut room), Some(now)) = (room, now) else { return };
    if !matches!(now, Alone | Closed(_)) {
        commands.spawn(InCompany);
    }
    match (before, now) {
        (None | Some(Connecting), Alone | Together) if room.is_the_hosts() => {
            commands.trigger(Milestone::Open(room.link().clone()))
        }
        (Some(Alone), Together) => {
            (room.is_copied, room.was_cut_short) = (false, false);
            commands.write_message(PlayCue { cue: Cue::Arrival, x: 0.0 });
        }
        _ => {}
    }
}

fn say_goodbye(world: &mut World) {
    if let Some(room) = world.remove_resource::<Room>() {
        room.online.leave();
    }
}
