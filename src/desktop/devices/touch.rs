//! Steering by finger.

use bevy::prelude::*;

use super::OwnDevice;
use crate::{
    controls::{DeviceSystems, Intent},
    desktop::{ArenaUse, view::View},
    game::Paddle,
    physics::Arena,
    state::SpawnOrder,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UsesTouch>()
        .add_systems(RunFixedMainLoop, (notice_touch, read_fingers).chain().in_set(DeviceSystems));
}

/// Whether the screen has been touched since a key was last pressed.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct UsesTouch(pub bool);

fn notice_touch(
    touches: Res<Touches>,
    keys: Res<ButtonInput<KeyCode>>,
    mut uses: ResMut<UsesTouch>,
) {
    let has_pressed = keys.get_just_pressed().len() > 0;
    uses.set_if_neq(UsesTouch(touches.any_just_pressed() || uses.0 && !has_pressed));
}

/// A finger belongs to the person whose edge it came down nearest to, or whose part of it, wherever it goes
/// after that. Their paddle follows it, and finishes its way after the finger has been lifted. As it comes
/// down, it presses their button.
fn read_fingers(
    (touches, view, arena): (Res<Touches>, Res<View>, Res<Arena>),
    (time, arena_use): (Res<Time<Virtual>>, Res<ArenaUse>),
    mut people: Query<(&SpawnOrder, &Paddle, Option<&OwnDevice>, &mut Intent)>,
) {
    // The tap that starts a match, or pauses it, does not also steer.
    if time.is_paused()
        || *arena_use == ArenaUse::Replay
        || people.iter_mut().any(|(.., intent)| intent.is_added())
    {
        return people.iter_mut().for_each(|(.., mut intent)| intent.stop_pointing());
    }
    let mut fingers: Vec<_> = touches.iter_just_released().chain(touches.iter()).collect();
    // Of two on one side, the later wins.
    fingers.sort_by_key(|finger| finger.id());
    for finger in fingers {
        let start = view.to_arena(finger.start_position());
        let mut team: Vec<_> = people.iter_mut().sort::<&SpawnOrder>().collect();
        team.retain(|(_, _, own, _)| own.is_none_or(|&own| own == OwnDevice::Finger));
        let sides = team.iter().map(|(_, paddle, ..)| paddle.side);
        let Some(side) =
            sides.max_by(|a, b| start.dot(a.outward()).total_cmp(&start.dot(b.outward())))
        else {
            return;
        };
        team.retain(|(_, paddle, ..)| paddle.side == side);
        let share = start.dot(side.along()) / arena.size.dot(side.along()) + 0.5;
        let place = ((share * team.len() as f32) as usize).min(team.len() - 1);
        let intent = &mut team[place].3;
        intent.point_at(view.to_arena(finger.position()));
        if touches.just_pressed(finger.id()) {
            intent.press();
        }
    }
}
