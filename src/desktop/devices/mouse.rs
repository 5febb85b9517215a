//! Steering by mouse.

use bevy::{
    prelude::*,
    window::{CursorOptions, PrimaryWindow},
};

use super::OwnDevice;
use crate::{
    controls::{Device, DeviceSystems, Intent},
    desktop::{ArenaUse, view::View},
    game::{MatchStarted, Paddle},
    state::SpawnOrder,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Track>()
        .add_observer(|_: On<MatchStarted>, mut track: ResMut<Track>| *track = default())
        .add_systems(
            RunFixedMainLoop,
            (
                (read_mouse, read_click).chain().in_set(DeviceSystems),
                hide_pointer.after(DeviceSystems),
            ),
        );
}

/// A knock on the desk moves the pointer less than this many pixels.
const DELIBERATE: f32 = 24.0;

#[derive(Resource, Default)]
struct Track {
    /// Where the pointer was when it last had a paddle, or else as play began.
    anchor: Option<Vec2>,
    /// Its latest move with a paddle.
    heading: Vec2,
}

type People<'w, 's> = Query<
    'w,
    's,
    (&'static Paddle, &'static SpawnOrder, Option<&'static OwnDevice>, &'static mut Intent),
>;

/// With two people, the mouse belongs to the one on the right.
fn owner<'a>(people: &'a mut People) -> Option<Mut<'a, Intent>> {
    people
        .iter_mut()
        .filter(|(_, _, own, _)| own.is_none_or(|&own| own == OwnDevice::Mouse))
        .max_by_key(|(paddle, order, ..)| (paddle.side, **order))
        .map(|(.., intent)| intent)
}

fn read_click(
    buttons: Res<ButtonInput<MouseButton>>,
    time: Res<Time<Virtual>>,
    mut people: People,
) {
    let Some(mut intent) = owner(&mut people) else { return };
    let is_new = buttons.just_pressed(MouseButton::Left) && !time.is_paused();
    intent.hold(Device::Mouse, buttons.pressed(MouseButton::Left), is_new);
}

/// The mouse takes a paddle by moving, and lets go in a pause.
fn read_mouse(
    (mut moves, mut exits): (MessageReader<CursorMoved>, MessageReader<CursorLeft>),
    (view, time, arena_use): (Res<View>, Res<Time<Virtual>>, Res<ArenaUse>),
    window: Single<&Window, With<PrimaryWindow>>,
    mut track: ResMut<Track>,
    mut people: People,
) {
    let has_left = exits.read().count() > 0 && window.cursor_position().is_none();
    let Some(mut intent) = owner(&mut people) else { return moves.clear() };
    if time.is_paused() || *arena_use == ArenaUse::Replay {
        *track = default();
        intent.stop_pointing();
        return moves.clear();
    }
    for moved in moves.read() {
        let from = *track.anchor.get_or_insert(moved.position);
        if intent.is_pointing() || from.distance(moved.position) > DELIBERATE {
            intent.point_at(view.to_arena(moved.position));
            *track = Track { anchor: Some(moved.position), heading: moved.position - from };
        }
    }
    if let Some(last) = track.anchor.filter(|_| has_left && intent.is_pointing()) {
        intent.point_at(view.to_arena(exit_point(last, track.heading, window.size())));
    }
}

/// A quick pointer is last seen well inside the window. This is where it would have left.
fn exit_point(last: Vec2, heading: Vec2, window: Vec2) -> Vec2 {
    let room = Vec2::select(heading.cmpgt(Vec2::ZERO), window - last, last);
    let steps = (room / heading.abs()).to_array().into_iter().fold(f32::INFINITY, f32::min);
    if steps.is_finite() { last + heading * steps.max(0.0) } else { last }
}

fn hide_pointer(
    people: Query<&Intent>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
    mut is_hidden: Local<bool>,
) {
    let is_steering = people.iter().any(Intent::is_pointing);
    if std::mem::replace(&mut *is_hidden, is_steering) != is_steering {
        cursor.visible = !is_steering;
    }
}
