//! Following who is in the room: calling the host, keeping frames coming, and keeping the ticket.

use bevy::{prelude::*, window::PrimaryWindow};

use super::room::{Milestone, Room};
use crate::{
    app::screens::widgets::{Notices, Topic},
    app::storage::Settings,
    desktop::{Animated, Cue, PlayCue},
    net::{ConnectionState, PlayerId},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (announce_the_room, call_the_host, keep_frames_coming, follow_the_setting),
    )
    .add_systems(Last, keep_the_ticket);
}

/// What the window's title begins with, until the host looks.
const CALL: &str = "Your guest is here! ";

fn announce_the_room(mut commands: Commands, mut room: If<ResMut<Room>>) {
    use ConnectionState::*;

    let is_open =
        room.is_the_hosts() && matches!(room.session.state(), Alone | Together | OtherAway);
    if is_open && !std::mem::replace(&mut room.is_announced, true) {
        commands.trigger(Milestone::Open(room.link().clone()));
    }
}

fn call_the_host(
    room: Option<ResMut<Room>>,
    mut last: Local<Option<PlayerId>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut sounds: MessageWriter<PlayCue>,
) {
    let room = room.filter(|room| room.is_the_hosts());
    let guest = room.as_ref().and_then(|room| room.session.room().guest);
    let has_come = std::mem::replace(&mut *last, guest) != guest && guest.is_some();
    if let Some(mut room) = room.filter(|_| has_come) {
        room.is_copied = false;
        sounds.write(PlayCue { cue: Cue::Arrival, x: 0.0 });
    }
    match window.title.strip_prefix(CALL) {
        Some(usual) if window.focused || guest.is_none() => window.title = usual.into(),
        None if has_come && !window.focused => window.title.insert_str(0, CALL),
        _ => {}
    }
}

/// Keeps frames coming, in a pause too, since each sends a report.
#[derive(Component)]
#[require(Animated)]
struct InCompany;

fn keep_frames_coming(
    mut commands: Commands,
    room: Option<Res<Room>>,
    marker: Query<Entity, With<InCompany>>,
) {
    let has_company = room.is_some_and(|room| match room.session.state() {
        ConnectionState::Closed(_) => false,
        ConnectionState::Alone => room.session.room().watchers > 0,
        _ => true,
    });
    match marker.single() {
        Ok(marker) if !has_company => commands.entity(marker).despawn(),
        Err(_) if has_company => _ = commands.spawn(InCompany),
        _ => {}
    }
}

/// Only a change counts, so that `--no-watchers` holds until then.
fn follow_the_setting(
    settings: Res<Settings>,
    mut last: Local<Option<bool>>,
    room: Option<ResMut<Room>>,
) {
    if let (Some(old), Some(mut room)) = (last.replace(settings.watchers), room)
        && old != settings.watchers
    {
        room.session.allow_watchers(settings.watchers);
    }
}

fn keep_the_ticket(mut room: If<ResMut<Room>>, mut notices: ResMut<Notices>) {
    let Room { online, tickets, .. } = &mut **room;
    if let Err(error) = tickets.update(online) {
        notices.set(
            Topic::Online,
            Some(format!("This seat cannot be taken back after a reload or a crash: {error}")),
        );
    }
}
