//! Entering a room, and leaving it.

use bevy::{clipboard::ClipboardRead, prelude::*, window::ExitSystems};

use super::{link_box::Typed, room::Room};
use crate::{
    app::screens::{
        lineup::{self, NextSeed, Options},
        page_request::{Copied, PageRequest},
        remote::{HasARoom, Remote, RoomAction, RoomSystems},
        stage_list::Stages,
        states::{GoTo, Menu, Mode},
        widgets::{Notices, Topic},
    },
    app::storage::{
        MatchType, Settings,
        tickets::{self, TicketStore},
    },
    controls::MatchPlan,
    definition::{Game, OwnRules},
    desktop::IN_A_BROWSER,
    net::{Link, LinkError, Online, Request, Site},
    text::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    let leave = |mut commands: Commands| {
        commands.remove_resource::<Room>();
        commands.remove_resource::<Remote>();
    };
    let forget_complaint = |mut notices: ResMut<Notices>| notices.set(Topic::Online, None);
    app.add_observer(|_: On<Copied>, mut room: If<ResMut<Room>>| room.is_copied = true)
        .add_observer(obey)
        .add_systems(OnEnter(Menu::Title), (leave, look_for_a_room).chain().in_set(RoomSystems))
        .add_systems(OnEnter(Menu::Relay), |settings: Res<Settings>, mut typed: ResMut<Typed>| {
            typed.text.clone_from(&settings.relay)
        })
        .add_systems(OnExit(Menu::Relay), |mut typed: ResMut<Typed>| typed.text.clear())
        .add_systems(Update, finish_pasting.run_if(resource_exists::<Pasting>))
        .add_systems(Last, say_goodbye.run_if(on_message::<AppExit>).after(ExitSystems));
    for mode in [Mode::Match, Mode::Practice, Mode::Replay] {
        app.add_systems(OnEnter(mode), leave);
    }
    for menu in [Menu::Online, Menu::Join] {
        app.add_systems(OnEnter(menu), leave);
    }
    for menu in [Menu::Hosting, Menu::Join, Menu::Relay, Menu::Lobby] {
        app.add_systems(OnExit(menu), forget_complaint);
    }
}

/// Shows the lobby of a room that has been hosted or joined, in an app whose `ScreensPlugin` is on
/// the title or opens with the lobby.
pub fn enter_room(world: &mut World, online: Online) {
    let room = Room::new(online, world.get_resource().cloned());
    world.insert_resource(room.remote());
    world.insert_resource(room);
    world.trigger(GoTo::Menu(Menu::Lobby));
}

/// Joins by a link, in this player's own seat if they have one there, or else says what is wrong with it.
pub fn join_room(world: &mut World, link: Result<Link, LinkError>) {
    let join = |link| tickets::join(world.resource(), link, world.get_resource());
    match link
        .map_err(|error| error.to_string())
        .and_then(|link| join(link).map_err(|error| error.to_string()))
    {
        Ok(online) => enter_room(world, online),
        Err(cause) => {
            world.resource_mut::<Notices>().set(Topic::Online, Some(capitalised(&cause)));
            if *world.resource::<State<Menu>>() != Menu::Join {
                world.trigger(GoTo::Menu(Menu::Online));
            }
        }
    }
}

fn look_for_a_room(mut commands: Commands, store: Option<Res<TicketStore>>) {
    match store.and_then(|store| store.last_room()) {
        Some(_) => commands.insert_resource(HasARoom),
        None => commands.remove_resource::<HasARoom>(),
    }
}

fn obey(
    action: On<RoomAction>,
    mut commands: Commands,
    (room, store): (Option<ResMut<Room>>, Option<Res<TicketStore>>),
    (own, mut stages, mut settings): (Res<OwnRules>, ResMut<Stages>, ResMut<Settings>),
) {
    let Some(mut room) = room else {
        if let Some(link) = store.and_then(|store| store.last_room()) {
            commands.queue(|world: &mut World| join_room(world, Ok(link)));
        }
        return;
    };
    match *action {
        RoomAction::Rematch => {
            if !room.session.has_new_offer() {
                room.session.be_ready();
            }
            commands.trigger(GoTo::Mode(Mode::Menus, Menu::Lobby));
        }
        RoomAction::ChangeOptions => {
            if let Some(plan) = room.session.plan().filter(|_| !room.is_from_the_menus) {
                lineup::to_options(plan, &own, &mut stages, &mut settings);
            }
            room.session.withdraw();
            commands.trigger(GoTo::Mode(Mode::Menus, Menu::Hosting));
        }
        RoomAction::FreeTheSeat => room.session.ask(Request::FreeSeat),
        RoomAction::TakeTheSeat => {
            room.session.ask(Request::TakeSeat);
            commands.trigger(GoTo::Mode(Mode::Menus, Menu::Lobby));
        }
        RoomAction::Rejoin => {}
    }
}

/// Opens a room or, in one, offers another match.
pub fn host(
    mut commands: Commands,
    (game, options): (Res<Game>, Options),
    (mut seeds, room): (ResMut<NextSeed>, Option<ResMut<Room>>),
) {
    let plan = MatchPlan { seed: seeds.take(), ..options.plan(MatchType::Online) };
    let plan = options.settings.with_handicaps(plan, MatchType::Online);
    let outcome = match room {
        Some(mut room) => {
            room.session.offer(plan).map(|()| commands.trigger(GoTo::Menu(Menu::Lobby)))
        }
        None => Online::host(&game, options.settings.host_server(&game), plan).map(|mut online| {
            online.session.allow_watchers(options.settings.watchers);
            commands.queue(|world: &mut World| enter_room(world, online));
        }),
    };
    match outcome {
        Ok(()) => commands
            .queue(|world: &mut World| world.resource_mut::<Room>().is_from_the_menus = true),
        Err(error) => complain(&mut commands, error),
    }
}

pub fn join(world: &mut World) {
    join_room(world, world.resource::<Typed>().text.parse());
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

fn complain(commands: &mut Commands, cause: impl ToString) {
    let show = |In(words): In<String>, mut notices: ResMut<Notices>| {
        notices.set(Topic::Online, Some(words))
    };
    commands.run_system_cached_with(show, capitalised(&cause.to_string()));
}

/// Bevy exits with an error if the graphics fail. That is a crash, and keeps the seat.
fn say_goodbye(world: &mut World) {
    let mut exits = world.resource::<Messages<AppExit>>().iter_current_update_messages();
    let has_crashed = exits.any(|exit| *exit == AppExit::error());
    drop(exits);
    match world.remove_resource() {
        Some(Room { online, tickets, .. }) if has_crashed => {
            tickets.keep();
            online.drop_out();
        }
        Some(Room { online, .. }) => online.leave(),
        None => {}
    }
}
