//! Entering a room, and leaving it.

use bevy::{clipboard::ClipboardRead, prelude::*, window::ExitSystems};

use super::{
    link_box::Typed,
    room::{Milestone, Room},
};
use crate::{
    app::screens::{
        lineup::{NextSeed, Options},
        page_request::{Copied, PageRequest},
        remote::{RematchWanted, Remote},
        states::{GoTo, Menu, Mode},
        widgets::{Notices, Topic},
    },
    app::storage::{MatchType, Settings},
    controls::MatchPlan,
    definition::Game,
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
    world.trigger(GoTo::Menu(Menu::Lobby));
}

fn be_ready_again(_: On<RematchWanted>, mut commands: Commands, mut room: If<ResMut<Room>>) {
    room.session.be_ready();
    commands.trigger(GoTo::Mode(Mode::Menus, Menu::Lobby));
}

pub fn host(
    mut commands: Commands,
    game: Res<Game>,
    options: Options,
    mut seeds: ResMut<NextSeed>,
) {
    let plan = MatchPlan { seed: seeds.take(), ..options.plan(MatchType::Online) };
    let plan = options.settings.with_handicaps(plan, MatchType::Online);
    enter(&mut commands, Online::host(&game, options.settings.host_server(), plan));
}

pub fn join(mut commands: Commands, game: Res<Game>, typed: Res<Typed>) {
    match typed.text.parse() {
        Ok(link) => enter(&mut commands, Online::join(&game, link)),
        Err(error) => complain(&mut commands, error),
    }
}

pub fn set_relay(mut commands: Commands, typed: Res<Typed>, mut settings: ResMut<Settings>) {
    let text = typed.text.trim();
    match (!text.is_empty()).then(|| text.parse::<Site>()).transpose() {
        Ok(site) => {
            settings.relay = site.map(|site| site.to_string()).unwrap_or_default();
            commands.trigger(GoTo::Menu(Menu::Online));
        }
        Err(error) => complain(&mut commands, error),
    }
}

pub fn copy_link(mut commands: Commands, room: Res<Room>, mut clipboard: ResMut<Clipboard>) {
    let link = room.link().to_string();
    // There, Bevy reports success before the browser has answered.
    if IN_A_BROWSER {
        return commands.trigger(PageRequest::Copy(link));
    }
    match clipboard.set_text(link) {
        Ok(()) => commands.trigger(Copied),
        Err(error) => complain(&mut commands, format!("the link could not be copied: {error}")),
    }
}

#[derive(Resource)]
struct Pasting(ClipboardRead);

pub fn paste_link(mut commands: Commands, mut clipboard: ResMut<Clipboard>) {
    commands.insert_resource(Pasting(clipboard.fetch_text()));
}

fn finish_pasting(mut commands: Commands, mut pasting: ResMut<Pasting>, mut typed: ResMut<Typed>) {
    let Some(outcome) = pasting.0.poll_result() else { return };
    commands.remove_resource::<Pasting>();
    match outcome {
        Ok(text) => typed.replacement = Some(text),
        Err(error) => complain(&mut commands, format!("nothing could be pasted: {error}")),
    }
}

fn enter(commands: &mut Commands, online: Result<Online, NetError>) {
    match online {
        Ok(online) => commands.queue(|world: &mut World| enter_room(world, online)),
        Err(error) => complain(commands, error),
    }
}

fn complain(commands: &mut Commands, cause: impl ToString) {
    let show = |In(words): In<String>, mut notices: ResMut<Notices>| {
        notices.set(Topic::Online, Some(words))
    };
    commands.run_system_cached_with(show, capitalised(&cause.to_string()));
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
