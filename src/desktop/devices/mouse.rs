//! Steering by mouse.

use bevy::prelude::*;

use crate::{
    controls::{DeviceSystems, Intent},
    desktop::view::View,
    game::{MatchStarted, Paddle},
    state::SpawnOrder,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Resting>()
        .add_observer(|_: On<MatchStarted>, mut resting: ResMut<Resting>| resting.0 = None)
        .add_systems(RunFixedMainLoop, read_mouse.in_set(DeviceSystems));
}

/// A knock on the desk moves the pointer less than this many pixels.
const DELIBERATE: f32 = 24.0;

/// Where the pointer was when it last had no paddle.
#[derive(Resource, Default)]
struct Resting(Option<Vec2>);

/// The mouse takes a paddle by moving. With two people, it belongs to the one on the right.
fn read_mouse(
    mut moves: MessageReader<CursorMoved>,
    (view, time): (Res<View>, Res<Time<Virtual>>),
    mut resting: ResMut<Resting>,
    mut people: Query<(&Paddle, &SpawnOrder, &mut Intent)>,
) {
    let mut person = people.iter_mut().max_by_key(|(paddle, order, _)| (paddle.side, **order));
    for moved in moves.read().filter(|_| !time.is_paused()) {
        let from = *resting.0.get_or_insert(moved.position);
        if let Some((.., intent)) = &mut person
            && (intent.is_pointing() || from.distance(moved.position) > DELIBERATE)
        {
            intent.point_at(view.to_arena(moved.position));
            resting.0 = Some(moved.position);
        }
    }
}
