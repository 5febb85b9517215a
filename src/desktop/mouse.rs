//! Steering by mouse.

use bevy::prelude::*;

use super::{gamepad::steer_by_pads, view::View};
use crate::{
    controls::Keyboard,
    game::{MatchStarted, Paddle, PongSystems, Steering},
    physics::Position,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Mouse>()
        .add_observer(|_: On<MatchStarted>, mut mouse: ResMut<Mouse>| *mouse = default())
        .add_systems(
            RunFixedMainLoop,
            follow_pointer.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(
            FixedUpdate,
            steer_by_mouse.in_set(PongSystems::Controls).after(steer_by_pads),
        );
}

/// A knock on the desk moves the pointer less than this many pixels.
const DELIBERATE: f32 = 24.0;

/// The mouse takes a paddle by moving, and gives it back as soon as a key or a pad steers.
#[derive(Resource, Default)]
struct Mouse {
    /// Where the pointer was when it last had no paddle.
    resting: Option<Vec2>,
    /// The point in the arena to go to, while it has one.
    target: Option<Vec2>,
    written: Option<Steering>,
}

fn follow_pointer(
    mut moves: MessageReader<CursorMoved>,
    view: Res<View>,
    time: Res<Time<Virtual>>,
    mut mouse: ResMut<Mouse>,
) {
    for moved in moves.read().filter(|_| !time.is_paused()) {
        let resting = *mouse.resting.get_or_insert(moved.position);
        if mouse.target.is_some() || resting.distance(moved.position) > DELIBERATE {
            mouse.target = Some(view.to_arena(moved.position));
        }
    }
}

/// With two people, the mouse belongs to the one on the right.
fn steer_by_mouse(
    mut mouse: ResMut<Mouse>,
    mut paddles: Query<(&Paddle, &Position, &mut Steering), With<Keyboard>>,
) {
    let last = paddles.iter_mut().max_by_key(|(paddle, ..)| paddle.side);
    let (Some(target), Some((paddle, position, mut steering))) = (mouse.target, last) else {
        return;
    };
    if mouse.written.is_some_and(|written| written != *steering) {
        *mouse = default();
    } else {
        *steering = Steering::to_cover((target - position.0).dot(paddle.side.along()), paddle);
        mouse.written = Some(*steering);
    }
}
